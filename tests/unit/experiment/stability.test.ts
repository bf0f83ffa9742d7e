import { expect, test } from 'vitest';
import { datasetOfText, QUICK, runInProcess, syntheticCsv } from '../../support/experiment';

test('leaving out a constant column does not count as a stable selection', async () => {
  const dataset = await datasetOfText(syntheticCsv());
  const constant = { name: 'flat', role: 'feature', type: 'numeric', values: new Float64Array(dataset.rows) };
  const { result } = runInProcess(
    { ...dataset, columns: [...dataset.columns, constant] },
    { ...QUICK, features: 6 },
  );
  expect([result.selected.length, result.stability, result.verdicts.selection]).toEqual([5, null, null]);
});
