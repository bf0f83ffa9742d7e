import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { contract } from '@core/contract';
import { meanOfTiles } from '@core/data/tiles';
import { tileTableText } from '@core/folders/tile-table';
import { writeOutput } from '../../main/files/io';
import { understandFile } from '../../main/files/table-file';
import { workspaceHandlers } from '../../main/handlers';
import { JobBoard } from '../../main/jobs/board';
import { copyWorkspace, verifyCopy } from '../../main/store/copies';
import { loadValidation } from '../../main/store/models';
import { loadDataset } from '../../main/store/datasets';
import { joinOwners } from '@core/folders/join-owners';
import { datasetOfText } from '../support/experiment';
import { standingRegions } from '../../main/store/slide-regions';
import { withTiles } from '../../main/store/slides';
import { recover } from '../../main/store/workspace';
import { consiliumJson, scratchFile, scratchFolder } from '../support/cli';
import { generatedCohort, smallSlide, storeCohort, writeCohort } from '../support/cohort';
import { poolInThisThread } from '../support/pool';
import { scratchWorkspace } from '../support/workspace';

const PATHS = ['benign/a.svs', 'benign/b.svs', 'malignant/c.svs', 'malignant/d.svs'];
const TILING = { size: 224, most: 2 };

async function slideFolder(scales = [0.5, 0.5, 0.5, 0.5]) {
  const folder = scratchFolder();
  for (const [seed, scale] of scales.entries()) await smallSlide(folder, PATHS[seed], seed, scale);
  return folder;
}

function writeRegion(path, name) {
  const coordinates = [
    [
      [0, 0],
      [896, 0],
      [896, 896],
      [0, 896],
    ],
  ];
  writeFileSync(
    path,
    JSON.stringify({ geometry: { type: 'Polygon', coordinates }, properties: { classification: { name } } }),
  );
}

/** The app's handlers, where a token is a path. `onSlide` hears of each slide that is about to be measured. */
function appOn(db, onSlide?) {
  const [pool, jobs, paths] = [poolInThisThread(), new JobBoard(vi.fn()), new Map()];
  const measured = [];
  const run = pool.run.bind(pool);
  pool.run = (name, input, options) => {
    if (name === 'images/analyse') {
      measured.push(input.source.path);
      onSlide?.(measured.length, jobs);
    }
    return run(name, input, options);
  };
  const tokenFor = (path) => [...paths.set(crypto.randomUUID(), path).keys()].at(-1);
  const saved = join(scratchFolder(), 'saved.csv');
  const save = async (name, _, contents) => (await writeOutput(saved, await contents()), name);
  const files = { tokenFor, pathOf: (token) => paths.get(token), save };
  const handlers = workspaceHandlers({ db, files, pool, jobs, changed: vi.fn(), emit: vi.fn() });
  const ask = async (channel, input?) => handlers[channel](contract[channel].input.parse(input));
  const from = (folder) => ({ folder: tokenFor(folder), labels: 'folders', name: 'Slides' });
  const importing = (folder, more = {}) =>
    ask('images/import', { ...from(folder), modality: 'slide', tiling: TILING, extraFeatures: [], ...more });
  return { ask, from, importing, measured, tokenFor, saved };
}

const stored = (db, id = 1) => withTiles(db, id, loadDataset(db, id));
const count = (db, table) => db.prepare(`SELECT count(*) FROM ${table}`).pluck().get();
const valuesOf = ({ tiles }) => tiles.ofRow.map((own) => own && [own.side, own.x, own.y, own.features]);

