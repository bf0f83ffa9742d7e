import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { toCsv } from '@core/formats/csv';
import { writeReads } from '@core/labelling/packs/pack-files';
import { caseCodes } from '@core/labelling/packs/pack';
import { sum } from '@core/numbers';
import { currentLabels } from '../../main/store/datasets';
import { sentPacks } from '../../main/store/packs';
import { labelProvenance } from '../../main/workflows/labelling/provenance';
import { addCases, chosenFile, packOrder, readingWorkspace, ROWS } from '../support/reading';

const STATES = ['labelled', 'unlabelled', 'unsure', 'excluded', 'accepted'];
const WORDS = ['benign', 'malignant', 'atypical', 'other', 'unsure', 'excluded'];
const READERS = ['Reader A', 'Reader B', 'Reader C'];
const pick = (items, n) => items[n % items.length];

/** Each takes the workspace, the classes in use, some rows, and two numbers to choose by. */
const ACTIONS = {
  label: (ours, classes, rows, a) => ours.mark(rows, pick(classes, a).id),
  mark: (ours, _, rows, a) => ours.mark(rows, pick(['unsure', 'unlabelled', '(Blurred)'], a)),
  note: (ours, _, rows, a) => ours.call('labels/note', { row: rows[0], note: `Note ${a}` }),
  accept: (ours, classes, rows, a) =>
    ours.call('labels/accept', {
      suggestions: [{ row: rows[0], classId: pick(classes, a).id }],
      queue: 'chosen',
    }),
  undo: (ours) => ours.call('labels/revert', { kind: 'undo' }),
  redo: (ours) => ours.call('labels/revert', { kind: 'redo' }),
  changeReader: (ours, _, __, a, b) => ours.readAs(pick(READERS, a), pick(['clinical', 'histopathology'], b)),
  merge: (ours, classes, _, a, b) =>
    ours.call('classes/merge', { classId: pick(classes, a).id, intoId: pick(classes, b).id }),
  separate: (ours, _, __, a) => ours.call('classes/separate', { classId: 1 + (a % 4) }),
  rename: (ours, classes, _, a, b) =>
    ours.call('classes/edit', { classId: pick(classes, a).id, name: WORDS[b % 4], colour: 0 }),
  addClass: (ours, _, __, a) => ours.call('classes/add', { name: WORDS[a % 4] }),
  deleteClass: (ours, classes, _, a) =>
    classes.length > 1 && ours.call('classes/delete', { classId: pick(classes, a).id }),
  stateBasis: (ours) => ours.call('review/stateBasis', { basis: 'histopathology' }),

  async adjudicate(ours, classes, _, a) {
    const waiting = await ours.queued('adjudication');
    if (waiting.length === 0) return;
    await ours.mark([waiting[0]], pick(classes, a).id, 'adjudication');
    expect(await ours.queued('adjudication')).toEqual(waiting.slice(1));
  },

  async importLabels(ours, _, rows, a, b) {
    const lines = rows.map((row) => [`patient-${row}`, pick(WORDS, a + row)]);
    const overlap = pick(['second', 'keep', 'second', 'replace'], b);
    const file = {
      file: chosenFile(toCsv([['id', 'label'], ...lines])),
      choices: {},
      colleague: pick(READERS, a),
      overlap,
    };
    const { conflicts } = await ours.call('review/previewImport', file);
    await ours.call('review/import', file);
    if (overlap === 'second') await expectWaiting(ours, conflicts);
    expect(await ours.call('review/previewImport', file)).toMatchObject({ changes: 0 });
  },

  async bringInReads(ours, _, rows, a, b) {
    const [pack] = sentPacks(ours.db, 1);
    const codes = caseCodes(pack.id, ROWS.length);
    const time = new Date().toISOString();
    const reads = rows.map((row) => {
      const word = pick(['benign', 'malignant', 'unsure'], a + row);
      const verdict =
        word === 'unsure'
          ? { state: word, className: null, basis: null }
          : { state: 'labelled', className: word, basis: 'clinical' };
      return {
        code: codes[pack.cases.findIndex((one) => one.row === row)],
        ...verdict,
        note: null,
        time,
        sighted: false,
      };
    });
    const file = {
      file: chosenFile(
        await writeReads({ packId: pack.id, title: 'Pack', reader: pick(READERS, b), savedAt: time, reads }),
      ),
    };
    const { conflicts } = await ours.call('packs/previewReads', file);
    await ours.call('packs/bringIn', file);
    await expectWaiting(ours, conflicts);
    expect(await ours.call('packs/previewReads', file)).toMatchObject({ changes: 0 });
  },
};

async function expectWaiting(ours, conflicts) {
  const waiting = (await ours.queued('adjudication')).map((row) => `patient-${row}`);
  expect(waiting).toEqual(expect.arrayContaining(conflicts.map(({ name }) => name)));
}

