import { expect, it } from 'vitest';
import { combineResults } from '@core/experiment/results/combine';
import { appliedPredictions } from '@core/models/application';
import { applyModel } from '@core/models/apply';
import { runManuscript } from '@core/report/documents/run-manuscript';
import { toHtml } from '@core/report/writers/html';
import { toJson } from '@core/stored';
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
  const result = timed('Combine', () => combineResults({ dataset, ...run }, run.tasks));
  timed('Report', () => toHtml(runManuscript(result, { title: 'Large', datasetName: 'large', dataset })));
  const applied = timed('Apply', () => applyModel(result.model, dataset));
  console.log(`The result is ${(toJson(result).length / 1e6).toFixed(0)} MB of JSON`);
  expect([result.crossValidation.cases, appliedPredictions(applied).length]).toEqual([100_000, 100_000]);
});
