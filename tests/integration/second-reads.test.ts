import { expect, test } from 'vitest';
import { toCsv } from '@core/formats/csv';
import { addCases, chosenFile, depthOf, readingWorkspace, ROWS } from '../support/reading';

async function openCases(given = [0, 1, 0, 1, 0, 1], withIds = true) {
  const ours = await readingWorkspace('Reader A');
  await addCases(ours, given, withIds);
  return ours;
}

const labelFile = (lines, more = {}) => ({
  file: chosenFile(toCsv(lines)),
  choices: {},
  colleague: 'Reader B',
  overlap: 'second',
  ...more,
});
const said = (labels, more?) =>
  labelFile(
    [['id', 'label'], ...Object.entries(labels).map(([row, label]) => [`patient-${row}`, label])],
    more,
  );

test("our own labels do not come back as a colleague's, and their marks, notes and basis do", async () => {
  const ours = await openCases();
  const theirs = await openCases();
  await theirs.readAs('Reader B', 'histopathology');
  await theirs.mark([0, 6, 7], 2);
  await theirs.mark([1], '(Blurred)');
  await theirs.mark([8], 'unsure');
  await theirs.call('labels/note', { row: 0, note: '=Deep' });
  const exported = await theirs.save('review/export', {
    sheet: 'labels',
    format: 'csv',
    withIdentifiers: true,
  });
  const file = { file: chosenFile(exported), choices: {}, overlap: 'second' };
  expect(await ours.call('review/previewImport', file)).toMatchObject({
    fresh: 3,
    conflicting: 2,
    agreeing: 0,
    echoes: 4,
    sighted: true,
  });
  expect(await ours.call('review/import', file)).toEqual({ labels: 3, secondReads: 2 });
  const fields = ({ row, reader, label, state, time, basis, note }) => ({
    row,
    reader,
    label,
    state,
    time,
    basis,
    note,
  });
  const byThem = (lines) => lines.filter(({ reader }) => reader === 'Reader B').map(fields);
  expect(byThem(ours.sheet('reads'))).toEqual(byThem(theirs.sheet('labels')));
  expect(await ours.call('review/summary')).toMatchObject({ agreements: [], disagreements: 2 });
  expect(await ours.call('review/previewImport', file)).toMatchObject({ changes: 0 });
});

test('of a copy of the dataset that names no reader, only what differs is a second read', async () => {
  const ours = await openCases();
  const labels = ['malignant', 'malignant', 'benign', 'malignant', 'benign', 'malignant', 'benign'];
  const copy = labelFile([
    ['id', 'depth', 'diagnosis'],
    ...labels.map((label, row) => [`patient-${row}`, depthOf(row), label]),
  ]);
  expect(await ours.call('review/import', copy)).toEqual({ labels: 1, secondReads: 1 });
});

test('every conflict that is listed reaches adjudication', async () => {
  const ours = await openCases();
  await ours.call('review/import', said({ 0: 'benign', 1: 'benign' }, { colleague: 'Reader C' }));
  await ours.mark([1], 2, 'adjudication');
  await ours.mark([2], '(Blurred)');
  await ours.mark([3], 'unsure');
  const file = said({ 0: 'malignant', 1: 'benign', 2: 'benign', 3: 'benign', 4: 'excluded', 5: 'malignant' });
  expect((await ours.call('review/previewImport', file)).conflicts.map(({ ours: held }) => held)).toEqual([
    'benign',
    'malignant',
    '(excluded)',
    '(unsure)',
    'benign',
  ]);
  await ours.call('review/import', file);
  expect(await ours.queued('adjudication')).toEqual([0, 1, 2, 3, 4]);
  await ours.call('labels/revert', { kind: 'undo' });
  expect((await ours.call('review/summary')).readers).toMatchObject([{ reader: 'Reader C', labelled: 2 }]);
});

test('a measurement is never taken for an id, and row order is checked against the values', async () => {
  const ours = await openCases([], false);
  const lines = ROWS.map((row) => [12 - row, 12 - row, depthOf(row), ['benign', 'malignant'][row % 2]]);
  const file = (body, choices) =>
    labelFile([['mean_area', 'lipid', 'depth', 'diagnosis'], ...body], { choices });
  expect(await ours.call('review/previewImport', file(lines, {}))).toMatchObject({
    idColumn: null,
    sameLength: true,
    changes: 0,
  });
  for (const [body, warning] of [
    [lines.toReversed(), "not in the dataset's order"],
    [lines.slice(1), 'has 11 rows'],
  ])
    expect(await ours.call('review/previewImport', file(body, { byRowOrder: true }))).toMatchObject({
      changes: 0,
      warnings: [expect.stringContaining(warning)],
    });
  await ours.call('review/import', file(lines, { byRowOrder: true }));
  expect(ours.sheet('labels').map(({ label }) => label)).toEqual(lines.map((line) => line[3]));
});