/** Knows nothing but the exported audit trail. Gives each case's state and class, and the further reads. */
function replay(trail) {
  const classes = new Map();
  const labels = new Map();
  const reads = new Map();
  for (const line of trail) {
    if (line.class_id)
      classes.set(line.class_id, { into: null, ...classes.get(line.class_id), name: line.class });
    if (line.class_id && line.row === null) classes.get(line.class_id).into = line.merged_into_id;
    if (line.read === 'first') labels.set(line.row - 1, line);
    if (line.read === 'second') reads.set(`${line.row} ${line.reader} ${line.reading}`, line);
  }
  const nameOf = (id) =>
    id && classes.get(id).into ? nameOf(classes.get(id).into) : (classes.get(id)?.name ?? null);
  return {
    labels: ROWS.map((row) => labels.get(row) ?? { state: 'unlabelled' }).map((line) => [
      line.accepted_suggestion === 'yes' ? 'accepted' : line.state,
      nameOf(line.class_id),
    ]),
    reads: [...reads.values()].flatMap(({ row, reader, state, class_id }) =>
      state === 'unlabelled' ? [] : `${row} ${reader} ${nameOf(class_id) ?? state}`,
    ),
  };
}

async function expectScreensToAgree(ours) {
  const { labels, reads } = replay(ours.sheet('audit trail'));
  const rowsWith = (state, name?) =>
    ROWS.filter((row) => labels[row][0] === state && (!name || labels[row][1] === name));
  const [listed] = await ours.ask('datasets/list');
  const shown = ({ state, classId, accepted }) => [
    accepted ? 'accepted' : state,
    listed.classes.find(({ id }) => id === classId)?.name ?? null,
  ];

  const cells = await ours.call('datasets/cells', {
    rows: { from: 0, count: 12 },
    columns: { from: 0, count: 0 },
  });
  expect(cells.rows.map(shown)).toEqual(labels);
  expect((await ours.call('labels/lines', { rows: ROWS })).map(({ label }) => shown(label))).toEqual(labels);
  expect(
    ours.sheet('labels').map((line) => [line.state.split(' ')[0], line.label ?? line.accepted_suggestion]),
  ).toEqual(labels);
  for (const state of STATES) {
    expect(listed.counts[state]).toBe(rowsWith(state).length);
    expect(await ours.call('labels/search', { filter: { state } })).toEqual(rowsWith(state));
  }
  const learnt = currentLabels(ours.db, 1);
  for (const { id, name, count } of listed.classes) {
    const rows = rowsWith('labelled', name);
    expect(count).toBe(rows.length);
    expect(await ours.call('labels/search', { filter: { classId: id } })).toEqual(rows);
    expect(ROWS.filter((row) => learnt.classes[learnt.labels[row]] === name)).toEqual(rows);
  }
  expect(new Set(listed.classes.map(({ name }) => name)).size).toBe(listed.classes.length);
  expect(sum(labelProvenance(ours.db, 1).labelSources.basis.map(({ count }) => count))).toBe(
    listed.counts.labelled,
  );
  expect((await ours.call('labels/queue', { queue: 'random' })).total).toBe(listed.counts.unlabelled);

  const summary = await ours.call('review/summary');
  expect(summary).toMatchObject({
    labelled: listed.counts.labelled,
    disagreements: (await ours.queued('adjudication')).length,
  });
  expect(sum(summary.readers.map(({ labelled, unsure, excluded }) => labelled + unsure + excluded))).toBe(
    reads.length,
  );
  const exported = ours.sheet('reads').filter(({ read }) => read !== 'first label');
  expect(
    exported.map(({ row, reader, label, state }) => `${row} ${reader} ${label ?? state}`).sort(),
  ).toEqual(reads.sort());
}

test('after any work, every screen agrees with a replay of the audit trail', async () => {
  const names = [...Object.keys(ACTIONS), 'undo', 'undo', 'importLabels', 'bringInReads', 'adjudicate'];
  const action = fc.tuple(
    fc.constantFrom(...names),
    fc.subarray(ROWS, { minLength: 1, maxLength: 6 }),
    fc.nat(11),
    fc.nat(11),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 25, maxLength: 25 }), async (actions) => {
      const ours = await readingWorkspace('Reader A');
      await addCases(ours, [0, 1, 0, 1, 0, 1]);
      await ours.call('packs/save', packOrder(ROWS));
      for (const [name, ...choices] of actions) {
        const before = ours.sheet('audit trail');
        try {
          await ACTIONS[name](ours, await ours.call('classes/list'), ...choices);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          expect(ours.sheet('audit trail')).toEqual(before);
        }
        expect(ours.sheet('audit trail').slice(0, before.length)).toEqual(before);
        await expectScreensToAgree(ours);
      }
    }),
    { seed: 1, numRuns: 20, endOnFailure: true },
  );
}, 120_000);
