import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { dataHash } from '@core/experiment/model/data-hash';
import { faithfulFormat } from '@core/formats/export-notes';
import { writeDataset } from '@core/formats/write-table';
import { checkData } from '@core/tables/data-check';
import { readTable } from '@core/tables/read-table';
import { listClasses } from '../../main/store/classes';
import { datasetInfo, loadDataset } from '../../main/store/datasets';
import { createExperiment, loadSnapshot } from '../../main/store/experiments';
import { caseLog } from '../../main/store/label-log';
import { rowsInView } from '../../main/workflows/datasets/browse';
import { correctDataset, listChanges, undoChange } from '../../main/workflows/datasets/changes';
import { loadCurated, prepareTableUpdate, storeUpdate } from '../../main/workflows/datasets/update';
import { takeSnapshot } from '../../main/workflows/experiments/snapshot';
import { searchCases } from '../../main/workflows/labelling/cases';
import { editClass, mergeClass } from '../../main/workflows/labelling/classes';
import { markCases } from '../../main/workflows/labelling/marking';
import { scratchFile } from '../support/cli';
import { samplePath } from '../support/data';
import { importFile, readerSession, storedCases, updateFixture, updateFrom } from '../support/updates';

const file = (...lines) => scratchFile('cases.csv', lines.join('\n'));
const SMALL = ['id,size,site,class', 'A1,1.5,arm,b', 'A2,2.5,leg,m', 'A3,3.5,arm,', 'A4,4.5,leg,b'];

async function study(path = file(...SMALL), options = {}) {
  const session = await readerSession();
  const { db } = session;
  const id = await importFile(session, path, options);
  return {
    ...{ db, id, session },
    update: (...args) => updateFrom(session, id, ...args),
    correct: (correction) => correctDataset(db, id, correction),
    cases: () => storedCases(db, id),
    classNamed: (wanted) => listClasses(db, id).find(({ name }) => name === wanted),
    mark: (row, verdict) => markCases(db, id, { rows: [row], verdict, queue: 'chosen' }),
  };
}

describe('an update', () => {
  test('recognises a case that comes again, in another format', async () => {
    const { update, cases } = await study(updateFixture('clinic.xlsx'));
    expect((await update(updateFixture('corrected.csv'))).rows).toMatchObject({ new: 0 });
    expect((await update(updateFixture('feb.csv'))).rows).toMatchObject({ new: 9, changed: 1 });
    expect(cases()).toHaveLength(69);
    expect(cases().filter((one) => one['Lesion no'] === 'L001')).toHaveLength(1);
  });

  test('remembers missing and unlabelled codes, renames and merges', async () => {
    const { db, id, update, cases, classNamed } = await study(updateFixture('t1.csv'), {
      missing: ['999'],
      unlabelled: ['pending'],
    });
    editClass(db, id, { ...classNamed('B'), name: 'benign' });
    editClass(db, id, { ...classNamed('M'), name: 'malignant' });
    mergeClass(db, id, classNamed('bening').id, classNamed('benign').id);
    await update(updateFixture('t2.csv'));
    expect(listClasses(db, id).map(({ name }) => name)).toEqual(['benign', 'malignant']);
    expect(cases().slice(40, 43)).toMatchObject([
      { label: 'malignant' },
      { psa: null, label: null },
      { label: 'benign' },
    ]);
  });

  test('leaves a reader’s label, a correction and a removal alone unless asked', async () => {
    const { update, correct, cases, mark, classNamed } = await study();
    mark(0, { state: 'labelled', classId: classNamed('m').id });
    await correct({ kind: 'cell', row: 1, column: 'size', text: '2,25' });
    await correct({ kind: 'remove', rows: [3] });
    const { offers, effects } = await update(file(...SMALL));
    expect(offers.map(({ kind }) => kind)).toEqual(['correctedCells', 'readerLabels', 'removedCases']);
    expect(effects).toEqual([]);
    await update(file(...SMALL), { take: { correctedCells: true, readerLabels: true, removedCases: true } });
    expect(cases()).toMatchObject([{ label: 'b' }, { size: 2.5 }, {}, { id: 'A4', row: 3, label: 'b' }]);
  });

  test('adds a column to the cases that are there, and asks about its stray words', async () => {
    const { update, cases } = await study();
    await expect(update(file('id,crp', 'A1,1.5', 'A2,<5', 'A3,7.5', 'A4,9.5'))).rejects.toThrow('<5');
    await update(file('crp,id', '7.5,A3', '1.5,A1'));
    expect(cases().map(({ crp }) => crp)).toEqual([1.5, null, 7.5, null]);
  });

  test('takes a new spelling for a known class or column, and knows it the next time', async () => {
    const { update, cases } = await study();
    await update(file('id,diam,class', 'A5,5.5,mel'), {
      classAs: [['mel', 'm']],
      columnAs: [['diam', 'size']],
    });
    await update(file('id,diam,class', 'A6,6.5,mel'));
    expect(cases().slice(4)).toMatchObject([
      { size: 5.5, label: 'm' },
      { size: 6.5, label: 'm' },
    ]);
  });

  test('without ids recognises identical rows, each once, and those that were corrected since', async () => {
    const rows = ['x,y,class', '1.5,2,a', '1.5,2,a', '30.5,4,b', '5.5,6,'];
    const { update, correct, cases } = await study(file(...rows));
    await correct({ kind: 'cell', row: 2, column: 'x', text: '3.05' });
    const more = file(...rows.slice(0, 4), '5.5,6,b', '1.5,2,a');
    expect((await update(more)).effects).toEqual(['1 case added', '1 label given or changed']);
    expect((await update(more)).effects).toEqual([]);
    expect(cases()).toHaveLength(5);
  });

  test('takes neither of two rows that give one id different values', async () => {
    const { update } = await study();
    const { effects, notes } = await update(file(SMALL[0], 'A9,1.5,arm,b', 'A9,1.5,arm,m'));
    expect(effects).toEqual([]);
    expect(notes.join()).toMatch(/A9 is in the file 2 times with different values/);
  });

  test('is refused if labels changed after its preview', async () => {
    const { db, id, session, mark } = await study();
    const { update } = await prepareTableUpdate(
      session,
      id,
      { path: file('id,class', 'A3,b'), options: {} },
      {},
    );
    mark(2, { state: 'unsure' });
    await expect(storeUpdate(db, update)).rejects.toThrow(/Labels changed/);
  });

  test('is undone whole, and its cases find their rows and their readers’ labels again', async () => {
    const { db, id, update, cases, mark, classNamed } = await study();
    const before = cases();
    const march = file('id,size,depth,class', 'A1,9.5,0.5,m', 'A5,5.5,0.7,new', 'A6,6.5,0.9,');
    await update(march, { otherVerdicts: 'correction' });
    mark(5, { state: 'labelled', classId: classNamed('m').id });
    await undoChange(db, id);
    expect(cases()).toEqual(before);
    expect(datasetInfo(db, id)).toMatchObject({ rows: 4, counts: { excluded: 0 }, classes: [{}, {}] });
    await update(file('id,size', 'A7,7.5'));
    await update(march, { otherVerdicts: 'correction' });
    expect(cases().slice(4)).toMatchObject([
      { id: 'A5', label: 'new' },
      { id: 'A6', label: 'm' },
      { id: 'A7', row: 6 },
    ]);
  });
});

