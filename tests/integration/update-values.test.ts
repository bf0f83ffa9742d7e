import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import writeWorkbook from 'write-excel-file/universal';
import { cellValue, textColumn } from '@core/data/dataset';
import { withoutIdentifiers } from '@core/data/disclosure';
import { range } from '@core/numbers';
import { writeDataset } from '@core/formats/write-table';
import { readTable } from '@core/tables/read-table';
import { listClasses } from '../../main/store/classes';
import { addImportNotes } from '../../main/store/dataset-notes';
import { datasetInfo, loadDataset } from '../../main/store/datasets';
import { loadCurated, prepareTableUpdate } from '../../main/workflows/datasets/update';
import { scratchFile } from '../support/cli';
import { poolInThisThread } from '../support/pool';
import { readingWorkspace } from '../support/reading';
import { importFile, storedCases, updateFrom } from '../support/updates';

const fault = (name, folder = '50-updates') => `tests/fixtures/faults/${folder}/${name}`;
const file = (...lines) => scratchFile('cases.csv', lines.join('\n'));
const cellsOf = ({ columns, rows }, name) =>
  range(rows).map((row) =>
    cellValue(
      columns.find((column) => column.name === name),
      row,
    ),
  );
const read = async (path, options?) => (await readTable(readFileSync(path), path, options)).dataset;

async function study(path, options = {}) {
  const { db, call, mark } = await readingWorkspace('Reader A');
  const session = { db, pool: poolInThisThread() };
  await importFile(session, path, options);
  return {
    ...{ db, call, mark, session },
    update: (...args) => updateFrom(session, 1, ...args),
    asked: async (next, choices = {}) =>
      (await prepareTableUpdate(session, 1, { path: next, options: {} }, choices)).reading.questions,
    correct: (correction) => call('datasets/correct', { correction }),
    undo: async () =>
      call('datasets/undo', { changeId: (await call('datasets/changes')).find(({ canUndo }) => canUndo).id }),
    cases: () => storedCases(db, 1),
  };
}

const CORRECTING = { otherVerdicts: 'correction' };
const VISITS = [
  'patient,seen,sex,size,crp,class',
  ...[
    'P1,2024-01-05,F,11,83,b',
    'P1,2024-01-25,F,22,10,b',
    'P2,2024-01-06,M,4,9,m',
    'P2,2024-01-26,M,17,46,m',
  ],
];

