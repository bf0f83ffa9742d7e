import { expect, it } from 'vitest';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { resolveSpec } from '@core/experiment/planning/spec';
import { taskResult } from '@core/experiment/fitting/task-result';
import { toJson } from '@core/stored';
import { operationNamed } from '../../../main/jobs/operations';
import { runExperiment } from '../../../main/workflows/experiments/run';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';
import { poolInThisThread } from '../../support/pool';

const pool = {
  expect: () => undefined,
  run: async (name, input, { onProgress }) => (await operationNamed(name))(input, onProgress),
};

it('resumes with the tasks that are left, and ends with the same result', async () => {
  const dataset = await datasetOfText(syntheticCsv());
  const { spec, tasks, result } = runInProcess(dataset);
  const [ran, fractions, said] = [[], [], []];
  const resumed = await runExperiment(pool, dataset, spec, {
    finished: [tasks[0], undefined, tasks[2]].map(
      (task) => task && taskResult.parse(JSON.parse(toJson(task))),
    ),
    onTask: (index) => ran.push(index),
    onProvisional: ({ soFar }) => said.push(soFar),
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(ran.toSorted()).toEqual([1, 3, 4]);
  expect(fractions[0]).toBeGreaterThanOrEqual(2 / 5);
  expect(fractions.at(-1)).toBe(1);
  expect(resumed).toEqual(result);
  expect(said.at(-1).folds).toBe(4);
  expect(said.at(-1).auc.value).toBeCloseTo(result.crossValidation.metrics.auc.value, 10);
});

async function provisionalsOf(csv, settings = {}) {
  const events = [];
  const result = await runExperiment(
    poolInThisThread(),
    await datasetOfText(csv),
    resolveSpec({ ...QUICK, ...settings }),
    {
      onProvisional: (provisional) => events.push(provisional),
      onTask: () => events.push('finished'),
    },
  );
  return { events, said: events.filter((event) => event !== 'finished'), result };
}

it('gives a figure before any task has finished, then the final model, and at last the run’s own figure', async () => {
  const { events, said, result } = await provisionalsOf(syntheticCsv());
  expect(events[0]).toMatchObject({ soFar: { folds: 1, of: 4 }, model: null });
  expect(said[1].model).toEqual({ features: result.final.selected, of: 5 });
  expect(said.map(({ soFar }) => soFar.folds)).toEqual([1, 1, 2, 3, 4]);
  const { auc } = result.crossValidation.metrics;
  for (const end of ['value', 'low', 'high']) expect(said.at(-1).soFar.auc[end]).toBeCloseTo(auc[end], 10);
  expect(said[0].soFar.auc.low).toBeLessThan(auc.low);
});

it('gives no figure from a handful of cases', async () => {
  const { said } = await provisionalsOf(syntheticCsv({ rows: 16, unlabelled: 0 }));
  expect(said.map(({ soFar }) => soFar?.folds)).toEqual([undefined, undefined, undefined, 3, 4]);
});

it('gives nothing of a test set', async () => {
  const { said, result } = await provisionalsOf(syntheticCsv(), { testShare: 0.3 });
  expect(said[1].soFar).toEqual(said[0].soFar);
  expect(said.at(-1).soFar.auc.value).toBeCloseTo(result.crossValidation.metrics.auc.value, 10);
});

it('keeps every case of a rare class in its sample of a large fold', async () => {
  const random = createRandom(1, 'rare');
  const lines = range(4000).map((row) => (row % 100 ? [normal(random), 'no'] : [normal(random, 1.5), 'yes']));
  const settings = { selector: 'none', learner: 'logistic', features: 'auto', folds: 2 };
  const { said, result } = await provisionalsOf(['marker,label', ...lines].join('\n'), settings);
  const [early, final] = [said.at(-1).soFar.auc, result.crossValidation.metrics.auc];
  for (const end of ['value', 'low', 'high']) expect(Math.abs(early[end] - final[end])).toBeLessThan(0.03);
});
