import type { ExperimentRecord } from '@core/contract/experiments';
import { InputError, messageOf } from '@core/errors';
import { taskResult } from '@core/experiment/fitting/task-result';
import { studyTaskResult } from '@core/studies/tasks';
import type { Job } from '../../jobs/board';
import { loadTasks, storeResult, storeTask } from '../../store/experiment-results';
import { frozenSnapshot, loadSnapshot } from '../../store/experiment-snapshots';
import { experimentRecord, markRunning, markStopped } from '../../store/experiments';
import { explainStoreFault } from '../../store/workspace';
import type { Session } from '../session';
import { liveExperiments, taskStates, type TaskState } from './live';
import { runExperiment } from './run-experiment';
import { runStudy } from './run-study';

type Runner = Pick<Session, 'db' | 'pool' | 'jobs' | 'changed' | 'emit'>;

function compute(
  { db, pool }: Runner,
  record: ExperimentRecord,
  { signal, progress }: Job,
  tasks: TaskState[],
) {
  const dataset = loadSnapshot(db, record.id);
  const { picked, locked, cautions } = frozenSnapshot(db, record.id).provenance;
  const labelRecord = { picked, locked, cautions: [...cautions, ...record.outdated] };
  const onTask = (index: number, result: unknown) => storeTask(db, record.id, index, result);
  if (record.kind === 'study') {
    const finished = loadTasks(db, record.id, studyTaskResult);
    return runStudy(pool, dataset, record.spec, {
      signal,
      finished,
      onTask,
      record: labelRecord,
      onProgress: progress,
    });
  }
  const finished = loadTasks(db, record.id, taskResult);
  return runExperiment(pool, dataset, record.spec, {
    signal,
    finished,
    onTask,
    record: labelRecord,
    onPlan: (plan) => tasks.push(...taskStates(plan, record.spec.permutations, finished)),
    onProgress({ fraction, task, ofTask, step }) {
      if (step) tasks[task].search.push(step);
      tasks[task].fraction = ofTask;
      progress(fraction);
    },
  });
}

/**
 * Starts or resumes a stored experiment. The promise never rejects: it settles when the experiment
 * has ended, and how it ended is in its record.
 */
export function launchExperiment(session: Runner, experimentId: number): Promise<void> {
  const { db, jobs, changed, emit } = session;
  const record = experimentRecord(db, experimentId);
  const live = liveExperiments(db);
  if (live.has(experimentId)) throw new InputError('That experiment is already running.');
  if (record.status === 'done') throw new InputError('That experiment has already finished.');
  markRunning(db, experimentId);
  changed('experiments');

  const explain = (error: unknown) => messageOf(explainStoreFault(error, db));
  async function work(job: Job): Promise<void> {
    const tasks: TaskState[] = [];
    live.set(experimentId, { jobId: job.id, tasks });
    try {
      await storeResult(db, experimentId, await compute(session, record, job, tasks));
    } catch (error) {
      const stopped = jobs.closing ? 'interrupted' : 'cancelled';
      markStopped(
        db,
        experimentId,
        job.signal.aborted ? { status: stopped, error: null } : { status: 'failed', error: explain(error) },
      );
    } finally {
      live.delete(experimentId);
      changed('experiments');
    }
  }
  return jobs
    .run({ title: record.name, link: `/experiments/${experimentId}` }, work)
    .catch((error) => emit({ type: 'message', text: explain(error), failed: true }));
}
