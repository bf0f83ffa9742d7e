import { copyFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { partsIn } from '@core/experiment/results/result';
import { readRegions } from '@core/imaging/slides/geojson';
import { readPack } from '@core/labelling/packs/pack-files';
import { decodeImage } from '../../main/codecs/decode';
import { isFinished, loadSnapshot } from '../../main/store/experiments';
import { selectValue } from '../../main/store/sql';
import { slidePiece } from '../../main/workflows/slides/slide-files';
import { scratchFolder } from '../support/cli';
import { poolInThisThread } from '../support/pool';
import { packOrder, readingWorkspace, tokenFor } from '../support/reading';
import { SIDE, TUMOUR_LEFT, writeSlideStudy, writeStudySlide } from '../support/slide-study';

const EACH = 6;
const SETTINGS = { learner: 'logistic', selector: 'none', folds: 3, repeats: 1 };
const box = (left: number, right: number, bottom = 2 * SIDE) => [
  [left, 0],
  [right, 0],
  [right, bottom],
  [left, bottom],
];

async function study(each = EACH) {
  const [workspace, folder] = [await readingWorkspace('Reader A'), join(scratchFolder(), 'slides')];
  const request = await writeSlideStudy(folder, each);
  await workspace.ask('images/import', { ...request, folder: tokenFor(folder) });
  const imageIds = (await workspace.call('images/list')).map(({ id }) => id);
  async function run() {
    const { experimentId } = await workspace.call('experiments/start', { settings: SETTINGS });
    await vi.waitUntil(() => isFinished(workspace.db, experimentId), 60_000);
    return experimentId;
  }
  return { ...workspace, folder, imageIds, run };
}

test('regions label their tiles for the runs that follow, and never for an earlier one', async () => {
  const { db, ask, call, imageIds, run } = await study();
  const imageId = imageIds[EACH];
  const labelsIn = (experimentId, row = EACH) => {
    const { labels } = loadSnapshot(db, experimentId).tiles.ofRow[row];
    return labels && [...labels];
  };
  // The form plans with the tiles, as the run will.
  await expect(call('experiments/check', { settings: { preset: 'score' } })).rejects.toThrow('many tiles');
  const before = await run();
  expect(await call('experiments/check', { settings: SETTINGS })).toMatchObject({ folds: 3, repeats: 1 });
  await call('classes/add', { name: 'stroma' });
  await ask('slides/draw', { imageId, classId: 3, ring: box(SIDE, 3 * SIDE) });
  const { regionId } = await ask('slides/draw', {
    imageId,
    classId: 2,
    ring: box(TUMOUR_LEFT, 3 * SIDE, SIDE),
  });
  expect(await ask('slides/regions', { imageId })).toMatchObject([
    { name: 'stroma', tiles: 3, reader: 'Reader A' },
    { name: 'tumour', tiles: 1 },
  ]);
  expect((await ask('history/list'))[0].labelsChanged).toBe(true);
  await expect(call('classes/delete', { classId: 3 })).rejects.toThrow('regions');
  await call('classes/merge', { classId: 3, intoId: 1 });
  const after = await run();
  await call('classes/separate', { classId: 3 });
  await ask('slides/setRemoved', { regionId, removed: true });
  expect(await ask('slides/regions', { imageId })).toMatchObject([{ name: 'stroma', tiles: 4 }]);
  expect([labelsIn(before), labelsIn(after), labelsIn(after, 0)]).toEqual([
    undefined,
    [-1, 0, 1, -1, 0, 0],
    undefined,
  ]);

  await call('review/startBlind', { reader: 'Reader B', basis: 'clinical', cases: 3, sameCases: false });
  await expect(ask('slides/regions', { imageId })).rejects.toThrow('blind');
  expect(await ask('slides/isInPlace', { source: imageId })).toBe(true);
  await ask('review/finishBlind');
  await call('datasets/erase', { rows: [EACH], deleteModels: false });
  expect(selectValue(db, 'SELECT count(*) FROM slide_region')).toBe(0);
}, 60_000);

test('slides that have moved are found from one of them, and no other file passes for one', async () => {
  const { db, ask, save, call, folder, imageIds } = await study(2);
  const [imageId, moved] = [imageIds[0], `${folder} moved`];
  const piece = (level = 0) =>
    slidePiece({ db, pool: poolInThisThread() }, imageId, { level, column: 0, row: 0 });
  const halved = await decodeImage(await piece(1), { width: 512, height: 512, size: 'down' });
  expect(halved.original).toEqual({ width: 1.5 * SIDE, height: SIDE });

  renameSync(folder, moved);
  expect(await ask('slides/isInPlace', { source: imageId })).toBe(false);
  const stranger = await writeStudySlide(join(moved, 'tumour/Okafor-13.svs'), 99, true);
  await expect(ask('slides/locate', { imageId, file: tokenFor(stranger) })).rejects.toThrow('not this slide');
  const file = tokenFor(join(moved, 'tumour/Okafor-12.svs'));
  expect(await ask('slides/locate', { imageId, file })).toEqual({ found: 3, missing: 1 });
  expect(await ask('slides/isInPlace', { source: imageId })).toBe(true);

  copyFileSync(stranger, join(moved, 'normal/Okafor-10.svs'));
  expect(await ask('slides/isInPlace', { source: imageId })).toBe(false);
  await expect(piece()).rejects.toThrow('Another slide');

  const pack = await save('packs/save', packOrder([0, 1], { columns: [] }));
  const [{ passphrase }] = await call('packs/sent');
  expect((await readPack(pack, () => passphrase)).pack.instructions).toContain('only each slide’s overview');
}, 60_000);

test('a slide has its run’s pooled risk and one view, from wherever it is opened, and its export names nobody', async () => {
  const { ask, saveAny, folder, run } = await study();
  const experimentId = await run();
  const heldOut = await ask('cases/ofRun', { experimentId, row: EACH });
  const part = partsIn(await ask('experiments/result', { experimentId }), 'fold').find(({ rows }) =>
    rows.includes(EACH),
  );
  expect(heldOut.value).toBeCloseTo((part.risks ?? part.scores)[2 * part.rows.indexOf(EACH) + 1], 5);
  expect(heldOut.scoredBy).toBe('Scored by the model that held this case out.');
  expect(heldOut.reasons).toEqual([]);

  const { modelId } = await ask('models/save', { experimentId, name: 'Model' });
  const path = await writeStudySlide(join(folder, '../Okafor-new.svs'), 50, true);
  const source = { folder: tokenFor(path), labels: 'none' };
  const { applicationId } = await ask('models/apply', { modelId, source });
  const [listed] = await ask('models/predictions', { applicationId, view: 'all', page: 0 });
  const predicted = await ask('cases/predicted', { applicationId, row: 0 });
  const dropped = await ask('cases/entered', { modelId, photo: tokenFor(path), values: [] });
  expect([predicted.slide.scores, predicted.value]).toEqual([dropped.slide.scores, dropped.value]);
  expect([listed.predicted, dropped.predicted]).toEqual(['tumour', 'tumour']);
  expect(await ask('slides/isInPlace', { source: predicted.slide.key })).toBe(true);

  const text = await saveAny('slides/exportScores', { key: dropped.slide.key });
  const { features } = JSON.parse(text);
  expect(
    features
      .slice(0, 2)
      .map(({ geometry, properties }) => [geometry.coordinates[0][0][0], properties.classification.name]),
  ).toEqual(Array(2).fill([TUMOUR_LEFT, 'For tumour']));
  expect(text).not.toContain('Okafor');
  // Saved beside its slide, it must not come back as a reader's regions.
  expect(readRegions(text)).toEqual([]);
}, 60_000);