describe('slides in the app', () => {
  test('are imported with their regions, updated, exported and erased', async () => {
    const [folder, db] = [await slideFolder(), await scratchWorkspace()];
    writeFileSync(join(folder, 'benign/cut.svs'), readFileSync(join(folder, PATHS[0])).subarray(0, 3000));
    writeRegion(join(folder, 'malignant/c.geojson'), 'Normal');
    writeRegion(join(folder, 'malignant/d.geojson'), 'Stroma');
    const app = appOn(db);
    const survey = await app.ask('images/survey', { folder: app.tokenFor(folder), asSlides: true });
    expect(survey).toMatchObject({ slides: true, micronsPerPixel: 0.5, withRegions: 2 });
    await app.importing(folder);
    const dataset = stored(db);
    expect(dataset.origin.extractor).toMatchObject({ tiling: TILING, micronsPerPixel: 0.5 });
    expect(dataset.tiles.ofRow.map(({ x }) => x.length)).toEqual([2, 2, 2, 2]);
    expect(dataset.columns[1].values[3]).toBeCloseTo(meanOfTiles(dataset.tiles.ofRow[3])[0], 10);
    expect(standingRegions(db, 1)).toMatchObject([{ row: 2, label: 0 }]);
    expect(JSON.stringify(await app.ask('datasets/notes', { datasetId: 1 }))).toMatch(/cut\.svs.*Stroma/);

    rmSync(join(folder, 'benign/cut.svs'));
    const added = await smallSlide(folder, 'benign/e.svs', 7);
    app.measured.length = 0;
    await app.ask('updates/measure', { ...app.from(folder), datasetId: 1 });
    await app.ask('updates/apply', {
      planId: (await app.ask('updates/preview', { datasetId: 1, choices: {} })).plan.planId,
    });
    expect(app.measured).toEqual([added]);
    expect(valuesOf(stored(db)).slice(0, 4)).toEqual(valuesOf(dataset));

    await app.ask('datasets/export', { datasetId: 1, format: 'tiles', withIdentifiers: false });
    const lines = readFileSync(app.saved, 'utf8').trim().split('\r\n');
    expect(
      lines
        .slice(1)
        .map((line) => line.split(',').at(-1)[0])
        .join(''),
    ).toBe('bbbbmmmmbb');
    expect(lines.join()).not.toContain('.svs');
    const exported = (await understandFile(app.saved, {})).dataset;
    expect(valuesOf(exported)).toEqual(valuesOf(stored(db)));
    expect([...exported.labels]).toEqual([0, 0, 1, 1, 0]);
    expect(exported.tiles.ofRow.map(({ labels }) => labels?.join())).toEqual(
      Array(5).fill(undefined).with(2, '0,0'),
    );

    await app.ask('datasets/erase', { datasetId: 1, rows: [2], columns: [], deleteModels: true });
    expect(stored(db).tiles.ofRow.map(Boolean)).toEqual([true, true, false, true, true]);
    expect(['slide_features', 'slide_source', 'slide_region'].map((table) => count(db, table))).toEqual([
      4, 4, 0,
    ]);
    await app.ask('datasets/delete', { datasetId: 1 });
    expect(count(db, 'slide_features')).toBe(0);
  });

  test('Cancel stores nothing, and after a quit only the rest is measured', async () => {
    const [folder, db] = [await slideFolder(), await scratchWorkspace()];
    const cancelled = appOn(db, (slide, jobs) => slide === 4 && jobs.cancel(1));
    await expect(cancelled.importing(folder)).rejects.toThrow();
    expect(count(db, 'image')).toBe(0);

    await expect(
      appOn(db, (slide, jobs) => slide === 4 && void jobs.close()).importing(folder),
    ).rejects.toThrow();
    recover(db);
    const app = appOn(db);
    expect(await app.ask('images/stopped')).toMatchObject([{ slides: 2 }]);
    await app.importing(folder);
    expect(app.measured).toHaveLength(2);
    expect(await app.ask('images/stopped')).toEqual([]);
    await app.importing(folder);
    expect(valuesOf(stored(db, 1))).toEqual(valuesOf(stored(db, 2)));
    expect(stored(db, 1).columns).toEqual(stored(db, 2).columns);

    await expect(
      appOn(db, (slide, jobs) => slide === 4 && void jobs.close()).importing(folder),
    ).rejects.toThrow();
    db.exec('UPDATE slide_source SET stopped_at = stopped_at - 31 * 86400');
    recover(db);
    expect(count(db, 'image')).toBe(8);
  });
});

