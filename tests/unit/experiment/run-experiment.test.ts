import { expect, it } from 'vitest';
import { taskResult } from '@core/experiment/fitting/task-result';
import { toJson } from '@core/stored';
import { operations } from '../../../main/jobs/operations';
import { runExperiment } from '../../../main/workflows/experiments/run';
import { datasetOfText, runInProcess, syntheticCsv } from '../../support/experiment';

it('resumes with the tasks that are left, and ends with the same result', async () => {
  const dataset = await datasetOfText(syntheticCsv());
  const { spec, tasks, result } = runInProcess(dataset);
  const pool = { run: async (name, input, { onProgress }) => operations[name](input, onProgress) };
  const [ran, fractions] = [[], []];
  const resumed = await runExperiment(pool, dataset, spec, {
    finished: [tasks[0], undefined, tasks[2]].map(
      (task) => task && taskResult.parse(JSON.parse(toJson(task))),
    ),
    onTask: (index) => ran.push(index),
    onProgress: ({ fraction }) => fractions.push(fraction),
  });
  expect(ran).toEqual([1, 3, 4]);
  expect(fractions[0]).toBeGreaterThanOrEqual(2 / 5);
  expect(fractions.at(-1)).toBe(1);
  expect(resumed).toEqual(result);
});
