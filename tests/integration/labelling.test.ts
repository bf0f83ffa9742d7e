import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { contract } from '@core/contract';
import { textColumn } from '@core/data/dataset';
import { resolveSpec } from '@core/experiment/planning/spec';
import { toCsv } from '@core/formats/csv';
import { provenance } from '@core/labelling/provenance';
import { overruledQueue } from '@core/labelling/queues';
import { range } from '@core/numbers';
import { guardBlindRead } from '../../main/handlers';
import { labelsHandlers } from '../../main/handlers/labels';
import { reviewHandlers } from '../../main/handlers/review';
import { JobBoard } from '../../main/jobs/board';
import { currentLabels } from '../../main/store/datasets';
import { createExperiment } from '../../main/store/experiments';
import { appendStep, resealLabels } from '../../main/store/label-log';
import { createDataset } from '../../main/workflows/datasets/create';
import { openResult } from '../../main/workflows/experiments/history';
import { launchExperiment } from '../../main/workflows/experiments/launch';
import { takeSnapshot } from '../../main/workflows/experiments/snapshot';
import { BLIND_REFUSAL } from '../../main/workflows/labelling/blind-read';
import { ensureClass } from '../../main/workflows/labelling/classes';
import { labelSheets } from '../../main/workflows/labelling/label-sheets';
import { labelProvenance } from '../../main/workflows/labelling/provenance';
import { overruledCases } from '../../main/workflows/labelling/queues';
import { scratchFolder } from '../support/cli';
import { poolInThisThread } from '../support/pool';
import { scratchWorkspace } from '../support/workspace';
import { blobs } from '../unit/methods/tables';

const TOKEN = '00000000-0000-4000-8000-000000000000';
const ROWS = range(12);
const [BENIGN, MALIGNANT] = [1, 2].map((classId) => ({ state: 'labelled', classId }));

/** Twelve cases, with ids 001 to 012 unless others are given. The first have the labels `given`. */
async function openCases(given = [0, 1, 0, 1], ids = ROWS.map((row) => String(row + 1).padStart(3, '0'))) {
  const db = await scratchWorkspace();
  const datasetId = await createDataset(db, 'Cases', 'test', {
    rows: ROWS.length,
    columns: [
      textColumn('id', 'id', ids, 'text'),
      textColumn(
        'sex',
        'metadata',
        ROWS.map((row) => (row < 3 ? 'male' : 'female')),
      ),
      {
        name: 'depth',
        role: 'feature',
        type: 'numeric',
        values: Float64Array.from(ROWS, (row) => 10 * (row % 2) + row / 10),
      },
    ],
    labelName: 'diagnosis',
    classes: ['benign', 'malignant'],
    labels: Int32Array.from(ROWS, (row) => given[row] ?? -1),
    origin: {},
  });
  const path = join(scratchFolder(), 'theirs.csv');
  const session = {
    db,
    pool: poolInThisThread(),
    jobs: new JobBoard(vi.fn()),
    changed: vi.fn(),
    files: { pathOf: () => path },
  };
  const handlers = guardBlindRead(db, { ...labelsHandlers(session), ...reviewHandlers(session) });
  const call = (channel, input = {}) =>
    handlers[channel](contract[channel].input.parse({ datasetId, ...input }));
  const readAs = (name) => handlers['labels/setReader']({ name, basis: 'clinical' });
  await readAs('Reader A');
  return {
    ...{ db, datasetId, handlers, call, readAs },
    mark: (rows, verdict, queue = 'random') => call('labels/mark', { rows, verdict, queue }),
    labels: (withAccepted = false) => [...currentLabels(db, datasetId, withAccepted).labels].slice(0, 6),
    queued: async (queue, shown?) =>
      (await call('labels/queue', { queue, shown })).cases.map(({ row }) => row),
    withFile(contents, choices = {}) {
      writeFileSync(path, contents);
      return { file: TOKEN, choices };
    },
  };
}

