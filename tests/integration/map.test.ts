import { expect, test } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { trainingCases } from '@core/data/training-cases';
import { layOut } from '@core/labelling/map/layout';
import { casesLike } from '@core/labelling/map/space';
import { mean, range } from '@core/numbers';
import { fairOrder } from '@core/resampling/fair-sample';
import { createDataset } from '../../main/workflows/datasets/create';
import { takeSnapshot } from '../../main/workflows/experiments/snapshot';
import { BLIND_REFUSAL } from '../../main/workflows/labelling/blind-read';
import { clusters, shareBesideTheirOwn } from '../support/clusters';
import { readingWorkspace } from '../support/reading';

const ROWS = range(40);
const FAIR = fairOrder(ROWS.length);
const isNorth = (row) => row >= 32;
const mapOf = (dataset, held = []) => layOut({ dataset: trainingCases(dataset, held) }, () => undefined);

/** Two clusters, the even rows and the odd, without labels. */
async function openMap() {
  const { db, call, readAs, queued } = await readingWorkspace('Reader A');
  const cases = clusters(ROWS.length, 6, 0, 2);
  const site = textColumn(
    'site',
    'metadata',
    ROWS.map((row) => (isNorth(row) ? 'north' : 'south')),
  );
  const labels = cases.labels.map(() => -1);
  await createDataset(db, 'Cases', 'test', { ...cases, columns: [...cases.columns, site], labels });
  const verdict = (classId) => ({ state: 'labelled', classId });
  return {
    ...{ call, readAs, queued },
    read: (row) => call('labels/mark', { rows: [row], verdict: verdict(1 + (row % 2)), queue: 'random' }),
    inBulk: (rows, classId = 1) => call('map/mark', { rows, verdict: verdict(classId) }),
    provenance: () => takeSnapshot(db, 1, false).provenance,
    lock: () => call('testSets/lock', { testWhere: 'site=north', testShare: 0 }),
    legend: async (by) => (await call('map/colours', { by })).legend.map(({ name, count }) => [name, count]),
  };
}

test('classes that differ in 10 measures lie apart beside 768 columns of noise, the same each time', () => {
  const dataset = clusters(120, 10, 768, 4);
  const layout = mapOf(dataset);
  expect(shareBesideTheirOwn(layout, dataset.labels)).toBeGreaterThan(0.95);
  expect(mapOf({ ...dataset, labels: dataset.labels.toReversed() })).toEqual(layout);
});

test('a network cannot drown two measures', () => {
  const dataset = clusters(200, 2, 768, 4);
  const asOneBlock = dataset.columns.map((column) => ({ ...column, info: undefined }));
  const shareAlike = (columns) =>
    mean(
      range(4).flatMap((row) =>
        casesLike({ dataset: trainingCases({ ...dataset, columns }, []), row, count: 21 })
          .slice(1)
          .map((other) => Number(other % 4 === row)),
      ),
    );
  expect(shareAlike(dataset.columns)).toBeGreaterThan(shareAlike(asOneBlock) + 0.3);
});

test.each([2, 3, 4, 5, 13])('%i cases have a map, even along one feature', (rows) => {
  const { x, y } = mapOf(clusters(rows, 1, 0, 2));
  expect([...x, ...y].filter(Number.isFinite)).toHaveLength(2 * rows);
});

test('the values of a held case move no other', () => {
  const [dataset, other] = [clusters(30, 4, 0), clusters(30, 4, 0)];
  for (const { values } of other.columns) values[7] = 50;
  expect(mapOf(other, [7])).toEqual(mapOf(dataset, [7]));
});

test('a bulk label stays out of the fair sample until its case comes up and is read', async () => {
  const { call, read, inBulk, provenance, queued } = await openMap();
  await read(FAIR[0]);
  expect(await inBulk(FAIR.slice(0, 3))).toBe(2);
  await read(FAIR[3]);
  expect(provenance().picked.toSorted()).toEqual(FAIR.slice(1, 4).toSorted());
  expect(provenance().labelSources.queue).toContainEqual({ name: 'In bulk, on the map', count: 2 });
  expect(provenance().cautions[0].text).toContain('2 of 4 labels came in bulk');
  expect((await queued('random')).slice(0, 3)).toEqual([FAIR[1], FAIR[2], FAIR[4]]);
  expect(await queued('informative')).toEqual(expect.arrayContaining([FAIR[1], FAIR[2]]));

  await call('map/mark', { rows: [FAIR[2]], verdict: { state: 'unsure' } });
  await read(FAIR[1]);
  expect(provenance().picked).toEqual([FAIR[3]]);
  await read(FAIR[2]);
  expect(provenance()).toMatchObject({ picked: [], cautions: [] });
});

test('labelling and excluding change the colours, and never the places', async () => {
  const { call, inBulk, legend } = await openMap();
  const before = await call('map/layout');
  await inBulk([0, 2, 4]);
  await call('map/mark', { rows: [1], verdict: { state: 'excluded', reason: 'Blurred' } });
  expect(await call('map/layout')).toEqual(before);
  expect(await legend('label')).toEqual([
    ['0', 3],
    ['Unsure or excluded', 1],
    ['No label', 36],
  ]);
  expect(await legend({ column: 'site' })).toEqual([
    ['south', 32],
    ['north', 8],
  ]);
  const like = await call('map/like', { row: 3 });
  expect([like[0], like.length]).toEqual([3, 10]);
  expect(like.filter((row) => row % 2 === 0)).toEqual([]);
});

test('a locked case is in no map, colour or list, and one labelled in bulk before is read again', async () => {
  const { call, inBulk, lock, legend, queued } = await openMap();
  await call('map/layout');
  await inBulk([0, 32]);
  await lock();
  const { rows, locked } = await call('map/layout');
  expect([[...rows], locked]).toEqual([range(32), 8]);
  expect(await legend('label')).toEqual([
    ['0', 1],
    ['No label', 31],
  ]);
  expect((await call('map/like', { row: 0 })).filter(isNorth)).toEqual([]);
  await expect(call('map/like', { row: 33 })).rejects.toThrow('locked test set');
  await expect(inBulk([2, 33])).rejects.toThrow('locked test set');
  expect(await queued('test')).toContain(32);
  expect((await call('testSets/get')).cautions[0].text).toContain('1 test label was given in bulk');
});

test('suggestions are shown to a reader who has agreed, and mark only their later labels of those cases', async () => {
  const { call, read, readAs, lock, legend } = await openMap();
  const wasAided = async (row) => (await read(row)).history[0].suggestionVisible;
  await lock();
  for (const row of range(4)) await read(row);
  expect(await legend('suggestion')).toEqual(await legend('label'));
  expect(await wasAided(4)).toBe(false);
  await call('map/agreeToSuggestions');
  expect(await legend('suggestion')).toEqual([
    ['0', 3],
    ['0?', 13],
    ['1', 2],
    ['1?', 14],
  ]);
  expect([await wasAided(5), await wasAided(33)]).toEqual([true, false]);
  await readAs('Reader B');
  await legend('suggestion');
  expect(await wasAided(6)).toBe(false);
});

test('a blind reader gets nothing of the map', async () => {
  const { call, read, inBulk } = await openMap();
  await read(0);
  await call('review/startBlind', { reader: 'Reader B', cases: 1 });
  const requests = [
    call('map/layout'),
    call('map/colours', { by: 'label' }),
    call('map/like', { row: 0 }),
    inBulk([0]),
  ];
  await Promise.all(requests.map((request) => expect(request).rejects.toThrow(BLIND_REFUSAL)));
});