describe('a correction', () => {
  test('brings a column that was left out back as numbers, after a question, and later files follow', async () => {
    const { correct, update, cases } = await study(updateFixture('stray.csv'), {
      roles: [['crp', 'metadata']],
    });
    const { question, answers } = await correct({ kind: 'role', columns: ['crp'], role: 'feature' });
    expect(question).toContain('"<5"');
    await correct(answers[0].correction);
    expect(cases()[0].crp).toBe(44.9);
    expect((await update(updateFixture('stray.csv'))).effects).toEqual([]);
  });

  test('of missing codes empties those cells in that column alone, now and later', async () => {
    const { correct, update, cases } = await study();
    await correct({ kind: 'missing', column: 'size', codes: ['2.5'] });
    await correct({ kind: 'name', column: 'size', name: 'diameter' });
    await update(file('id,size,depth', 'A5,2.5,2.5'));
    expect(cases().map(({ diameter }) => diameter)).toEqual([1.5, null, 3.5, 4.5, null]);
    expect(cases()[4].depth).toBe(2.5);
  });

  test.each([
    [{ kind: 'cell', row: 0, column: 'size', text: 'big' }, /not one/],
    [{ kind: 'cell', row: 0, column: 'size', text: '1,234' }, /1\.234 or 1234/],
    [{ kind: 'cell', row: 0, column: 'id', text: 'A2' }, /Another case/],
    [{ kind: 'name', column: 'size', name: 'Site' }, /already a column/],
    [{ kind: 'remove', rows: [0, 1, 2, 3] }, /every case/],
  ])('%j is refused', async (correction, message) => {
    await expect((await study()).correct(correction)).rejects.toThrow(message);
  });

  test('stores only the column that it changes, and says who made it', async () => {
    const { db, id, correct } = await study();
    const stored = () => db.prepare('SELECT count(*) FROM column_cells').pluck().get();
    const before = stored();
    await correct({ kind: 'role', columns: ['size', 'site'], role: 'metadata' });
    await correct({ kind: 'cell', row: 0, column: 'size', text: '7' });
    expect(stored()).toBe(before + 1);
    expect(listChanges(db, id)[0]).toMatchObject({
      reader: 'Reader A',
      summary: 'A1: changed "size" from 1.5 to 7.',
    });
  });

  test('that removes a case hides it everywhere, and keeps its history', async () => {
    const { db, id, correct, mark } = await study();
    await correct({ kind: 'remove', rows: [1] });
    expect(searchCases(db, id, {})).toEqual([0, 2, 3]);
    expect(() => mark(1, { state: 'unsure' })).toThrow(/not in the dataset/);
    expect(await rowsInView({ db }, id, { sort: { column: 'size', descending: true } })).toEqual([3, 2, 0]);
    expect(await rowsInView({ db }, id, { text: 'leg' })).toEqual([3]);
    await undoChange(db, id);
    expect(caseLog(db, id, 1).map(({ kind, state }) => `${kind} ${state}`)).toEqual([
      'restore labelled',
      'remove excluded',
      'source labelled',
    ]);
  });
});