describe('a case’s key', () => {
  test.each(['id', 'group'])('is the patient and the date, with the patient as %s', async (role) => {
    const { update, cases } = await study(fault('visits.xlsx'), { [role]: 'Patient ID' });
    const before = cases();
    expect(await update(fault('visits-mar.xlsx'))).toMatchObject({
      key: ['Patient ID', 'Visit date'],
      rows: { new: 4, changed: 0, undecided: 0 },
    });
    expect(cases().slice(0, 35)).toEqual(before);
    const corrected = file('Patient ID,Visit date,Size (mm),CRP (mg/L)', 'h0001,21.01.2024,23,11');
    expect((await update(corrected)).effects).toEqual(['2 cells changed']);
    expect(cases()[1]).toMatchObject({ 'Size (mm)': 23, 'Visit date': '2024-01-21' });
  });

  test.each([
    ['correction', 4, '2024-01-15'],
    ['new', 5, '2024-01-25'],
  ])('leaves a like visit on another day alone until it is called %s', async (verdict, count, seen) => {
    const { update, cases } = await study(file(...VISITS), { group: 'patient' });
    const next = file(VISITS[0], 'P1,2024-01-15,F,22,10,b');
    const { doubts, effects } = await update(next);
    expect(effects).toEqual([]);
    expect(doubts.listed).toMatchObject([{ caseName: 'P1 · 2024-01-25', differences: [{ column: 'seen' }] }]);
    await update(next, { verdicts: [[0, verdict]] });
    expect([cases().length, cases()[1].seen]).toEqual([count, seen]);
    expect((await update(next)).rows).toMatchObject({ unchanged: 1 });
  });

  test('does not let a second visit overwrite the only one, and remembers a chosen key', async () => {
    const { update, correct, cases } = await study(file(VISITS[0], VISITS[1], VISITS[3]), { id: 'patient' });
    expect((await update(file(VISITS[0], VISITS[2]))).rows).toMatchObject({ undecided: 1, changed: 0 });
    const relabelled = file(VISITS[0], 'P1,2024-06-05,F,11,83,m');
    expect((await update(relabelled)).rows).toMatchObject({ undecided: 1 });
    await update(file(VISITS[0], VISITS[2]), { key: ['patient', 'seen'] });
    await correct({ kind: 'name', column: 'seen', name: 'day' });
    expect((await update(file(...VISITS))).key).toEqual(['patient', 'day']);
    expect(cases()).toHaveLength(4);
  });

  test.each([
    ['only its date', VISITS[0], 'P1,2024-06-05,F,11,83,b', {}],
    ['its date, beside a group', VISITS[0], 'P1,2024-06-05,F,12,70,b', { group: 'sex' }],
    ['one value', 'patient,sex,size,crp,class', 'P1,F,11,9,m', {}],
  ])('asks about a known id that differs in %s', async (_, header, row, options) => {
    const { update } = await study(file(VISITS[0], VISITS[1], VISITS[3]), { id: 'patient', ...options });
    expect(await update(file(header, row))).toMatchObject({ rows: { undecided: 1 }, effects: [] });
  });

  test('is in doubt where the date is missing, or has gained a time', async () => {
    const { update } = await study(file(...VISITS, 'P2,,M,5,6,m'), { group: 'patient' });
    const next = file(VISITS[0], 'P2,,M,7,8,m', 'P1,2024-01-05 09:30,F,12,84,b');
    expect((await update(next)).rows).toMatchObject({ undecided: 2 });
  });

  test.each(['id', 'group'])('is asked for when its %s has another heading, and then known', async (role) => {
    const { update, asked } = await study(file(...VISITS), { [role]: 'patient' });
    const next = file(VISITS[0].replace('patient', 'ref'), 'P1,2024-01-05,F,12,83,b');
    const [{ text, answers }] = await asked(next);
    expect(text).toBe('The file lacks "patient". Is "ref" that column?');
    expect((await update(next, {}, answers[0].options)).effects).toEqual(['1 cell changed']);
    expect((await update(next)).rows).toMatchObject({ unchanged: 1 });
  });

  test('may be a visit’s number; without any, no row is changed unasked', async () => {
    const rows = range(8).map((i) => `P${i >> 1},${1 + (i % 2)},${i}.5,${'bm'[i >> 2]}`);
    const numbered = await study(file('patient,visit,size,class', ...rows), { group: 'patient' });
    const next = file('patient,visit,size,class', 'P0,3,9.5,m');
    expect(await numbered.update(next)).toMatchObject({ key: ['patient', 'visit'], rows: { new: 1 } });
    const bare = await study(file('patient,size,class', ...rows.map((row) => row.replace(/,\d,/, ','))), {
      group: 'patient',
    });
    expect((await bare.update(file('patient,class', 'P0,m'))).rows).toMatchObject({ undecided: 1 });
  });
});

