import { expect, test, vi } from 'vitest';
import { resolveSpec } from '@core/experiment/planning/spec';
import { modelFileOf } from '@core/models/model-file';
import { resolveStudy } from '@core/studies/spec';
import { JobBoard } from '../../main/jobs/board';
import { deleteDataset } from '../../main/store/datasets';
import { createExperiment, editExperiment, markRunning, setHidden } from '../../main/store/experiments';
import { appendStep } from '../../main/store/label-log';
import { listModels, loadModel, modelInfo, renameModel, storeModel } from '../../main/store/models';
import { recover } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import {
  createRerun,
  deleteExperiments,
  listHistory,
  openResult,
  reproducibilityOf,
} from '../../main/workflows/experiments/history';
import { launchExperiment } from '../../main/workflows/experiments/launch';
import { takeSnapshot } from '../../main/workflows/experiments/snapshot';
import { poolInThisThread } from '../support/pool';
import { scratchWorkspace } from '../support/workspace';
import { blobs } from '../unit/methods/tables';

const settings = { selector: 'pearson', learner: 'svm', folds: 2 };
const run = { kind: 'run', spec: resolveSpec(settings) };
const study = { kind: 'study', spec: resolveStudy('label-ratio', { repeats: 1, points: [1], settings }) };

const launch = (db, id) =>
  launchExperiment(
    { db, pool: poolInThisThread(), jobs: new JobBoard(vi.fn()), changed: vi.fn(), emit: vi.fn() },
    id,
  );

async function finished(design = run) {
  const db = await scratchWorkspace();
  const datasetId = await createDataset(db, 'Blobs', 'test', blobs({ gap: 2 }));
  const id = createExperiment(db, takeSnapshot(db, datasetId, false), { ...design, name: 'First' });
  await launch(db, id);
  return { db, datasetId, id };
}

test.each([run, study])(
  'a $kind is repeated on its frozen labels, and a difference is found',
  async (design) => {
    const { db, datasetId, id } = await finished(design);
    expect(await reproducibilityOf({ db }, id)).toEqual({ labelsChanged: false, differences: null });
    appendStep(db, datasetId, { kind: 'label' }, [{ row: 0, state: 'excluded' }]);
    const again = createRerun(db, id);
    expect((await reproducibilityOf({ db }, again)).differences).toBeNull();
    await launch(db, again);
    expect(await reproducibilityOf({ db }, again)).toEqual({ labelsChanged: true, differences: [] });

    db.prepare(
      'UPDATE experiment_result SET result = json_set(result, \'$.retiredSettings[#]\', json(\'["a", "b"]\')) WHERE experiment_id = ?',
    ).run(id);
    expect((await reproducibilityOf({ db }, again)).differences).toEqual(['retiredSettings']);
    deleteExperiments(db, [id]);
    expect((await reproducibilityOf({ db }, again)).differences).toBeNull();
  },
);

test('an edit keeps the other fields, and a deletion can be undone until the workspace is next opened', async () => {
  const { db, id } = await finished();
  editExperiment(db, { experimentId: id, note: "'; DROP TABLE experiment" });
  editExperiment(db, { experimentId: id, starred: true });
  const again = createRerun(db, id);
  markRunning(db, again);
  expect(() => deleteExperiments(db, [id, again])).toThrow('No. 2 is still running');

  deleteExperiments(db, [id]);
  expect(listHistory(db).map(({ name }) => name)).toEqual(['Re-run of First']);
  setHidden(db, [id], false);
  expect(listHistory(db)[1]).toMatchObject({
    name: 'First',
    note: "'; DROP TABLE experiment",
    starred: true,
  });
  deleteExperiments(db, [id]);
  recover(db);
  setHidden(db, [id], false);
  expect(listHistory(db)).toHaveLength(1);
});

test('a saved model outlives its run but not its dataset, and an imported one outlives both', async () => {
  const { db, datasetId, id } = await finished();
  const file = modelFileOf(await openResult({ db }, id), 'Saved');
  const [saved, imported] = [storeModel(db, file, { id, datasetId }), storeModel(db, file)];
  renameModel(db, saved, 'Renamed');
  expect(modelInfo(db, saved)).toMatchObject({ experimentId: id, datasetName: 'Blobs' });
  deleteExperiments(db, [id]);
  expect(modelInfo(db, saved).experimentId).toBeNull();
  recover(db);
  expect(loadModel(db, saved)).toEqual({ ...file, name: 'Renamed' });
  await deleteDataset(db, datasetId);
  expect(listModels(db).map((model) => model.id)).toEqual([imported]);
});
