// Each action is done to the real workspaces, through the app's handlers, and to the model.
import fc from 'fast-check';
import { expect } from 'vitest';
import { range } from '@core/numbers';
import { sentPacks } from '../../../main/store/packs';
import { recover } from '../../../main/store/workspace';
import { chosenFile, packOrder, passphrases, readingWorkspace } from '../reading';
import { nameOf, shownCases } from './checks';
import { CLASSES, dialect, newValues, PLAIN, REGISTER, registerFile, visit } from './files';
import { isOpen, NO_LABEL } from './model';

/** Two share a computer, and two sign alike. */
const PEOPLE = [
  { computer: 'ward', signs: 'Reader B' },
  { computer: 'ward', signs: 'Reader C' },
  { computer: 'home', signs: 'reader b' },
];

export async function workspace(original?) {
  const opened = await readingWorkspace('Reader A', original);
  opened.db.pragma('synchronous = OFF');
  recover(opened.db);
  return opened;
}

const place = fc.nat(47);
const places = fc.array(place, { minLength: 1, maxLength: 8, size: 'max' });
const at = (items, index) => items[index % items.length];
const rowsAt = (model, indices) => [...new Set(indices.map((index) => at(model.rows, index)))];
const className = fc.constantFrom(...CLASSES);
const word = fc.oneof(
  { arbitrary: className, weight: 2 },
  fc.constantFrom('unsure', 'unlabelled', 'excluded'),
);
const saying = (given) =>
  CLASSES.includes(given) ? { state: 'labelled', name: given } : { state: given, name: null };
const verdictOf = ({ state, name }) =>
  name
    ? { state, classId: CLASSES.indexOf(name) + 1 }
    : state === 'excluded'
      ? { state, reason: 'Blurred' }
      : { state };
const correct = (ours, correction) => ours.call('datasets/correct', { correction });
const hasPack = ({ packs }) => packs.length > 0;

const previewOf = (ours, file, options = {}, choices = {}) =>
  ours.call('updates/preview', { table: { file, options }, choices });

/** Answers as someone would who knows how the file is written, and which visit each line is. */
async function answeredPlan(model, ours, file, lines, { label, dayFirst }) {
  let options = {};
  let { reading, plan } = await previewOf(ours, file);
  while (reading.questions.length > 0) {
    const [{ text, answers }] = reading.questions;
    const answer = answers.find(({ options }) => options.label === label || (dayFirst && options.dayFirst));
    expect(answer, `a needless question: ${text}`).toBeDefined();
    options = { ...options, ...answer.options };
    ({ reading, plan } = await previewOf(ours, file, options));
  }
  const verdicts = plan.doubts.listed.map(({ fileRow, row }) => [
    fileRow,
    model.cases[row].index === lines[fileRow].index ? 'correction' : 'new',
  ]);
  return verdicts.length > 0 ? (await previewOf(ours, file, options, { verdicts })).plan : plan;
}

async function sitDown(model, real, pack, person) {
  const { computer, signs } = PEOPLE[person];
  const theirs = (real[computer] ??= await workspace());
  const { file } = model.packs[pack];
  const opened = await theirs.ask('packs/open', {
    file: chosenFile(file),
    passphrase: passphrases.get(file),
  });
  await theirs.readAs(signs);
  return { ...theirs, call: (channel, input) => theirs.call(channel, { ...opened, ...input }), ...opened };
}

