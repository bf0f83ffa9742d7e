// What the screens show, beside what the model says.
import { expect } from 'vitest';
import { groupBy } from '@core/group-by';
import { sum } from '@core/numbers';
import { CLASSES, COLUMNS, meaning } from './files';

export const nameOf = (classId) => CLASSES[classId - 1] ?? null;

export async function shownCases({ call }, datasetId = 1) {
  const names = (await call('datasets/columns', { datasetId })).map(({ name }) => name);
  const span = { from: 0, count: 100 };
  const { rows } = await call('datasets/cells', { datasetId, rows: span, columns: span, view: {} });
  return rows.map(({ cells, ...line }) => ({
    ...line,
    cells: Object.fromEntries(names.map((name, j) => [name, cells[j]])),
  }));
}

async function checkValues(model, ours) {
  const shown = await shownCases(ours);
  const columns = model.hasSamples ? ['Sample', ...COLUMNS] : COLUMNS;
  expect(Object.keys(shown[0].cells), 'columns').toEqual(columns);
  const [rows, names] = [shown.map(({ row }) => row), shown.map(({ classId }) => nameOf(classId))];
  expect(rows, 'cases').toEqual(model.rows);
  for (const column of columns) {
    const expected = rows.map((row) => model.cases[row].cells[column]);
    const cells = shown.map((one) => one.cells[column]);
    const meant = cells.map((cell) => meaning(column, cell));
    expect(meant, column).toEqual(expected);
    if (column === 'Dose') expect(new Set(cells).size, 'categories').toBe(new Set(expected).size);
  }
  expect(names, 'classes in the table').toEqual(rows.map((row) => model.shownLabel(row).name));
  const summaries = new Map(await ours.call('datasets/summaries', { columns: ['CRP', 'Visit'] }));
  const valuesOf = (column) => rows.map((row) => model.cases[row].cells[column]);
  expect([summaries.get('CRP').missing, summaries.get('Visit').categories.distinct], 'summaries').toEqual([
    valuesOf('CRP').filter((value) => value === null).length,
    new Set(valuesOf('Visit')).size,
  ]);
}

async function checkLabels(model, ours) {
  const views = await ours.call('labels/cases', { rows: model.rows });
  const check = (what, shown, expected) => expect(views.map(shown), what).toEqual(model.rows.map(expected));
  const verdict = ({ state, accepted }, name) => [state, name, accepted];
  check(
    'labels',
    ({ label }) => verdict(label, nameOf(label.classId)),
    (row) => verdict(model.shownLabel(row), model.shownLabel(row).name),
  );
  check(
    'bases',
    ({ label }) => label.basis,
    (row) => model.shownLabel(row).basis,
  );
  check(
    'notes',
    ({ label }) => label.note,
    (row) => (model.labelOf(row).state === 'excluded' ? 'Blurred' : (model.said.notes[row] ?? null)),
  );
  check(
    'aided labels',
    ({ label, history }) =>
      label.state === 'labelled' && history.find(({ second }) => !second).suggestionVisible,
    (row) => model.shownLabel(row).state === 'labelled' && model.shownLabel(row).aided,
  );
  check(
    'suggestions in the history',
    ({ history }) => history.some(({ accepted }) => accepted),
    (row) => model.everAccepted.has(row) && !model.isLocked(row),
  );
  const count = (test) => model.rows.filter((row) => test(model.labelOf(row), row)).length;
  const isLabelled = ({ state, accepted }) => state === 'labelled' && !accepted;
  expect((await ours.call('datasets/get')).counts.labelled, 'count of labels').toBe(count(isLabelled));
  expect((await ours.call('testSets/get'))?.cases ?? 0, 'test cases').toBe(
    count(({ state }, row) => model.isLocked(row) && state !== 'excluded'),
  );
}

async function checkReads(model, ours) {
  const [reads, references] = [model.reads, model.references()];
  const listed = ours.sheet('reads').filter(({ read }) => read !== 'first label');
  const check = (what, shown, expected) =>
    expect(listed.map((line) => `${line.row - 1} ${line.reader} ${shown(line)}`).sort(), what).toEqual(
      reads.map((read) => `${read.row} ${read.reader} ${expected(read)}`).sort(),
    );
  check(
    'reads',
    ({ label, state, read }) => [label ?? state, read === 'blind'],
    ({ name, state, counts }) => [name ?? state, counts],
  );
  check(
    'reads of changed cases',
    (line) => line.values_changed === 'yes',
    ({ stale }) => stale,
  );

  const { agreements, scores } = await ours.call('review/summary');
  const counted = reads.filter(({ counts, name }) => counts && name);
  const byReader = [...groupBy(counted, ({ reader }) => reader)];
  for (const [reader, own] of byReader) {
    const scored = own.filter(({ row }) => references[row]);
    const right = scored.filter(({ row, name }) => references[row] === name);
    const table = scores.find((score) => score.reader === reader)?.table ?? [];
    const figures = [sum(table.flat()), sum(table.map((row, truth) => row[truth]))];
    expect(figures, 'accuracy').toEqual([scored.length, right.length]);
    for (const [other, theirs] of byReader.filter(([name]) => name > reader)) {
      const same = own.flatMap(({ row, name }) =>
        theirs.filter((read) => read.row === row).map((read) => Number(read.name === name)),
      );
      const pair = agreements.find(({ firstReader, secondReader }) =>
        [reader, other].every((name) => name === firstReader || name === secondReader),
      );
      expect([pair?.cases ?? 0, pair?.agreed ?? 0], 'agreement').toEqual([same.length, sum(same)]);
    }
  }
}

export async function checkWorkspace(model, ours) {
  for (const check of [checkValues, checkLabels, checkReads]) await check(model, ours);
}