describe('values are compared by meaning', () => {
  test('a missing code with a comma is one code, and can be taken out', async () => {
    const { correct, cases } = await study(fault('t1.csv'), { missing: ['<0,5'] });
    await correct({ kind: 'missing', column: 'trop', codes: ['<0,5', '1,2'] });
    expect(
      cases()
        .slice(0, 4)
        .map(({ trop }) => trop),
    ).toEqual([null, 2.2, 3.2, 5]);
    expect((await correct({ kind: 'missing', column: 'trop', codes: [] })).summary).toMatch(/to none/);
  });

  test('2,0 is the category 2', async () => {
    const { correct, update, cases } = await study(fault('de.csv'), { label: 'Befund' });
    await correct({ kind: 'type', column: 'Dosis', type: 'categorical' });
    expect((await update(fault('de2.csv'))).rows).toMatchObject({ new: 10, unchanged: 10 });
    expect(new Set(cases().map(({ Dosis }) => Dosis)).size).toBe(4);
  });

  test('a heading’s unit converts or stops, and a date is its day', async () => {
    const { update, asked, cases } = await study(fault('u1.csv'));
    const [question] = await asked(fault('u2.csv'), { columnAs: [['Glucose (mmol/L)', 'Glucose (mg/dL)']] });
    expect(question.text).toMatch(/in mmol\/L here, but was in mg\/dL/);
    await update(fault('u2.csv'), {
      ...CORRECTING,
      columnAs: [['Size (cm)', 'Size (mm)']],
      skippedColumns: ['Glucose (mmol/L)'],
    });
    expect(cases()[3]).toMatchObject({ seen: '2024-04-03', 'Size (mm)': 11 });
    const scale = [['Glucose (mg/dL)', 18]];
    await update(
      file('id,Glucose (mmol/L)', 'A01,5'),
      { ...CORRECTING, columnAs: [['Glucose (mmol/L)', 'Glucose (mg/dL)']] },
      { scale },
    );
    expect(cases()[0]['Glucose (mg/dL)']).toBe(90);
    await update(file('id,size (m)', 'A01,0.02'), CORRECTING);
    expect(cases()[0]['Size (mm)']).toBe(20);
  });

  test('a unit counts without brackets too', async () => {
    const { update, asked, cases } = await study(
      file('id,size_mm,glucose_mg_dl,class', 'A1,11,90,b', 'A2,4,80,m'),
    );
    await update(file('id,Size in cm', 'A1,1.2'), { ...CORRECTING, columnAs: [['Size in cm', 'size_mm']] });
    expect(cases()[0].size_mm).toBe(12);
    const columnAs = [['glucose_mmol_l', 'glucose_mg_dl']];
    expect(await asked(file('id,glucose_mmol_l', 'A1,5'), { columnAs })).toHaveLength(1);
  });

  test.each(['Size', 'Size (cm)'])('renaming a column to %s converts nothing', async (name) => {
    const { update, correct } = await study(fault('u1.csv'));
    await correct({ kind: 'name', column: 'Size (mm)', name });
    expect((await update(fault('u1.csv'))).effects).toEqual([]);
  });

  test('a date that could be either way round is asked about', async () => {
    const { update, asked } = await study(fault('u1.csv'));
    const next = file('id,seen', 'A04,03/04/2024');
    const [{ answers }] = await asked(next);
    expect((await update(next, {}, answers[1].options)).effects).toEqual([]);
    expect(
      (await update(file('id,seen', 'A04,3/4/2024', 'A13,3/13/24', 'A05,5 Mar 2024 00:00'))).effects,
    ).toEqual([]);
  });

  test.each([
    ['seen', '2024-02-30', /not a date/],
    ['seen', 'soon', /not a date/],
    ['seen', '03/04/2024', /could be 2024-04-03 or 2024-03-04/],
    ['id', 'a02', /Another case/],
  ])('the cell %s refuses %s', async (column, text, message) => {
    const { correct } = await study(fault('u1.csv'));
    await expect(correct({ kind: 'cell', row: 0, column, text })).rejects.toThrow(message);
  });
});

