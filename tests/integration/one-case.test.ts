import { expect, test, vi } from 'vitest';
import { heldOutErrors, partsIn } from '@core/experiment/results/result';
import { isFinished } from '../../main/store/experiments';
import { createDataset } from '../../main/workflows/datasets/create';
import { datasetOfText, QUICK, syntheticCsv } from '../support/experiment';
import { chosenFile, readingWorkspace } from '../support/reading';

async function study() {
  const workspace = await readingWorkspace('Reader A');
  const { db, ask, call } = workspace;
  await createDataset(db, 'Study', 'test', await datasetOfText(syntheticCsv()));
  const run = await call('experiments/start', { withAccepted: false, settings: { ...QUICK, repeats: 2 } });
  await vi.waitUntil(() => isFinished(db, run.experimentId), 60_000);
  return { ...workspace, run, result: await ask('experiments/result', run) };
}

test('an error is explained by a model that held it out, among that model’s own training cases', async () => {
  const { ask, run, result } = await study();
  const [{ row }] = heldOutErrors(result);
  const shown = await ask('cases/ofRun', { ...run, row });
  const part = partsIn(result, 'fold').find(
    ({ rows, risks }) => Math.abs(risks[2 * rows.indexOf(row) + 1] - shown.value) < 1e-9,
  );
  expect(shown.scoredBy).toContain('of the 2 models that held this case out');
  expect(shown.similar.map(({ name }) => part.rows.includes(Number(name.slice(1))))).toEqual([
    false,
    false,
    false,
    false,
  ]);
});

test('a case has one risk, whether it is suggested, predicted from a file or typed in', async () => {
  const { ask, run } = await study();
  const { modelId } = await ask('models/save', { ...run, name: 'Model' });
  const [header, ...lines] = syntheticCsv().split('\n');
  const file = chosenFile([header, ...lines.slice(100)].join('\n'));
  const { applicationId } = await ask('models/apply', { modelId, source: { file, options: {} } });
  const values = header.split(',').map((name, at) => [name, lines[100].split(',')[at]]);
  const [suggested, ...others] = [
    await ask('cases/ofRun', { ...run, row: 100 }),
    await ask('cases/predicted', { applicationId, row: 0 }),
    await ask('cases/entered', { modelId, values }),
  ].map(({ value, reasons, similar }) => ({ value, reasons, similar }));
  expect(others).toEqual([suggested, suggested]);
  expect(suggested.similar).toHaveLength(4);
});

test('a case that was locked away since gets no suggestion, and is shown as like no other', async () => {
  const { ask, call, run } = await study();
  await call('testSets/lock', { testWhere: 'site=north', testShare: 0 });
  await expect(ask('cases/ofRun', { ...run, row: 100 })).rejects.toThrow('locked test set');
  const { similar } = await ask('cases/ofRun', { ...run, row: 102 });
  expect(similar.map(({ name }) => Number(name.slice(1)) % 5 < 2)).toEqual([false, false, false, false]);
});
