import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { EXCLUDED } from '@core/data/dataset';
import { groupCodes } from '@core/data/identity';
import { openQuestions } from '@core/evidence/questions';
import { range } from '@core/numbers';
import { datasetOfFile, datasetOfText } from '../../support/experiment';
import { CLEAN, endingOf, leakingStudy, LEAKS } from '../../support/leaking-studies';

const SETTINGS = { selector: 'none', learner: 'svm', folds: 3, repeats: 1, cost: 1, gamma: 'scale' };
const endings = (kind) =>
  Promise.all(range(5).map((seed) => endingOf(leakingStudy(kind, seed, 200), SETTINGS)));

it.each(Object.keys(LEAKS))('%s gives no good result, under any heading', async (kind) => {
  // A mild follow-up time under a heading that says nothing cannot be told from a predictor.
  const worst = kind === 'follow-up time' ? 0.9 : 0.7;
  expect((await endings(kind)).filter(({ ending, auc }) => ending === 'misled' && auc > worst)).toEqual([]);
});

it('asks nothing of a table with no leak', async () => {
  expect(await endings(CLEAN)).not.toContainEqual({ ending: 'question' });
});

it.each(readdirSync('resources/samples').filter((name) => name.endsWith('.csv')))(
  'asks nothing of the sample %s',
  async (name) => {
    expect(openQuestions(await datasetOfFile(join('resources/samples', name)))).toEqual([]);
  },
);

it('takes no evidence from excluded cases, such as a test set', async () => {
  const { text, label } = leakingStudy('a category that follows the outcome', 1, 200);
  const dataset = await datasetOfText(text, { label });
  expect(openQuestions(dataset)).toHaveLength(1);
  expect(
    openQuestions({ ...dataset, labels: dataset.labels.map((own, row) => (row < 4 ? own : EXCLUDED)) }),
  ).toEqual([]);
});

it.each([
  ['two eyes', (patient, eye) => `${1000 + patient}${['OD', 'OS'][eye]}`],
  ['an eye before the number', (patient, eye) => `${['OD', 'OS'][eye]}_${1000 + patient}`],
  ['an id typed two ways', (patient, again) => `${again ? 'MRN ' : 'mrn-00'}${4100 + patient}`],
])('finds the patient within the ids of %s', async (_, idOf) => {
  const lines = range(120).map(
    (row) => `${idOf(row >> 1, row % 2)},${Math.sin(row)},${(row >> 1) % 3 ? 'no' : 'yes'}`,
  );
  const dataset = await datasetOfText(['code,x,class', ...lines].join('\n'));
  expect([...groupCodes(dataset)]).toEqual(range(120).map((row) => row - (row % 2)));
});

it('asks about a third answer beside a yes and a no', async () => {
  const lines = range(30).map((row) => `${Math.sin(row)},${['ja', 'nein', 'verzogen'][row % 3]}`);
  expect(openQuestions(await datasetOfText(['x,class', ...lines].join('\n')))).toMatchObject([
    { code: 'unknown-label' },
  ]);
});