test('undo and redo move by whole steps, only ever add to the log, and stop at the work of others', async () => {
  const { db, call, mark, labels, readAs } = await openCases();
  const revert = (kind) => call('labels/revert', { kind });
  const log = () => db.prepare('SELECT * FROM label_entry').all();
  await mark([0, 4, 5], MALIGNANT);
  await mark([4], { state: 'excluded', reason: 'Blurred' });
  const logged = log();
  expect(await revert('undo')).toMatchObject({ cases: 1, row: 4 });
  expect(labels()).toEqual([1, 1, 0, 1, 1, 1]);
  expect(await revert('undo')).toMatchObject({ cases: 3 });
  expect(labels()).toEqual([0, 1, 0, 1, -1, -1]);
  expect((await call('labels/cases', { rows: [0] }))[0].label).toMatchObject({
    reader: 'Source file',
    basis: 'imported',
  });
  expect(await revert('undo')).toBeNull();
  await revert('redo');
  expect(labels()).toEqual([1, 1, 0, 1, 1, 1]);
  await mark([5], BENIGN);
  expect(await revert('redo')).toBeNull();
  await readAs('Reader B');
  expect(await revert('undo')).toBeNull();
  expect(log().slice(0, logged.length)).toEqual(logged);
});

test("a note leaves the label with its own reader and time, and names the note's writer", async () => {
  const { db, datasetId, call, mark, readAs } = await openCases();
  await mark([4], BENIGN);
  db.exec("UPDATE label_step SET created_at = '2020-01-01T00:00:00.000Z'");
  resealLabels(db, datasetId);
  await readAs('Reader B');
  const { history } = await call('labels/note', { row: 4, note: '=1+1' });
  expect(history.map(({ kind, actor }) => [kind, actor])).toEqual([
    ['note', 'Reader B'],
    ['label', 'Reader A'],
  ]);
  expect([...labelSheets.labels(db, datasetId)][5].slice(0, 10)).toEqual([
    '005',
    5,
    'benign',
    null,
    'labelled',
    'Reader A',
    '2020-01-01T00:00:00.000Z',
    'clinical',
    'Random',
    '=1+1',
  ]);
});

test('merged classes keep their labels through a second merge and an undo', async () => {
  const { call, mark, labels } = await openCases();
  await call('classes/add', { name: 'atypical' });
  await expect(call('classes/add', { name: ' ATYPICAL' })).rejects.toThrow('already a class "atypical"');
  await mark([4], { state: 'labelled', classId: 3 });
  await call('classes/merge', { classId: 3, intoId: 2 });
  expect(await call('labels/revert', { kind: 'undo' })).toEqual({
    classChange: 'Merged "atypical" into "malignant"',
  });
  expect(labels()).toEqual([0, 1, 0, 1, 2, -1]);
  await call('labels/revert', { kind: 'redo' });
  expect(labels()).toEqual([0, 1, 0, 1, 1, -1]);
  await call('classes/merge', { classId: 2, intoId: 1 });
  expect(labels()).toEqual([0, 0, 0, 0, 0, -1]);
  expect((await call('labels/cases', { rows: [4] }))[0].history.at(-1).className).toBe('atypical');
  await expect(mark([5], MALIGNANT)).rejects.toThrow('no longer in the dataset');
  await expect(mark([12], BENIGN)).rejects.toThrow('not in the dataset');
  await call('classes/separate', { classId: 2 });
  expect(labels()).toEqual([0, 1, 0, 1, 1, -1]);
});

test('former names of classes are remembered, and a rename leaves the past as it was', async () => {
  const { db, datasetId, call, mark } = await openCases();
  await call('classes/add', { name: 'atypical' });
  await call('classes/merge', { classId: 3, intoId: 2 });
  await call('classes/edit', { classId: 2, name: 'cancer', colour: 1 });
  await mark([1], MALIGNANT);
  expect(['Atypical', 'MALIGNANT', 'cancer'].map((name) => ensureClass(db, datasetId, name))).toEqual([
    2, 2, 2,
  ]);
  const [{ history }] = await call('labels/cases', { rows: [1] });
  expect(history.map(({ className }) => className)).toEqual(['cancer', 'malignant']);
  await call('classes/add', { name: 'malignant' });
  expect(ensureClass(db, datasetId, 'malignant')).toBe(4);
});

test('only an unused class can be deleted, and that can be undone', async () => {
  const { call } = await openCases([0, 0]);
  await expect(call('classes/delete', { classId: 1 })).rejects.toThrow('is in use');
  await call('classes/delete', { classId: 2 });
  expect(await call('classes/list')).toMatchObject([{ name: 'benign' }]);
  await call('labels/revert', { kind: 'undo' });
  expect(await call('classes/list')).toHaveLength(2);
});

test('a reader is one person in any letter case', async () => {
  const { handlers, readAs } = await openCases();
  for (const name of ['Reader Ë', 'READER  Ë', 'reader e\u0308']) await readAs(name);
  expect(await handlers['labels/readerState']()).toMatchObject({
    reader: 'Reader Ë',
    readers: ['Reader A', 'Reader Ë'],
  });
});