test('a model of slides judges a folder, a dataset and a table of tiles alike', async () => {
  const [folder, db] = [await slideFolder(), await scratchWorkspace()];
  await storeCohort(db, generatedCohort({ slides: 40, tiles: 2, describe: 'measures' }));
  const app = appOn(db);
  const run = await app.ask('experiments/start', {
    datasetId: 1,
    settings: { learner: 'logistic', selector: 'none', folds: 2, repeats: 1 },
  });
  await expect
    .poll(async () => (await app.ask('experiments/get', run)).status, { timeout: 60_000 })
    .toBe('done');
  const model = await app.ask('models/save', { ...run, name: 'Model' });
  await app.importing(folder);
  await app.ask('datasets/export', { datasetId: 2, format: 'tiles', withIdentifiers: true });
  async function scoresOf(source) {
    const { applicationId } = await app.ask('models/apply', { ...model, source });
    return loadValidation(db, applicationId).predictions.scores;
  }
  const ofFolder = await scoresOf({ folder: app.tokenFor(folder), labels: 'folders' });
  expect(ofFolder).toHaveLength(8);
  expect(await scoresOf({ datasetId: 2 })).toEqual(ofFolder);
  expect(await scoresOf({ file: app.tokenFor(app.saved), options: {} })).toEqual(ofFolder);
  expect(await app.ask('models/prepareExport', model)).toMatchObject({ refused: false });

  const backup = join(scratchFolder(), 'backup.consilium');
  await copyWorkspace(db, backup);
  await verifyCopy(backup, undefined, true);
  db.exec('UPDATE slide_features SET features = zeroblob(length(features))');
  await copyWorkspace(db, `${backup}2`);
  await expect(verifyCopy(`${backup}2`, undefined, true)).rejects.toThrow("a slide's tiles");
});

test('shards equal the whole, at one scale, and come into the app attached to their slides', async () => {
  const [folder, out, db] = [await slideFolder([1, 0.5, 1, 1]), scratchFolder(), await scratchWorkspace()];
  const extract = (name, ...flags) =>
    consiliumJson(
      'extract',
      folder,
      '--modality',
      'slide',
      '--tiles',
      2,
      '--out',
      join(out, name),
      '--workers',
      1,
      ...flags,
    );
  const linesOf = (name) => readFileSync(join(out, name), 'utf8').trim().split('\r\n');
  expect(extract('whole/all.csv')).toMatchObject({ images: 4, tiles: 8, micronsPerPixel: 0.5 });
  for (const part of [1, 2]) extract(`part-${part}.csv`, '--shard', `${part}/2`);
  expect([...linesOf('part-1.csv'), ...linesOf('part-2.csv').slice(1)].sort()).toEqual(
    linesOf('whole/all.csv').sort(),
  );
  expect(existsSync(join(out, 'part-1.csv.unfinished'))).toBe(false);
  const whole = (await understandFile(join(out, 'whole/all.csv'), {})).dataset;
  expect((await understandFile(out, {})).dataset).toEqual(whole);

  const app = appOn(db);
  const parts = () => ({ parts: app.tokenFor(join(out, 'part-1.csv')), labels: 'parts' });
  await app.importing(folder, parts());
  expect(valuesOf(stored(db))).toEqual(valuesOf(whole));
  expect([...stored(db).labels]).toEqual([0, 0, 1, 1]);

  await smallSlide(folder, PATHS[3], 9);
  await app.importing(folder, parts());
  expect(JSON.stringify(await app.ask('datasets/notes', { datasetId: 2 }))).toContain(
    'd.svs: It is not the file',
  );
  const second = readFileSync(join(out, 'part-2.csv'), 'utf8');
  writeFileSync(join(out, 'part-3.csv'), second);
  await expect(app.importing(folder, parts())).rejects.toThrow(/part-3.csv.*twice.*part-2.csv/);
  rmSync(join(out, 'part-3.csv'));
  writeFileSync(join(out, 'part-2.csv'), second.replaceAll('@0.5um', '@1um'));
  await expect(app.importing(folder, parts())).rejects.toThrow(/part-2.csv.*not measured as part-1.csv/);
  rmSync(join(out, 'part-2.csv'));
  expect((await understandFile(out, {})).warnings[0].text).toContain('2 of the folder’s 4 slides');

  writeRegion(join(folder, 'benign/a.geojson'), 'Tumor');
  extract('regions/all.csv', '--no-folder-labels', '--shard', '1/4');
  expect(linesOf('regions/all.csv').slice(1)).toEqual(
    Array(2).fill(expect.stringMatching(/^benign.a.svs,\d+,.*,Tumor$/)),
  );
});

