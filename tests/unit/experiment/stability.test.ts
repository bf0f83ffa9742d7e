import { expect, test } from 'vitest';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

test('leaving out a constant column does not count as a stable selection', async () => {
  const dataset = await datasetOfText(syntheticCsv());
  const constant = { name: 'flat', role: 'feature', type: 'numeric', values: new Float64Array(dataset.rows) };
  const { json } = runInProcess(
    { ...dataset, columns: [...dataset.columns, constant] },
    { ...QUICK, features: 6 },
  );
  expect([json.selected.length, json.stability, json.allFeatures.aucGain]).toEqual([5, null, undefined]);
});