test('queues pass over cases that a reader has seen, and searches combine', async () => {
  const { call, mark, queued } = await openCases();
  await mark([4], { state: 'unsure' });
  await mark([5], { state: 'excluded', reason: 'Blurred' });
  await call('labels/accept', { suggestions: [{ row: 6, classId: 1 }], queue: 'chosen' });
  for (const queue of ['informative', 'random'])
    expect(new Set(await queued(queue, [7]))).toEqual(new Set([8, 9, 10, 11]));
  expect(await queued('unsure')).toEqual([4]);
  expect(await queued('overruled')).toEqual([]);
  const search = (filter) => call('labels/search', { filter });
  expect(await search({ text: 'male', classId: 1 })).toEqual([0, 2]);
  expect(await search({ text: 'blur' })).toEqual([5]);
  expect(await search({ reader: 'Reader A', column: 'depth', text: '<=0,6' })).toEqual([4, 6]);
  expect(await search({ state: 'accepted' })).toEqual([6]);
  const { suggestions: suggested } = await call('labels/suggestMany', { rows: [0, 5, 8, 9] });
  expect(suggested).toMatchObject([
    { row: 8, classId: 1 },
    { row: 9, classId: 2 },
  ]);
});

test('cases that advice overruled come once each, from row 0, without the answer', () => {
  const override = (row, from, weight) => ({ row, adviser: 1, from, to: 1 - from, weight });
  const advice = [
    { overridden: [override(5, 0, 0.2), override(9, 1, 0.9)] },
    { overridden: [override(5, 1, 0.1)] },
  ];
  const queue = overruledQueue({ final: { advice }, folds: [], classes: ['a', 'b'] }, 'Run');
  expect(queue.map(({ row }) => row)).toEqual([9, 5]);
  expect(queue[0].reason).toBe(queue[1].reason);
});

test('provenance leaves accepted suggestions out, and warns when they are used', async () => {
  const { db, datasetId, call, mark, labels } = await openCases();
  await mark([6], BENIGN);
  expect(labelProvenance(db, datasetId).cautions).toEqual([]);
  await mark([4], { state: 'unsure' }, 'informative');
  await mark([4], BENIGN, 'unsure');
  await mark([7, 8], { state: 'excluded', reason: 'Blurred' });
  await call('labels/accept', { suggestions: [{ row: 5, classId: 2 }], queue: 'random' });
  expect([labels()[5], labels(true)[5]]).toEqual([-1, 1]);
  expect(provenance.parse(labelProvenance(db, datasetId))).toMatchObject({
    labelSources: {
      basis: [
        { name: 'Imported', count: 4 },
        { name: 'Clinical', count: 2 },
      ],
    },
    exclusions: [{ reason: 'Blurred', count: 2 }],
    accepted: { count: 1, used: false },
    cautions: [],
  });
  expect(labelProvenance(db, datasetId, true).cautions[0].text).toContain(
    '1 of 7 labels came from accepted suggestions',
  );
});

test('a blind read gives the same replies whatever the first reader said', async () => {
  async function replies(given) {
    const { call, queued, handlers } = await openCases(given);
    await call('review/startBlind', { reader: 'Reader B', cases: 6 });
    const rows = await queued('second');
    return [
      rows,
      await call('labels/cases', { rows }),
      await call('labels/profiles'),
      await handlers['labels/readerState'](),
    ];
  }
  expect(await replies([0, 0, 0, 1, 1, 1, 1, 1])).toEqual(await replies([1, 0, 1, 0, 0, 1, 0, 0]));
});

test('a reply that was on its way when a blind read began is withheld, and no one reads their own label', async () => {
  const { call, mark } = await openCases();
  await mark([0, 1, 2, 3], BENIGN);
  await expect(call('review/startBlind', { reader: 'reader a', cases: 4 })).rejects.toThrow(
    'No case is left',
  );
  const starting = call('review/startBlind', { reader: 'Reader B', cases: 4 });
  const late = call('labels/suggest', { row: 5 }).catch(({ message }) => message);
  await starting;
  expect(await late).toBe(BLIND_REFUSAL);
  await expect(call('labels/cases', { rows: [5] })).rejects.toThrow('not part of the blind read');
});