test.each(['csv', 'xlsx', 'arff'])(
  '%s carries who is excluded or unsure, and reads back as no change',
  async (format) => {
    const { db, id, session, mark, correct, update, classNamed } = await study();
    mark(0, { state: 'excluded', reason: 'out of focus' });
    mark(2, { state: 'unsure' });
    editClass(db, id, { ...classNamed('b'), name: 'nevus' });
    await correct({ kind: 'remove', rows: [1] });
    const bytes = await writeDataset(loadCurated(db, id).dataset, 'Study', format);
    const path = scratchFile(`study.${format}`, bytes);
    const copy = await importFile(session, path, format === 'csv' ? { id: 'id' } : {});
    expect(datasetInfo(db, copy)).toMatchObject({ rows: 3, counts: { excluded: 1, unsure: 1, labelled: 1 } });
    expect(caseLog(db, copy, 0)[0].note).toBe('out of focus');
    expect((await update(path)).offers).toEqual([]);
    if (format !== 'csv')
      expect(dataHash((await readTable(bytes, path)).dataset)).toBe(dataHash(loadDataset(db, id)));
  },
);

describe('the data check', () => {
  const faultsOf = async (path, options) =>
    checkData((await readTable(readFileSync(path), path, options)).dataset);

  test('names the four cells that were typed 1,000 times too large, and none of the clean table', async () => {
    const faults = await faultsOf(updateFixture('outlier-typos.csv'));
    const [typos, clean] = ['typos', 'clean'].map((name) =>
      readFileSync(updateFixture(`outlier-${name}.csv`), 'utf8')
        .split('\n')
        .slice(1),
    );
    expect(faults.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual(
      typos.flatMap((line, row) => (line === clean[row] ? [] : row)),
    );
    expect(await faultsOf(updateFixture('outlier-clean.csv'))).toEqual([]);
  });

  test.each(['wdbc', 'sonar', 'ionosphere'])('finds no far-out cell in %s', async (name) => {
    expect((await faultsOf(samplePath(name))).filter(({ kind }) => kind === 'farOut')).toEqual([]);
  });

  test('names a picture once, however many of its measures are far out', async () => {
    const lines = Array.from(
      { length: 20 },
      (_, i) => `p${i},${i === 7 ? '900,900' : `${i / 9},${Math.sin(i)}`},${'ab'[i % 2]}`,
    );
    const path = file('id,x,y,class', ...lines);
    const { dataset } = await readTable(readFileSync(path), path);
    const columns = dataset.columns.map((column) => ({ ...column, info: { title: column.name } }));
    expect(checkData({ ...dataset, columns })).toMatchObject([
      { columns: ['x', 'y'], rows: [7], text: expect.stringMatching(/^1 picture lies .* p7\./) },
    ]);
  });

  test('finds copies and a mostly missing column', async () => {
    const rows = Array.from(
      { length: 40 },
      (_, i) => `H${i >> 1},${Math.sin(i)},${Math.cos(i)},${i % 4 ? '' : i / 8},${'ab'[i % 2]}`,
    );
    const faults = await faultsOf(file('hospital_ref,x,y,z,class', ...rows, rows[3]), {
      id: null,
      roles: [['hospital_ref', 'metadata']],
    });
    expect(faults).toMatchObject([
      { kind: 'copies', rows: [3, 40], spare: [40] },
      { kind: 'mostlyMissing', columns: ['z'] },
    ]);
  });
});

test('a table of 17,000 columns goes to the command line as ARFF, with the same hash', async () => {
  const columns = Array.from({ length: 17_000 }, (_, j) => ({
    ...{ name: `gene${j}`, role: j === 0 ? 'ignored' : 'feature', type: 'numeric' },
    values: Float64Array.of(j, j / 7, -j / 3),
  }));
  const dataset = {
    rows: 3,
    columns,
    labelName: 'class',
    classes: ['z', 'a'],
    labels: Int32Array.of(0, 1, -2),
    origin: {},
  };
  const bytes = await writeDataset(dataset, 'Wide', faithfulFormat(dataset));
  expect(dataHash((await readTable(bytes, 'wide.arff')).dataset)).toBe(dataHash(dataset));
});

test('a run keeps the cells that it saw, and its model the spellings of its classes', async () => {
  const { db, id, correct, classNamed } = await study();
  editClass(db, id, { ...classNamed('b'), name: 'benign' });
  const run = createExperiment(db, takeSnapshot(db, id, false), { kind: 'run', name: 'First', spec: {} });
  await correct({ kind: 'cell', row: 0, column: 'size', text: '7' });
  const { columns, origin } = loadSnapshot(db, run);
  expect(columns[1].values[0]).toBe(1.5);
  expect(origin.recipe.classSpellings).toEqual([['b', 'benign']]);
});
