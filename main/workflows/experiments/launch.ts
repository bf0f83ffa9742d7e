import type { Database } from 'better-sqlite3';
import type { ExperimentRecord, LiveState } from '@core/contract/experiments';
import { InputError, messageOf } from '@core/errors';
import { taskResult, type TaskResult } from '@core/experiment/fitting/task-result';
import type { Plan } from '@core/experiment/planning/plan';
import { groupBy } from '@core/group-by';
import { mean, range } from '@core/numbers';
import type { SearchStep } from '@core/selectors/selector';
import { studyTaskResult } from '@core/studies/tasks';
import type { Job } from '../../jobs/board';
import { loadTasks, storeResult, storeTask } from '../../store/experiment-results';
import {
  experimentRecord,
  frozenSnapshot,
  loadSnapshot,
  markRunning,
  markStopped,
} from '../../store/experiments';
import { explainStoreFault } from '../../store/workspace';
import type { Session } from '../session';
import { runExperiment, runStudy } from './run';

const MOST_STEPS_SHOWN = 300;

interface TaskState {
  readonly name: string;
  /** The progress bar that it counts towards. */
  readonly part: string;
  readonly isFold: boolean;
  fraction: number;
  readonly search: SearchStep[];
}

interface Underway {
  readonly jobId: number;
  tasks: TaskState[];
  provisional: LiveState['provisional'];
}
type Running = Map<number, Underway>;
const running = new WeakMap<Database, Running>();

/** By id, the experiments that are under way. */
function liveExperiments(db: Database): Running {
  const live = running.get(db) ?? new Map();
  running.set(db, live);
  return live;
}

function taskStates(
  plan: Plan,
  permutations: number,
  finished: readonly (TaskResult | undefined)[],
): TaskState[] {
  const ofSplits = plan.splits.map(({ kind, repeat, name }, index) => {
    if (kind === 'final') return { name: 'Final model', part: 'Final model', isFold: false };
    if (kind === 'site') return { name: `Without ${name}`, part: 'Sites', isFold: false };
    const fold = `Fold ${(index % plan.folds) + 1}`;
    return { name: fold, part: plan.repeats > 1 ? `Repeat ${repeat + 1}` : fold, isFold: true };
  });
  const shuffles = range(permutations).map(() => ({
    name: 'Shuffled labels',
    part: 'Shuffles',
    isFold: false,
  }));
  return [...ofSplits, ...shuffles].map((task, index) => {
    const result = finished[index];
    return {
      ...task,
      fraction: result ? 1 : 0,
      search: result?.kind === 'split' ? result.training.search : [],
    };
  });
}

export function liveState(db: Database, experimentId: number): LiveState | null {
  const live = liveExperiments(db).get(experimentId);
  if (!live) return null;
  const folds = live.tasks.filter(({ isFold }) => isFold);
  const searched = live.tasks.filter(({ search }) => search.length > 1);
  const followed = searched.find(({ fraction }) => fraction < 1) ?? searched.at(-1);
  const thinned = (steps: SearchStep[]) =>
    steps.filter((_, index) => index % Math.ceil(steps.length / MOST_STEPS_SHOWN) === 0);
  return {
    jobId: live.jobId,
    provisional: live.provisional,
    parts: [...groupBy(live.tasks, ({ part }) => part)].map(([name, tasks]) => ({
      name,
      fraction: mean(tasks.map(({ fraction }) => fraction)),
    })),
    folds: { finished: folds.filter(({ fraction }) => fraction === 1).length, all: folds.length },
    search: followed ? { name: followed.name, steps: thinned(followed.search) } : null,
  };
}

type Runner = Pick<Session, 'db' | 'pool' | 'jobs' | 'changed' | 'emit'>;

function compute({ db, pool }: Runner, record: ExperimentRecord, { signal, progress }: Job, live: Underway) {
  const dataset = loadSnapshot(db, record.id);
  const { picked, locked, cautions } = frozenSnapshot(db, record.id).provenance;
  const options = {
    signal,
    record: { picked, locked, cautions: [...cautions, ...record.outdated] },
    onTask: (index: number, result: unknown) => storeTask(db, record.id, index, result),
  };
  if (record.kind === 'study') {
    const finished = loadTasks(db, record.id, studyTaskResult);
    return runStudy(pool, dataset, record.spec, { ...options, finished, onProgress: progress });
  }
  const finished = loadTasks(db, record.id, taskResult);
  return runExperiment(pool, dataset, record.spec, {
    ...options,
    finished,
    onPlan: (plan) => (live.tasks = taskStates(plan, record.spec.permutations, finished)),
    onProvisional: (provisional) => (live.provisional = provisional),
    onProgress({ fraction, task, ofTask, step }) {
      if (step) live.tasks[task].search.push(step);
      live.tasks[task].fraction = ofTask;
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
    const underway: Underway = { jobId: job.id, tasks: [], provisional: null };
    live.set(experimentId, underway);
    try {
      await storeResult(db, experimentId, await compute(session, record, job, underway));
    } catch (error) {
      const stopped = jobs.closing ? 'interrupted' : 'cancelled';
      if (job.signal.aborted) markStopped(db, experimentId, { status: stopped, error: null });
      else markStopped(db, experimentId, { status: 'failed', error: explain(error) });
    } finally {
      live.delete(experimentId);
      changed('experiments');
    }
  }
  return jobs
    .run({ title: record.name, link: `/experiments/${experimentId}` }, work)
    .catch((error) => emit({ type: 'message', text: explain(error), failed: true }));
}
