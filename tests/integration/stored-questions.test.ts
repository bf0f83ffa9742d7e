// Questions about a dataset that is already stored, when the evidence comes later.
import { expect, it } from 'vitest';
import { resolveSpec } from '@core/experiment/planning/spec';
import { lateCautions } from '@core/experiment/results/late-cautions';
import { range } from '@core/numbers';
import { scratchFile } from '../support/cli';
import { datasetOfText, QUICK, syntheticCsv } from '../support/experiment';
import { poolInThisThread } from '../support/pool';
import { chosenFile, readingWorkspace } from '../support/reading';
import { updateFrom } from '../support/updates';

const ROWS = range(60);
const isIll = (row) => row % 3 === 0;
const noise = (row) => ((row * 7919) % 101) / 10;

const table = (labelled) =>
  [
    'id,x,ward,diagnosis',
    ...ROWS.map(
      (row) =>
        `c${row},${noise(row)},${isIll(row) ? 'oncology' : 'general'},${row < labelled ? (isIll(row) ? 'yes' : 'no') : ''}`,
    ),
  ].join('\n');

async function storedWith(text) {
  const workspace = await readingWorkspace('Reader A');
  await workspace.ask('imports/table', { file: chosenFile(text), options: {}, name: 'Cases' });
  const asked = async () => (await workspace.call('datasets/questions')).map(({ column }) => column);
  return { ...workspace, asked };
}

it('asks once the labels show it, and starts no run until it is answered', async () => {
  const { ask, call, mark, asked } = await storedWith(table(4));
  expect(await asked()).toEqual([]);
  const { classes } = await call('datasets/get');
  for (const { id, name } of classes)
    await mark(
      ROWS.filter((row) => row >= 4 && isIll(row) === (name === 'yes')),
      id,
    );
  expect(await asked()).toEqual(['ward']);
  const run = await call('experiments/start', { settings: QUICK });
  await expect
    .poll(async () => (await ask('experiments/get', run)).error, { timeout: 20_000 })
    .toMatch(/"ward" alone all but settles/);
});

it.each([0, 1])('keeps answer %i through an update, which asked first', async (choice) => {
  const workspace = await storedWith(table(4));
  const update = (labelled) =>
    updateFrom({ db: workspace.db, pool: poolInThisThread() }, 1, scratchFile('next.csv', table(labelled)));
  await update(40);
  const [{ answers }] = await workspace.call('datasets/questions');
  await workspace.call('datasets/correct', {
    correction: { kind: 'answer', options: answers[choice].options },
  });
  await update(60);
  expect(await workspace.asked()).toEqual([]);
  const columns = await workspace.call('datasets/columns');
  expect(columns.find(({ name }) => name === 'ward').role).toBe(['metadata', 'feature'][choice]);
});

it('cautions an earlier release’s result that a question would have stopped', async () => {
  const spec = resolveSpec(QUICK);
  expect(lateCautions(await datasetOfText(table(60)), spec, new Map())).toMatchObject([
    { code: 'gives-away-label' },
  ]);
  expect(lateCautions(await datasetOfText(syntheticCsv()), spec, new Map())).toEqual([]);
});
