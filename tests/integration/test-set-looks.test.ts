import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { comparisonBlocks } from '@core/report/documents/comparison';
import { toText } from '@core/report/writers/text';
import { isFinished } from '../../main/store/experiments';
import { recover } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { scratchFile } from '../support/cli';
import { datasetOfText, QUICK, syntheticCsv } from '../support/experiment';
import { chosenFile, readingWorkspace } from '../support/reading';

const TABLE = syntheticCsv({ unlabelled: 0 });
const [HEADER, ...LINES] = TABLE.trim().split('\n');
const NORTH = [HEADER, ...LINES.filter((line) => line.includes('north'))];

async function study() {
  const workspace = await readingWorkspace('Reader A');
  const { db, call, saveAny } = workspace;
  await createDataset(db, 'Study', 'test', await datasetOfText(TABLE));
  return {
    ...workspace,
    lock: (testWhere = 'site=north') => call('testSets/lock', { testWhere, testShare: 0 }),
    async run(settings = {}) {
      const request = { withAccepted: false, settings: { ...QUICK, ...settings } };
      const { experimentId } = await call('experiments/start', request);
      await vi.waitUntil(() => isFinished(db, experimentId), 60_000);
      return { experimentId };
    },
    report: async (run) =>
      new TextDecoder().decode(await saveAny('reports/save', { ...run, format: 'html' })),
  };
}

test('a report says how the test set was chosen, and which look it was', async () => {
  const { db, ask, call, lock, run, report } = await study();
  await lock();
  const [first, second] = [await run(), await run()];
  await ask('history/delete', { experimentIds: [first.experimentId] });
  recover(db);
  await run();
  expect(await report(second)).toMatch(/\(locked, where site=north\).*look 2 at the test set, of 3 so far/);

  await call('datasets/correct', { correction: { kind: 'name', column: 'site', name: 'centre' } });
  expect(await report(await run())).toContain('a column that has since been changed');
});

test('a report does not name the patient by whom a test set was locked', async () => {
  const { lock, run, report } = await study();
  await lock('id=c17');
  const text = await report(await run());
  expect(text).toContain('locked, where id=');
  expect(text).not.toContain('c17');
});

test('scoring its cases from a file is a look, and scoring others is not', async () => {
  const { ask, call, lock, run } = await study();
  await lock();
  const { modelId } = await ask('models/save', { ...(await run()), name: 'Model' });
  async function looksAfter(lines) {
    const source = { file: chosenFile(lines.join('\n')), options: {} };
    const { cautions } = await ask('models/apply', { modelId, source, mapping: { newPatients: true } });
    const { timesScored } = await call('testSets/get');
    expect(cautions.some(({ code }) => code === 'test-set-seen')).toBe(timesScored > 1);
    return timesScored;
  }
  expect(await looksAfter([syntheticCsv({ seed: 2 })])).toBe(1);
  expect(await looksAfter(NORTH)).toBe(2);
  expect(await looksAfter(NORTH.slice(0, 11).map((line) => line.replace(/^\w+,/, '')))).toBe(3);
  expect(await looksAfter([TABLE])).toBe(4);
});

test('a run that was deleted has still used the cases that are locked later', async () => {
  const { db, ask, call, lock, run } = await study();
  await ask('history/delete', { experimentIds: [(await run()).experimentId] });
  recover(db);
  await lock();
  expect((await call('testSets/get')).cautions[0].text).toContain('1 experiment had used its cases');
});

test('the history, a model and Compare lead with the test set’s figure', async () => {
  const { ask, lock, run } = await study();
  const untested = await run();
  await lock();
  const runs = [await run({ features: 1 }), await run({ features: 3 })];
  const aucs = [];
  for (const one of runs) aucs.push((await ask('experiments/result', one)).test.metrics.auc.value);
  expect((await ask('history/list')).map(({ headline }) => headline)).toMatchObject([
    { onTest: true, auc: aucs[1] },
    { onTest: true, auc: aucs[0] },
    { onTest: false },
  ]);
  const model = await ask('models/get', await ask('models/save', { ...runs[0], name: 'Model' }));
  expect(model.test).toMatchObject({ cases: 48, metrics: { auc: { value: aucs[0] } } });

  const experimentIds = [...runs, untested].map(({ experimentId }) => experimentId);
  const compared = await ask('history/compare', { experimentIds });
  expect(compared[1].pairs[0].aucGain.value).toBeCloseTo(aucs[1] - aucs[0], 10);
  expect(compared[2].pairs[0]).toMatchObject({ onTest: false, aucGain: null });
  const text = toText(comparisonBlocks(compared.map((one) => ({ ...one, title: `No. ${one.id}` }))));
  expect(text.join('\n')).toMatch(/On the test set.*Cross-validated/s);
});

test('so do the runs and models that an earlier release stored', async () => {
  // The release's own workspace has no run with a test set, so one is given a test set's figures.
  const path = scratchFile('old.consilium', readFileSync('tests/fixtures/released/2/workspace.consilium'));
  const old = new Database(path);
  const id = old.prepare('SELECT max(experiment_id) FROM model').pluck().get();
  old
    .prepare(
      `UPDATE experiment_result SET result = json_set(result, '$.test',
         json_object('cases', 40, 'metrics', json_set(result -> '$.metrics', '$.auc.value', 0.725))) WHERE experiment_id = ?`,
    )
    .run(id);
  old.close();
  const { ask } = await readingWorkspace('Reader A', path);
  expect((await ask('history/list')).filter(({ headline }) => headline?.onTest)).toMatchObject([
    { id, headline: { auc: 0.725 } },
  ]);
  expect((await ask('models/list')).filter(({ test }) => test)).toMatchObject([
    { experimentId: id, test: { cases: 40, metrics: { auc: { value: 0.725 } } } },
  ]);
});
