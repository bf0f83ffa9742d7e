import { expect, test, vi } from 'vitest';
import { resolveSpec } from '@core/experiment/planning/spec';
import { resolveStudy } from '@core/studies/spec';
import { JobBoard } from '../../main/jobs/board';
import { listClasses } from '../../main/store/classes';
import { datasetRecord, replaceTable } from '../../main/store/datasets';
import { countTasks, loadStudyResult } from '../../main/store/experiment-results';
import {
  createExperiment,
  experimentRecord,
  frozenSnapshot,
  labelsHash,
  loadSnapshot,
} from '../../main/store/experiments';
import { appendStep } from '../../main/store/label-log';
import { createDataset } from '../../main/workflows/datasets/create';
import { openResult } from '../../main/workflows/experiments/history';
import { launchExperiment, liveState } from '../../main/workflows/experiments/launch';
import { runExperiment, runStudy } from '../../main/workflows/experiments/run';
import { takeSnapshot } from '../../main/workflows/experiments/snapshot';
import { poolInThisThread } from '../support/pool';
import { scratchWorkspace } from '../support/workspace';
import { blobs } from '../unit/methods/tables';

const dataset = blobs({ gap: 2 });
dataset.labels.fill(-1, 40);
const run = { kind: 'run', spec: resolveSpec({ folds: 3, repeats: 1, population: 6, generations: 3 }) };
const study = {
  kind: 'study',
  spec: resolveStudy('label-ratio', { repeats: 1, points: [0.5, 1], settings: { folds: 2 } }),
};

async function stored(design) {
  const db = await scratchWorkspace();
  const datasetId = await createDataset(db, 'Blobs', 'test', dataset);
  const id = createExperiment(db, takeSnapshot(db, datasetId, false), { ...design, name: 'First' });
  return { db, datasetId, id };
}

/** `stop` is called once two tasks are stored. `tasksRun` counts those that a worker finished. */
function runner(db, id, stop?) {
  const session = {
    db,
    pool: poolInThisThread(),
    jobs: new JobBoard(vi.fn()),
    changed: vi.fn(),
    emit: vi.fn(),
    tasksRun: 0,
  };
  const call = session.pool.run.bind(session.pool);
  session.pool.run = async (operation, ...rest) => {
    const output = await call(operation, ...rest);
    if (operation.endsWith('/task') && ++session.tasksRun === 2) stop?.(session, liveState(db, id).jobId);
    return output;
  };
  return session;
}

const STOPS = {
  cancelled: ({ jobs }, jobId) => jobs.cancel(jobId),
  interrupted: ({ jobs }) => jobs.close(),
  failed: ({ pool }) => pool.close(),
};

test.each(Object.entries(STOPS))(
  'a run that was %s keeps its tasks, and resumes to the same result',
  async (status, stop) => {
    const { db, id } = await stored(run);
    await launchExperiment(runner(db, id, stop), id);
    expect(experimentRecord(db, id).status).toBe(status);
    expect([countTasks(db, id), liveState(db, id)]).toEqual([2, null]);
    await expect(openResult({ db }, id)).rejects.toThrow('not a finished run');

    const second = runner(db, id);
    await launchExperiment(second, id);
    const whole = await runExperiment(poolInThisThread(), dataset, run.spec);
    expect(second.tasksRun).toBe(2);
    expect(await openResult({ db }, id)).toEqual(whole);
    expect(experimentRecord(db, id)).toMatchObject({
      status: 'done',
      error: null,
      headline: { auc: whole.crossValidation.metrics.auc.value },
    });
    expect(() => launchExperiment(second, id)).toThrow('already finished');
  },
);

test('a study resumes to the same result, and cannot be started twice at once', async () => {
  const { db, id } = await stored(study);
  const first = launchExperiment(runner(db, id, STOPS.cancelled), id);
  expect(() => launchExperiment(runner(db, id), id)).toThrow('already running');
  await first;
  const second = runner(db, id);
  await launchExperiment(second, id);
  expect(second.tasksRun).toBe(2);
  expect(loadStudyResult(db, id)).toEqual(await runStudy(poolInThisThread(), dataset, study.spec));
});

test('tasks that another version of the app finished are kept', async () => {
  const { db, id } = await stored(run);
  await launchExperiment(runner(db, id, STOPS.cancelled), id);
  db.exec("UPDATE experiment SET app_version = '0.0.1'");
  const second = runner(db, id);
  await launchExperiment(second, id);
  expect(second.tasksRun).toBe(2);
});

test('later changes to the labels, classes and values leave a snapshot as it was', async () => {
  const { db, datasetId, id } = await stored(run);
  const hashNow = () => labelsHash(takeSnapshot(db, datasetId, false));
  db.exec("UPDATE class SET name = name || ' renamed'");
  expect(hashNow()).toBe(experimentRecord(db, id).labelsHash);
  appendStep(db, datasetId, { kind: 'label' }, [{ row: 0, state: 'excluded' }]);
  expect(hashNow()).not.toBe(experimentRecord(db, id).labelsHash);
  await replaceTable(db, datasetRecord(db, datasetId), blobs({ seed: 2 }));
  expect(loadSnapshot(db, id)).toEqual(dataset);
});

test('an accepted suggestion is a label only on request, and then the experiment warns of it', async () => {
  const { db, datasetId } = await stored(run);
  const classId = listClasses(db, datasetId)[1].id;
  appendStep(db, datasetId, { kind: 'label' }, [{ row: 50, state: 'labelled', classId, accepted: 1 }]);
  const [without, counted] = [false, true].map((withAccepted) =>
    frozenSnapshot(
      db,
      createExperiment(db, takeSnapshot(db, datasetId, withAccepted), { ...run, name: 'Next' }),
    ),
  );
  expect([without.labels[50], counted.labels[50]]).toEqual([-1, 1]);
  expect(without.provenance.cautions).toEqual([]);
  expect(counted.provenance.cautions).toEqual([
    { code: 'model-aided-labels', text: expect.stringContaining('accepted suggestions') },
  ]);
});

test('a run whose failure cannot be stored either still shows it, and goes on once it can', async () => {
  const { db, id } = await stored(run);
  await launchExperiment(
    runner(db, id, () => db.pragma('query_only = 1')),
    id,
  );
  expect(db.prepare('SELECT status FROM experiment').pluck().get()).toBe('running');
  expect(experimentRecord(db, id)).toMatchObject({ status: 'failed', error: expect.any(String) });

  db.pragma('query_only = 0');
  await launchExperiment(runner(db, id), id);
  expect(experimentRecord(db, id)).toMatchObject({ status: 'done', error: null });
});
