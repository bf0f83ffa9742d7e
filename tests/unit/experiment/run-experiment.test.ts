import { expect, it } from 'vitest';
import { runTask } from '@core/experiment/fitting/run-task';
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
  const [ran, fractions] = [[], []];
  const resumed = await runExperiment(pool, dataset, spec, {
    finished: [tasks[0], undefined, tasks[2]].map(
      (task) => task && taskResult.parse(JSON.parse(toJson(task))),
    ),
    onTask: (index) => ran.push(index),
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(ran.toSorted()).toEqual([1, 3, 4]);
  expect(fractions[0]).toBeGreaterThanOrEqual(2 / 5);
  expect(fractions.at(-1)).toBe(1);
  expect(resumed).toEqual(result);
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

it('lets nothing of a test set out before the run has ended', async () => {
  const { spec, plan } = runInProcess(await datasetOfText(syntheticCsv()), { ...QUICK, testShare: 0.3 });
  const input = {
    dataset: await datasetOfText(syntheticCsv()),
    spec,
    outcome: plan.outcome,
    split: plan.splits.at(-1),
  };
  const said = [];
  runTask(input, ({ fitted }) => fitted && said.push(fitted.heldOut));
  expect([input.split.test.length > 0, said]).toEqual([true, [[]]]);
});