describe('the label column', () => {
  test('is asked for when a file lacks it, and then known', async () => {
    const { update, asked, cases } = await study(fault('v1.csv'));
    const [{ text, answers }] = await asked(fault('v4.csv'));
    expect(text).toContain('Is "Final histology" the label?');
    const { newColumns } = await update(fault('v4.csv'), {}, answers[0].options);
    expect(newColumns.map(({ name }) => name)).toEqual(['Referred']);
    expect(cases().at(-1).label).toBe('malignant');
    expect((await update(fault('v4.csv'))).effects).toEqual([]);
  });

  test('can be changed, followed by later files, and changed back', async () => {
    const { db, correct, update, undo, mark, cases } = await study(fault('v1.csv'));
    await correct({ kind: 'remove', rows: [29] });
    const [before, info] = [cases(), datasetInfo(db, 1)];
    await correct({ kind: 'label', column: 'site' });
    expect(cases()).toEqual(
      before.map(({ site, label, ...rest }) => ({ ...rest, Histology: label, label: site })),
    );
    expect(datasetInfo(db, 1)).toMatchObject({ features: 2, classes: [{ name: 'arm' }, {}, {}] });
    expect((await update(fault('v1.csv'))).effects).toEqual([]);
    await undo();
    expect([cases(), datasetInfo(db, 1), loadDataset(db, 1).labelName]).toEqual([before, info, 'Histology']);

    await correct({ kind: 'label', column: 'site' });
    await mark([0], listClasses(db, 1)[0].id);
    await expect(undo()).rejects.toThrow(/labelled since/);
  });
});

test('an erased patient is not added again unasked, and no id of theirs is kept', async () => {
  const { db, call, update, undo } = await study(file(...VISITS.map((line) => line.replace('P1', 'Zq771'))), {
    group: 'patient',
  });
  await call('datasets/erase', { rows: [0], deleteModels: true });
  const next = file(VISITS[0], 'zq771,2024-03-01,F,5,6,b', 'P3,2024-03-02,F,7,8,b');
  const { offers } = await update(next);
  expect(offers).toMatchObject([
    { kind: 'newCases', taken: 1 },
    { kind: 'erasedCases', taken: 0 },
  ]);
  expect(db.serialize().toString('latin1')).not.toMatch(/zq771/i);
  expect((await update(next, { take: { erasedCases: true } })).effects).toEqual(['1 case added']);
  await undo();
  expect((await update(next)).effects).toEqual([]);
});

test('without ids, an erased case is known by its values', async () => {
  const path = file('size,crp,class', '1.5,7,b', '2.5,9,m', '3.5,8,b');
  const { call, correct, update } = await study(path);
  await correct({ kind: 'cell', row: 1, column: 'crp', text: '6' });
  await call('datasets/erase', { rows: [1], deleteModels: true });
  expect(await update(path)).toMatchObject({ effects: [], rows: { removed: 1, unchanged: 2 } });
});

test('summaries and import notes leave out what was removed or undone', async () => {
  const { db, call, update, correct, undo } = await study(
    file('id,size,site,class', 'A1,1.5,arm,b', 'A2,2.5,leg,m'),
  );
  addImportNotes(db, 1, 'photos', { 'Worth checking': ['A1: dark', 'A2: blurred'] });
  await update(file('id,size,site', 'A3,90.5,ear'));
  await undo();
  await correct({ kind: 'remove', rows: [1] });
  expect((await call('datasets/notes')).map(({ text }) => text)).toEqual(['A1: dark']);
  const [[, size], [, site]] = await call('datasets/summaries', { columns: ['size', 'site'] });
  expect([size.numbers.max, site.categories.distinct]).toEqual([1.5, 1]);
});

