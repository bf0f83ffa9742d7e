import { expect, it } from 'vitest';
import { combineResults } from '@core/experiment/results/combine';
import { applyModel } from '@core/models/apply';
import { range } from '@core/numbers';
import { runManuscript } from '@core/report/documents/run';
import { toHtml } from '@core/report/writers/html';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../support/experiment';

function timed(name, work) {
  const start = process.cpuUsage();
  const output = work();
  console.log(`${name}: ${(process.cpuUsage(start).user / 1e6).toFixed(1)} CPU seconds`);
  return output;
}

it('combines, reports and applies with 100,000 labelled rows', async () => {
  const dataset = await datasetOfText(syntheticCsv({ rows: 100_000, unlabelled: 0 }));
  const run = runInProcess(dataset, { ...QUICK, learner: 'svm', folds: 10, labelledFraction: 0.005 });
  // Training on few labels keeps this quick, so each task's inner scores are repeated up to full size.
  const grown = (values) => range(90_000).map((i) => values[i % values.length]);
  const tasks = run.tasks.map(({ validation: { truth, scores }, ...task }) => ({
    ...task,
    validation: { truth: grown(truth), scores: grown(scores) },
  }));
  const result = timed('Combine', () => combineResults(dataset, run.spec, run.plan, tasks));
  timed('Report', () => toHtml(runManuscript(result, { title: 'Large', datasetName: 'large', dataset })));
  const applied = timed('Apply', () => applyModel(result.model, dataset));
  console.log(`The result is ${(JSON.stringify(result).length / 1e6).toFixed(0)} MB of JSON`);
  expect([result.predictions.length, applied.predictions.length]).toEqual([100_000, 100_000]);
});
