import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { EXCLUDED } from '@core/data/dataset';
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
