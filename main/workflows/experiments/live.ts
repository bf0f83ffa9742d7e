import type { Database } from 'better-sqlite3';
import type { LiveState } from '@core/contract/experiments';
import type { TaskResult } from '@core/experiment/fitting/task-result';
import type { Plan } from '@core/experiment/planning/plan';
import { groupBy } from '@core/group-by';
import { mean, range } from '@core/numbers';
import type { SearchStep } from '@core/selectors/selector';

const MOST_STEPS_SHOWN = 300;

export interface TaskState {
  readonly name: string;
  /** The progress bar that it counts towards. */
  readonly part: string;
  readonly isFold: boolean;
  fraction: number;
  readonly search: SearchStep[];
}

type Running = Map<number, { jobId: number; tasks: TaskState[] }>;
const running = new WeakMap<Database, Running>();

/** By id, the experiments that are under way. */
export function liveExperiments(db: Database): Running {
  const live = running.get(db) ?? new Map();
  running.set(db, live);
  return live;
}

export function taskStates(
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
    parts: [...groupBy(live.tasks, ({ part }) => part)].map(([name, tasks]) => ({
      name,
      fraction: mean(tasks.map(({ fraction }) => fraction)),
    })),
    folds: { finished: folds.filter(({ fraction }) => fraction === 1).length, all: folds.length },
    search: followed ? { name: followed.name, steps: thinned(followed.search) } : null,
  };
}