test('a case that gets no suggestion because of the lock is told so', async () => {
  const ours = await readingWorkspace('Reader A');
  await addCases(ours, [0, 1, 0, 1]);
  await ours.call('testSets/lock', { testWhere: 'report=Malignant', testShare: 0 });
  await ours.mark([1], 'unlabelled');
  expect(await ours.call('labels/suggestMany', { rows: [0, 1] })).toEqual({ suggestions: [], locked: 1 });
  await expect(ours.call('labels/suggest', { row: 8 })).rejects.toThrow('may not learn from the locked');
});

test('neither a suggestion nor an import overwrites what a person said without a word', async () => {
  const ours = await openCases();
  await ours.mark([6], 'unsure');
  for (const row of [0, 6])
    await expect(
      ours.call('labels/accept', { suggestions: [{ row, classId: 2 }], queue: 'chosen' }),
    ).rejects.toThrow('cannot replace');
  expect(await ours.call('labels/suggestMany', { rows: [0, 6, 7] })).toMatchObject({
    suggestions: [{ row: 7 }],
  });
  expect(await ours.call('review/previewImport', said({ 6: 'benign' }, { overlap: 'keep' }))).toMatchObject({
    conflicting: 1,
    changes: 0,
  });
});

test('the exclusions and doubts of a blind read are shown, and a third reader gets the same cases', async () => {
  const ours = await openCases();
  await ours.call('review/startBlind', { reader: 'Reader B', cases: 2 });
  const [excluded, doubted] = await ours.queued('second');
  await ours.mark([excluded], '(Blurred)', 'second');
  await ours.mark([doubted], 'unsure', 'second');
  await ours.ask('review/finishBlind');
  expect([await ours.queued('adjudication'), await ours.queued('unsure')]).toEqual([[excluded], [doubted]]);
  expect((await ours.call('review/summary')).readers).toMatchObject([{ excluded: 1, unsure: 1 }]);
  expect(ours.sheet('audit trail').map(({ action }) => action)).toEqual(
    expect.arrayContaining(['Blind read started', 'Blind read finished']),
  );

  await ours.call('review/startBlind', { reader: 'Reader C', cases: 2 });
  expect(new Set(await ours.queued('second'))).toEqual(new Set([excluded, doubted]));
  expect(JSON.stringify(await ours.mark([excluded], 1, 'second'))).not.toMatch(/Reader B|Blurred/);
  await ours.call('labels/revert', { kind: 'undo' });
  await ours.ask('review/finishBlind');
  expect((await ours.call('review/summary')).readers).toMatchObject([{ reader: 'Reader B', excluded: 1 }]);
});

test('readers are scored once labels state their basis, and so is a reader whose labels a reference replaces', async () => {
  const ours = await openCases();
  await ours.call('review/import', said({ 0: 'benign', 1: 'benign', 2: 'unsure', 3: 'malignant' }));
  expect((await ours.call('review/summary')).scores).toEqual([]);
  await ours.call('review/stateBasis', { basis: 'histopathology' });
  await ours.mark([6, 7], 2);
  await ours.call(
    'review/import',
    said(
      { 6: 'benign', 7: 'malignant' },
      { colleague: 'Pathology', basis: 'histopathology', overlap: 'replace' },
    ),
  );
  expect(await ours.call('review/summary')).toMatchObject({
    scores: [
      {
        reader: 'Reader A',
        table: [
          [0, 1],
          [0, 1],
        ],
      },
      {
        reader: 'Reader B',
        table: [
          [1, 0],
          [1, 1],
        ],
        undecided: 1,
      },
    ],
    disagreements: 1,
  });
});

test('the grid finds a case by its row', async () => {
  const withIds = await openCases();
  const without = await openCases([], false);
  const search = (ours, text) => ours.call('labels/search', { filter: { text } });
  expect([await search(without, '7'), await search(without, 'Row 12'), await search(without, '13')]).toEqual([
    [6],
    [11],
    [],
  ]);
  expect([await search(withIds, '7'), await search(withIds, 'row 7'), await search(withIds, '12')]).toEqual([
    [7],
    [6],
    [11],
  ]);
});