/** `given` makes an action's arguments, `when` says if it can be done, and `weight` how often it is. */
export const ACTIONS = {
  update: {
    weight: 3,
    given: {
      dialect,
      lines: fc.uniqueArray(
        fc.record({
          index: fc.constantFrom(...REGISTER),
          values: fc.oneof(fc.constant({}), newValues),
          name: fc.option(className, { freq: 3 }),
        }),
        { selector: ({ index }) => index, minLength: 2, maxLength: 8, size: 'max' },
      ),
    },
    async run(model, { ours }, { dialect, lines: chosen }) {
      const lines = chosen.map((line) => ({ ...line, cells: { ...visit(line.index), ...line.values } }));
      // An empty column under a new name is only a new column.
      const label = lines.some(({ name }) => name) ? dialect.label : PLAIN.label;
      const file = chosenFile(registerFile(lines, model.hasSamples, { ...dialect, label }));
      const plan = await answeredPlan(model, ours, file, lines, dialect);
      const { summary } = await ours.ask('updates/apply', { planId: plan.planId });
      expect(summary !== null, `an update's effect: ${summary}`).toBe(model.update(lines));
      expect(plan.cases, 'cases foretold').toBe(model.rows.length);
    },
  },

  correct: {
    weight: 2,
    given: {
      index: place,
      edit: fc.constantFrom(
        ['Size (mm)', '1,6 cm', 16],
        ['Size (mm)', '5', 5],
        ['CRP', '5', 5],
        ['CRP', '<0,5', null],
        ['CRP', '0,5', 0.5],
        ['Dose', '2,0', 2],
        ['Stage', 'N/A', 'N/A'],
      ),
    },
    async run(model, { ours }, { index, edit: [column, text, value] }) {
      const row = at(model.rows, index);
      await correct(ours, { kind: 'cell', row, column, text });
      model.correct(row, column, value);
    },
  },

  mistype: {
    given: { index: place, day: fc.constantFrom('31.02.2024', '2024-13-01', null) },
    async run(model, { ours }, { index, day }) {
      const [row, other] = [at(model.rows, index), at(model.rows, index + 1)];
      if (!day && !model.hasSamples) return;
      const [column, text] = day ? ['Visit', day] : ['Sample', model.cases[other].cells.Sample.toLowerCase()];
      await expect(correct(ours, { kind: 'cell', row, column, text }), `a wrong ${column}`).rejects.toThrow();
    },
  },

  makeCategories: {
    given: {},
    async run(model, { ours }) {
      if (await correct(ours, { kind: 'type', column: 'Dose', type: 'categorical' }))
        model.changes.push({ cases: structuredClone(model.cases), id: ++model.serial });
    },
  },

  remove: {
    given: { index: place },
    when: ({ rows }) => rows.length > 10,
    async run(model, { ours }, { index }) {
      const row = at(model.rows, index);
      await correct(ours, { kind: 'remove', rows: [row] });
      model.change(() => (model.cases[row].status = 'removed'));
    },
  },

  undoChange: {
    weight: 2,
    given: {},
    when: ({ changes }) => changes.length > 0,
    async run(model, { ours }) {
      const { id } = (await ours.call('datasets/changes')).find(({ canUndo }) => canUndo);
      await ours.call('datasets/undo', { changeId: id });
      model.undoChange();
    },
  },

  label: {
    weight: 4,
    given: { places, word, prompted: fc.constantFrom(false, false, false, true) },
    async run(model, { ours }, { places, word, prompted }) {
      const rows = rowsAt(model, places);
      const shown = prompted && !model.isLocked(rows[0]) ? [rows[0]] : [];
      const verdict = verdictOf(saying(word));
      await ours.call('labels/mark', { rows, verdict, queue: 'chosen', prompted: shown });
      model.step(() => rows.forEach((row) => model.mark(row, saying(word), shown.includes(row))));
    },
  },

  labelInBulk: {
    weight: 2,
    given: { places, word },
    async run(model, { ours }, { places, word }) {
      const rows = rowsAt(model, places).filter((row) => !model.isLocked(row));
      if (rows.length === 0) return;
      const open = rows.filter(model.isOpenToBulk);
      expect(await ours.call('map/mark', { rows, verdict: verdictOf(saying(word)) })).toBe(open.length);
      if (open.length === 0) return;
      model.step(() => {
        for (const row of open) {
          model.mark(row, saying(word), false);
          model.labelOf(row).inBulk = true;
        }
      });
    },
  },

  note: {
    weight: 2,
    given: { index: place, note: fc.constantFrom('Ask the lab', '=1,5 cm; "deep"', '') },
    async run(model, { ours }, { index, note }) {
      const row = at(model.rows, index);
      if (model.labelOf(row).state === 'excluded') return;
      await ours.call('labels/note', { row, note });
      model.step(() => (model.said.notes[row] = note || null));
    },
  },

  accept: {
    weight: 2,
    given: { places },
    async run(model, { ours }, { places }) {
      const rows = rowsAt(model, places);
      const open = rows.filter((row) => isOpen(model.labelOf(row)) && !model.isLocked(row));
      const known = model.rows.filter((row) => !isOpen(model.labelOf(row)) && !model.isLocked(row));
      if (
        open.length === 0 ||
        !CLASSES.every((name) => known.some((row) => model.labelOf(row).name === name))
      )
        return;
      const { suggestions: found } = await ours.call('labels/suggestMany', { rows });
      const suggestions = found.map(({ row, classId }) => ({ row, classId }));
      expect(
        found.map(({ row }) => row),
        'suggested cases',
      ).toEqual(open);
      await ours.call('labels/accept', { suggestions, queue: 'chosen' });
      model.step(() => {
        for (const { row, classId } of suggestions) {
          model.said.labels[row] = { ...NO_LABEL, ...saying(nameOf(classId)), accepted: true, aided: true };
          model.everAccepted.add(row);
        }
      });
    },
  },

  stateBasis: {
    given: {},
    async run(model, { ours }) {
      await ours.call('review/stateBasis', { basis: 'histopathology' });
      const labels = model.rows.map(model.labelOf).filter(({ basis }) => basis === 'imported');
      if (labels.length > 0) model.step(() => labels.forEach((label) => (label.basis = 'histopathology')));
    },
  },

  changeReader: {
    given: {
      name: fc.constantFrom('Reader A', 'Reader D'),
      basis: fc.constantFrom('clinical', 'clinical', 'histopathology'),
    },
    run: (model, { ours }, { name, basis }) => ((model.reader = { name, basis }), ours.readAs(name, basis)),
  },

  revert: {
    weight: 3,
    given: { kind: fc.constantFrom('undo', 'undo', 'redo') },
    async run(model, { ours }, { kind }) {
      expect((await ours.call('labels/revert', { kind })) !== null, kind).toBe(model.revert(kind));
    },
  },

  lock: {
    given: {},
    when: ({ rows, cases }) => rows.some((row) => cases[row].cells.Site === 'north'),
    async run(model, { ours }) {
      if (model.locked) await ours.call('testSets/unlock');
      else await ours.call('testSets/lock', { testWhere: 'Site=north', testShare: 0 });
      model.locked = !model.locked;
    },
  },

  send: {
    weight: 2,
    given: { places, blind: fc.constantFrom(true, true, false) },
    when: ({ packs }) => packs.length < 3,
    async run(model, { ours }, { places, blind }) {
      // The first cases are in every pack, so that packs overlap.
      const chosen = rowsAt(model, [0, 1, 2, ...places]);
      const offered = await ours.call('packs/columns');
      const columns = ['Size (mm)', 'CRP'].filter(
        (name) => !offered.find((one) => one.name === name).giveaway,
      );
      if (columns.length === 0) return;
      const file = await ours.save('packs/save', packOrder(chosen, { blind, columns }));
      const rows = sentPacks(ours.db, 1)
        .at(-1)
        .cases.map(({ row }) => row);
      const valuesOf = (row) =>
        Object.fromEntries(columns.map((name) => [name, model.cases[row].cells[name]]));
      const sent = Object.fromEntries(rows.map((row) => [row, valuesOf(row)]));
      model.packs.push({ file, blind, rows, sent, answers: PEOPLE.map(() => ({})) });
    },
  },

  read: {
    weight: 5,
    given: {
      index: place,
      person: fc.nat(2),
      words: fc.array(word, { minLength: 1, maxLength: 5, size: 'max' }),
    },
    when: hasPack,
    async run(model, real, { index, person, words }) {
      const pack = index % model.packs.length;
      const {
        rows,
        sent,
        answers: { [person]: answers },
      } = model.packs[pack];
      const theirs = await sitDown(model, real, pack, person);
      for (const [turn, given] of words.entries()) {
        const row = at(
          rows.toSorted((a, b) => a - b),
          turn,
        );
        const verdict = verdictOf(saying(given));
        const [first] = await theirs.call('classes/list');
        if (verdict.classId) verdict.classId += first.id - 1;
        await theirs.call('labels/mark', { rows: [rows.indexOf(row)], verdict, queue: 'pack' });
        answers[row] = given === 'unlabelled' ? undefined : { ...saying(given), serial: ++model.serial };
      }
      const views = await theirs.call('labels/cases', { rows: range(rows.length) });
      expect(
        views.map(({ values }) => values),
        'values in a pack',
      ).toEqual(rows.map((row) => Object.values(sent[row])));
      expect(
        views.map(({ label }) => label.state),
        'answers in a pack',
      ).toEqual(rows.map((row) => answers[row]?.state ?? 'unlabelled'));
      const others = views
        .flatMap(({ history }) => history)
        .filter(({ actor }) => actor !== PEOPLE[person].signs);
      expect(others, "a colleague's answers").toEqual([]);
      const waiting = await theirs.call('labels/queue', { queue: 'pack' });
      expect(waiting.total, 'cases to read').toBe(rows.filter((row) => !answers[row]).length);
    },
  },

  bringIn: {
    weight: 5,
    given: { index: place, adopt: fc.constantFrom(true, true, false) },
    when: hasPack,
    async run(model, real, { index, adopt }) {
      const ready = model.packs.flatMap(({ answers }, pack) =>
        answers.flatMap((own, person) => (Object.values(own).some(Boolean) ? { pack, person, own } : [])),
      );
      if (ready.length === 0) return;
      const { pack, person, own } = at(ready, index);
      const theirs = await sitDown(model, real, pack, person);
      await theirs.call('packs/saveReads', { reader: PEOPLE[person].signs });
      const request = { file: chosenFile(theirs.saved()), adopt };
      const { reader, changes } = await real.ours.call('packs/previewReads', request);
      await real.ours.call('packs/bringIn', request);
      const isNews = model.news(pack, person, own).length > 0;
      expect(changes > 0, 'news in a file of reads').toBe(isNews);
      if (!isNews) return;
      const { [person]: earlier = reader, ...others } = model.said.names;
      expect(reader, 'a reader’s name').toBe(earlier);
      expect(
        Object.values(others).map((name) => name.toLowerCase()),
        'a namesake',
      ).not.toContain(reader.toLowerCase());
      model.step(() => {
        model.said.names[person] = reader;
        model.bringIn(pack, person, own, adopt);
      });
    },
  },

  exportAndImport: {
    given: {},
    async run(model, { ours }) {
      const bytes = await ours.save('datasets/export', { format: 'xlsx', withIdentifiers: true });
      const file = chosenFile(bytes, 'export.xlsx');
      expect((await previewOf(ours, file)).plan?.effects, 'an update from our export').toEqual([]);
      const { datasetId } = await ours.ask('imports/table', { file, options: {}, name: 'Again' });
      const contents = (cases) =>
        cases.map(({ cells, state, accepted }) => [cells, accepted ? 'unlabelled' : state]);
      expect(contents(await shownCases(ours, datasetId)), 'our export').toEqual(
        contents(await shownCases(ours)),
      );
      await ours.call('datasets/delete', { datasetId });
    },
  },

  restart: {
    given: {},
    async run({ reader }, real) {
      for (const [computer, { db }] of Object.entries(real))
        real[computer] = await workspace(db.close().name);
      await real.ours.readAs(reader.name, reader.basis);
    },
  },
};
