import { expect, test } from 'vitest';
import { range } from '@core/numbers';
import { readTable } from '@core/tables/read-table';
import { createDataset } from '../../main/workflows/datasets/create';
import { pickedRows } from '../../main/workflows/experiments/snapshot';
import { consiliumJson, scratchFile } from '../support/cli';
import { addCases, readingWorkspace, ROWS } from '../support/reading';
import { bytesOf } from '../unit/formats/reading';

test('the app and the command line give the same cautions for the same file', async () => {
  const lines = range(40).map((row) => [
    row === 7 ? 90_000 : (row * 7) % 23,
    row % 4 ? '' : row,
    (row * 5) % 11,
    row % 5 ? 'benign' : 'malignant',
  ]);
  const text = ['depth,marker,width,diagnosis', ...lines].join('\n');
  const { db, call, ask } = await readingWorkspace('Reader A');
  await createDataset(db, 'Cases', 'test', (await readTable(Buffer.from(text), 'cases.csv')).dataset);
  const run = await call('experiments/start', { settings: { folds: 3, repeats: 1 } });
  await expect.poll(async () => (await ask('experiments/get', run)).status, { timeout: 60_000 }).toBe('done');

  const { cautions } = await ask('experiments/result', run);
  expect(cautions.map(({ code }) => code)).toEqual(
    expect.arrayContaining(['suspect-values', 'missing-values']),
  );
  expect(consiliumJson('run', scratchFile('cases.csv', text), '--folds', 3, '--repeats', 1).cautions).toEqual(
    cautions,
  );
});

test('the fair order is the stored one, whatever the generator would draw today', async () => {
  const ours = await readingWorkspace('Reader A');
  await addCases(ours, []);
  const drawn = await ours.queued('random');
  const stored = ROWS.toReversed();
  expect(drawn).not.toEqual(stored);
  expect(
    ours.db.prepare('UPDATE fair_order SET rows = ?').run(bytesOf(Int32Array.from(stored))).changes,
  ).toBe(1);

  expect(await ours.queued('random')).toEqual(stored);
  await ours.mark([11, 10, 2], 1);
  expect(
    pickedRows(
      ours.db,
      1,
      Int32Array.from(ROWS, (row) => ([11, 10, 2].includes(row) ? 0 : -1)),
    ),
  ).toEqual([2]);
});