test.each([
  ['H-1-A.svs', 'H-2-A.svs', 'H-3-A.svs', 'H-3-B.ome.tif'],
  ['H-1-A.svs', 'H-2-A recut.svs', 'H-3-A.svs', 'H-3-B level 2.svs'],
])('the slides of a patient whom the table lacks stay together: %s, %s', async (...paths) => {
  const table = await datasetOfText('patient,diagnosis\nH-1,benign\nH-2,malignant', { label: 'diagnosis' });
  expect(joinOwners(table, paths).owners).toEqual(['H-1', 'H-2', 'H-3', 'H-3']);
});

describe('a table of tiles', () => {
  const cohort = generatedCohort({ slides: 12, tiles: 3, describe: 'measures' });
  async function edited(change) {
    const path = scratchFile('tiles.csv', '');
    await writeCohort(path, cohort);
    const rows = readFileSync(path, 'utf8')
      .trim()
      .split('\r\n')
      .map((line) => line.split(','));
    writeFileSync(path, change(rows).join('\n'));
    return (await understandFile(path, {})).dataset;
  }

  test('may be saved again by a spreadsheet, sorted, with row numbers and a patient', async () => {
    const dataset = await edited(([header, ...rows]) =>
      [
        ['', 'patient_id', ...header],
        ...rows
          .sort((a, b) => a[1] - b[1])
          .map((cells, row) => [
            row,
            `P${parseInt(cells[0].slice(1)) % 6}`,
            ...cells.map((cell) => (isNaN(cell) ? cell : cell.replace('.', ','))),
          ]),
      ].map((cells) => cells.join(';')),
    );
    expect(valuesOf(dataset)).toEqual(valuesOf(cohort));
    expect(dataset.labels).toEqual(cohort.labels);
    expect(dataset.origin.extractor).toEqual(cohort.origin.extractor);
    expect(
      dataset.columns.flatMap(({ name, role }) => (role === 'feature' ? [] : `${name} ${role}`)),
    ).toEqual(['slide id', 'patient_id group']);
  });

  test('names the parts that are missing', async () => {
    const sources = cohort.tiles.ofRow.map((_, row) => ({
      number: 3 * row + 2,
      of: 36,
      sha256: `${row}`,
      hash: '0'.repeat(64),
    }));
    const path = scratchFile('part.csv', [...tileTableText(cohort, sources)].join(''));
    expect((await understandFile(path, {})).warnings[0].text).toContain(
      'Of 3 parts, these are missing: 1, 3.',
    );
  });

  test('stays one of tiles, grouped by slide, if their labels differ within a slide', async () => {
    const dataset = await edited((rows) =>
      rows.map((cells, row) => (row === 2 ? cells.with(-1, 'malignant') : cells)),
    );
    expect([dataset.rows, dataset.tiles]).toEqual([36, undefined]);
    expect(dataset.columns.find(({ role }) => role === 'group').name).toBe('slide');
    expect(dataset.columns.filter(({ role, info }) => role === 'feature' && !info)).toEqual([]);
    const path = scratchFile('new.csv', [...tileTableText(cohort)].join(''));
    const [id] = (await understandFile(path, { like: dataset })).dataset.columns;
    expect(id).toMatchObject({ role: 'id', levels: expect.arrayContaining(['s1.svs 0 0']) });
  });

  test.each([
    [(rows) => rows.with(5, rows[5].with(4, 'NA')), /line 6: "NA" in column/],
    [(rows) => rows.with(-1, rows.at(-1).slice(0, 9)), /line 37: the row is cut short/],
    [(rows) => [...rows, ...rows], /s1.svs is there twice/],
  ])('is refused where it is at fault', (change, message) => expect(edited(change)).rejects.toThrow(message));
});