test('adjudication settles a label and leaves kappa as it was', async () => {
  const { call, mark, labels, queued, handlers, readAs } = await openCases();
  await call('review/startBlind', { reader: 'Reader B', cases: 4 });
  await mark([0, 1, 2], BENIGN);
  await mark([3], MALIGNANT);
  await handlers['review/finishBlind']();
  await readAs('Reader B');
  expect(await call('labels/revert', { kind: 'undo' })).toBeNull();
  const { agreements } = await call('review/summary');
  // Three of four agree, and chance gives a half.
  expect(agreements).toMatchObject([
    {
      table: [
        [2, 0],
        [1, 1],
      ],
      kappa: { value: 0.5 },
    },
  ]);
  expect([labels(), await queued('adjudication')]).toEqual([[0, 1, 0, 1, -1, -1], [1]]);
  expect((await mark([1], MALIGNANT, 'adjudication')).label.basis).toBe('consensus');
  expect(await call('review/summary')).toMatchObject({ agreements, disagreements: 0 });
  await call('labels/revert', { kind: 'undo' });
  expect(await queued('adjudication')).toEqual([1]);
});

test.each([
  ['keep', [0, 1, 0, 1, 1, -1], []],
  ['replace', [1, 1, 0, 1, 1, -1], []],
  ['second', [0, 1, 0, 1, 1, -1], [0]],
])("a colleague's labels go in by the rule %s, as one step", async (overlap, expected, disputed) => {
  const { call, labels, queued, withFile } = await openCases();
  const lines = 'Opinion;Case no\nMalignant ;1\nmalignant;002\nM;5\n;6\nbenign;77\nbenign;7\nM;7\n';
  const file = withFile(lines, { meanings: [['M', 'malignant']] });
  expect(await call('review/previewImport', file)).toMatchObject({
    ...{ fresh: 1, agreeing: 1, conflicting: 1, unknownClasses: ['M'] },
    conflicts: [{ name: '001', ours: 'benign', theirs: 'malignant' }],
    warnings: [
      expect.stringMatching(/not in the dataset.*77/),
      expect.stringMatching(/different labels.*007/),
    ],
  });
  await call('review/import', { ...file, colleague: 'Reader C', overlap });
  expect([labels(), await queued('adjudication')]).toEqual([expected, disputed]);
  await call('labels/revert', { kind: 'undo' });
  expect([labels(), await queued('adjudication')]).toEqual([[0, 1, 0, 1, -1, -1], []]);
});

test.each([
  ['that repeat', ROWS.map((row) => `p${row >> 1}`)],
  ['that look like formulas', ROWS.map((row) => `=A${row}`)],
  ['that are other rows', ROWS.map((row) => String(12 - row))],
  ['that are missing', ROWS.map((row) => (row === 1 ? null : `scans/${row}.jpg`))],
])('exported labels come back to their cases, with ids %s', async (_, ids) => {
  const [theirs, ours] = [await openCases([0, 1, 1, 0], ids), await openCases([], ids)];
  await theirs.call('labels/accept', { suggestions: [{ row: 4, classId: 1 }], queue: 'chosen' });
  const file = ours.withFile(toCsv([...labelSheets.labels(theirs.db, theirs.datasetId)]));
  await ours.call('review/import', { ...file, colleague: 'Reader C', overlap: 'keep' });
  expect(ours.labels(true)).toEqual([0, ids[1] === null ? -1 : 1, 1, 0, -1, -1]);
});

test('the overruled queue reads the latest finished run, and drops a case once it is labelled', async () => {
  const db = await scratchWorkspace();
  const dataset = blobs({ rows: 200, gap: 1 });
  dataset.labels.fill(-1, 30);
  const datasetId = await createDataset(db, 'Blobs', 'test', dataset);
  const session = {
    db,
    pool: poolInThisThread(),
    jobs: new JobBoard(vi.fn()),
    changed: vi.fn(),
    emit: vi.fn(),
  };
  const spec = resolveSpec({ fallback: false, folds: 2, selector: 'none' });
  const id = createExperiment(db, takeSnapshot(db, datasetId, false), { kind: 'run', spec, name: 'First' });
  await launchExperiment(session, id);
  const { final, folds } = await openResult({ db }, id);
  const overridden = [final, ...folds]
    .flatMap(({ advice, graph }) => [...advice, graph])
    .flatMap((trace) => trace.overridden.map(({ row }) => row));
  expect(overridden.length).toBeGreaterThan(0);
  appendStep(db, datasetId, { kind: 'label' }, [{ row: overridden[0], state: 'unsure' }]);
  const queued = (await overruledCases({ db }, datasetId)).map(({ row }) => row);
  expect(new Set(queued)).toEqual(new Set(overridden.filter((row) => row !== overridden[0])));
});
