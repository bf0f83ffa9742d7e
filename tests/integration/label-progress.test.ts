import { expect, test } from 'vitest';
import { range, sum } from '@core/numbers';
import { createDataset } from '../../main/workflows/datasets/create';
import { BLIND_REFUSAL } from '../../main/workflows/labelling/blind-read';
import { lockedTestSet } from '../../main/workflows/labelling/test-lock';
import { addCases, colleagueWith, packOrder, readingWorkspace } from '../support/reading';
import { blobs, keepLabels } from '../unit/methods/tables';

const progressOf = async ({ call }) => [await call('labels/counts'), await call('labels/curve')];

test('the curve waits for the fair sample, and neither it nor the counts know the locked test set', async () => {
  const ours = await readingWorkspace('Reader A');
  const table = blobs({ rows: 300, gap: 3 });
  await createDataset(
    ours.db,
    'Cases',
    'test',
    keepLabels(table, () => false),
  );
  await ours.call('testSets/lock', { testWhere: null, testShare: 0.2 });
  const tested = lockedTestSet(ours.db, 1).test;
  async function label(rows, queue) {
    for (const own of [0, 1])
      await ours.mark(
        rows.filter((row) => table.labels[row] === own),
        own + 1,
        queue,
      );
  }

  const typical = (await ours.queued('typical')).slice(0, 30);
  expect(typical.filter((row) => tested.includes(row))).toEqual([]);
  await label(typical, 'typical');
  expect(await ours.call('labels/curve')).toEqual({ verdict: 'few' });

  await label((await ours.queued('random')).slice(0, 30), 'random');
  const [counts, curve] = await progressOf(ours);
  expect(sum(counts.classes.map(({ count }) => count))).toBe(60);
  expect(curve.cases).toBeGreaterThanOrEqual(30);
  expect(curve.cases).toBeLessThan(40);

  await ours.mark(tested, 1, 'test');
  expect(await progressOf(ours)).toEqual([{ ...counts, locked: tested.length }, curve]);
});

test('a second reader is told neither, in a pack or in a blind read', async () => {
  const ours = await readingWorkspace('Reader A');
  await addCases(ours, [0, 1, 0, 1]);
  const colleague = await colleagueWith(await ours.save('packs/save', packOrder(range(6))), 'Reader B');
  expect(await progressOf(colleague)).toEqual([null, null]);

  await ours.call('review/startBlind', { reader: 'Reader C', cases: 2 });
  for (const channel of ['labels/counts', 'labels/curve'])
    await expect(ours.call(channel)).rejects.toThrow(BLIND_REFUSAL);
});