describe('our own workbook', () => {
  test.each([
    [fault('s2.sav'), {}],
    [fault('visits.xlsx'), { id: 'Patient ID' }],
    [fault('visits.xlsx'), { group: 'Patient ID' }],
    [fault('de.csv'), { label: 'Befund' }],
  ])('of %s comes back the same, and changes nothing, with ids or without', async (path, options) => {
    const { db, session, update, correct, cases } = await study(path, options);
    await correct({ kind: 'remove', rows: [1] });
    const { dataset } = loadCurated(db, 1);
    const [named, coded] = await Promise.all(
      [dataset, withoutIdentifiers(dataset)].map(async (one) =>
        scratchFile('out.xlsx', await writeDataset(one, 'Study', 'xlsx')),
      ),
    );
    const unnumbered = (all) => all.map((one) => ({ ...one, row: 0 }));
    expect(unnumbered(storedCases(db, await importFile(session, named)))).toEqual(unnumbered(cases()));
    for (const exported of [named, coded])
      expect((await update(exported)).rows).toMatchObject({ unchanged: cases().length });
  });

  test('holds any table exactly', async () => {
    const texts = [
      'N/A',
      '-',
      'NA',
      '?',
      'Total',
      'mm',
      'class',
      '1,234',
      '2.0',
      '007',
      'x',
      'see the notes',
      'Arm',
      'arm',
      'Unknown',
    ];
    const text = fc.option(fc.constantFrom(...texts));
    const line = fc.tuple(text, text, fc.option(fc.constantFrom(0, 999, -1.25, 1e-7)), fc.nat(2));
    const exact = fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 7 }), async (lines) => {
      const columns = [
        textColumn(
          'site',
          'feature',
          lines.map(([cell]) => cell),
        ),
        textColumn(
          'remark',
          'metadata',
          lines.map(([, cell]) => cell),
          'text',
        ),
        {
          name: 'size',
          role: 'feature',
          type: 'numeric',
          values: Float64Array.from(lines, (cells) => cells[2] ?? NaN),
        },
      ];
      const labels = Int32Array.from(lines, (cells) => cells[3]);
      const dataset = {
        rows: lines.length,
        columns,
        labelName: 'class',
        classes: ['N/A', '-', 'Unknown'],
        labels,
        origin: {},
      };
      const back = await readTable(await writeDataset(dataset, 'Study', 'xlsx'), 'out.xlsx');
      expect(back.dataset).toMatchObject({ ...dataset, origin: {} });
    });
    await fc.assert(exact, { seed: 1, numRuns: 60 });
  });
});

describe('a first reading', () => {
  test('takes value labels that are numbers for the values', async () => {
    expect(cellsOf(await read(fault('a.dta', '27-stata-codes-for-numbers')), 'gleason')).toEqual([
      6, 7, 8, 9,
    ]);
  });

  test('finds a header of two rows, one of whose names is a value too', async () => {
    const dataset = await read(fault('a.xlsx', '40-name-equals-a-value'));
    expect([dataset.rows, cellsOf(dataset, 'Week 4 SBP')[0]]).toEqual([20, 164]);
  });

  test('reads durations as minutes, and a half-formatted column on one scale', async () => {
    expect(cellsOf(await read(fault('a.xlsx', '41-durations')), 'op_time').slice(0, 2)).toEqual([202, 71]);
    const dataset = await read(fault('t.xlsx', '51-values-misread'));
    const ends = (name) => [0, 23].map((row) => cellsOf(dataset, name)[row]);
    expect(['ratio', 'ki67', 'optime'].map(ends)).toEqual([
      [0.4, 0.63],
      [10, 33],
      [50, 211],
    ]);
  });

  test('keeps unlabelled cases that stand apart under the others', async () => {
    const path = file('sex,size,class', 'F,1.5,b', 'M,2.5,m', 'F,3.5,b', '', 'M,4.5,', 'F,5.5,');
    expect((await read(path)).rows).toBe(5);
  });

  test.each(['xlsx', 'csv'])('passes over notes that are scattered under a table in %s', async (format) => {
    const rows = [
      ['id', 'age', 'size', 'site', 'class'],
      ...range(12).map((i) => [`A${i}`, 40 + i, i + 0.5, i % 3 ? 'arm' : 'leg', 'bm'[i % 2]]),
      [],
      [null, 'Checked', 'JS'],
      [null, null, 'sizes in mm'],
      [],
      ['Key:', 'b = benign', 'm = malignant'],
      [null, null, null, null, null, null, 'ask the lab'],
    ];
    const bytes =
      format === 'csv'
        ? rows.map(String).join('\n')
        : new Uint8Array(await (await writeWorkbook(rows).toBlob()).arrayBuffer());
    expect(await read(scratchFile(`notes.${format}`, bytes))).toMatchObject({
      rows: 12,
      classes: ['b', 'm'],
      columns: [{}, {}, {}, {}],
    });
  });
});
