import { expect, test } from 'vitest';
import { createRandom, shuffled } from '@core/random';
import { summarise } from '@core/report/sections/summary';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

const answerOf = (...how) =>
  new Map(summarise(runInProcess(...how).result).items).get('Did the folds choose the same features?');

test('leaving out a constant column does not count as a stable selection', async () => {
  const dataset = await datasetOfText(syntheticCsv());
  const constant = { name: 'flat', role: 'feature', type: 'numeric', values: new Float64Array(dataset.rows) };
  const { json } = runInProcess(
    { ...dataset, columns: [...dataset.columns, constant] },
    { ...QUICK, features: 6 },
  );
  expect([json.selected.length, json.stability, json.allFeatures.aucGain]).toEqual([5, null, undefined]);
});

test('stability is told of a real choice, and not of scrambled labels or of keeping everything', async () => {
  const dataset = await datasetOfText(syntheticCsv({ unlabelled: 0 }));
  const labels = Int32Array.from(shuffled(dataset.labels, createRandom(1, 'shuffle')));
  expect(answerOf(dataset)).toMatch(/^Yes/);
  expect(answerOf({ ...dataset, labels })).toBeUndefined();
  expect(answerOf(dataset, { ...QUICK, selector: 'none' })).toBeUndefined();
});
