import type { Dataset } from '@core/data/dataset';
import type { FittedSplit, TaskProgress, TaskResult } from '@core/experiment/fitting/task-result';
import type { LabelRecord } from '@core/experiment/planning/label-record';
import type { Plan } from '@core/experiment/planning/plan';
import type { Spec } from '@core/experiment/planning/spec';
import { provisionalResults, type Provisional } from '@core/experiment/results/provisional';
import type { ExperimentResult } from '@core/experiment/results/result';
import { mean, range } from '@core/numbers';
import type { StudyResult } from '@core/studies/result';
import type { StudySpec } from '@core/studies/spec';
import type { StudyTaskResult } from '@core/studies/tasks';
import { nextTurn } from '../../files/turns';
import type { WorkerPool } from '../../jobs/pool';

export interface TaskOptions<Result> {
  readonly record?: LabelRecord;
  readonly signal?: AbortSignal;
  /** By index, the tasks that an interrupted run has finished. They are not run again. */
  readonly finished?: readonly (Result | undefined)[];
  /** The tasks that go before the others. */
  readonly first?: readonly number[];
  onTask?(index: number, result: Result): unknown;
}

/**
 * Runs a job's tasks side by side; when one fails, the others are cancelled. `overall` takes how much
 * of one task is done, and returns how much of the job is.
 */
export async function runTasks<Result>(
  count: number,
  { signal: cancelled, finished = [], first = [], onTask }: TaskOptions<Result>,
  run: (index: number, signal: AbortSignal, overall: (fraction: number) => number) => Promise<Result>,
  onDone: (index: number, overall: number) => void,
): Promise<Result[]> {
  const ended = new AbortController();
  const signal = AbortSignal.any(cancelled ? [cancelled, ended.signal] : [ended.signal]);
  const fractions = range(count).map((index) => Number(Boolean(finished[index])));

  async function start(index: number): Promise<Result> {
    const overall = (fraction: number) => {
      fractions[index] = fraction;
      return mean(fractions);
    };
    const result = await run(index, signal, overall);
    await onTask?.(index, result);
    onDone(index, overall(1));
    return result;
  }

  try {
    const results: (Result | Promise<Result>)[] = [];
    for (const index of [...first, ...range(count)]) results[index] ??= finished[index] ?? start(index);
    return await Promise.all(results);
  } finally {
    ended.abort();
  }
}

/** `fraction` is of the whole experiment; `task` is the index of the task that reported, and `ofTask` is its own fraction. */
export interface ExperimentProgress extends TaskProgress {
  readonly task: number;
  readonly ofTask: number;
}

export interface ExperimentOptions extends TaskOptions<TaskResult> {
  onPlan?(plan: Plan): void;
  onProgress?(progress: ExperimentProgress): void;
  /** Each time that the first repeat or the final model has more to say. */
  onProvisional?(provisional: Provisional): void;
}

/** Runs an experiment's tasks on the pool. When one fails, the others are cancelled. */
export async function runExperiment(
  pool: WorkerPool,
  dataset: Dataset,
  spec: Spec,
  options: ExperimentOptions = {},
): Promise<ExperimentResult> {
  const { signal, record, onPlan, onProgress, onProvisional } = options;
  pool.expect(spec.folds + 1);
  const plan = await pool.run('experiments/plan', { dataset, spec, record }, { signal });
  onPlan?.(plan);
  const add = provisionalResults(plan);
  function provisional(index: number, split: FittedSplit): void {
    const news = add(index, split);
    if (news) onProvisional?.(news);
  }
  for (const [index, task] of options.finished?.entries() ?? []) {
    if (task?.kind === 'split') provisional(index, task);
    await nextTurn();
  }
  const tasks = await runTasks<TaskResult>(
    plan.splits.length + spec.permutations,
    { ...options, first: [0, plan.splits.length - 1] },
    (index, signal, overall) => {
      const report = ({ fitted, ...progress }: TaskProgress) => {
        if (fitted) provisional(index, fitted);
        onProgress?.({
          ...progress,
          fraction: overall(progress.fraction),
          task: index,
          ofTask: progress.fraction,
        });
      };
      const permutation = index - plan.splits.length;
      const call = { signal, onProgress: report };
      return permutation < 0
        ? pool.run(
            'experiments/task',
            { dataset, spec, outcome: plan.outcome, split: plan.splits[index] },
            call,
          )
        : pool.run('experiments/permutation', { dataset, spec, plan, index: permutation }, call);
    },
    (task, fraction) => onProgress?.({ fraction, task, ofTask: 1 }),
  );
  return pool.run('experiments/combine', { dataset, spec, plan, tasks }, { signal });
}

export interface StudyRunOptions extends TaskOptions<StudyTaskResult> {
  onProgress?(fraction: number): void;
}

export async function runStudy(
  pool: WorkerPool,
  dataset: Dataset,
  study: StudySpec,
  options: StudyRunOptions = {},
): Promise<StudyResult> {
  const { signal, record } = options;
  const plan = await pool.run('studies/plan', { dataset, study, record }, { signal });
  const results = await runTasks(
    plan.tasks.length,
    options,
    (index, signal, overall) => {
      const onProgress = (fraction: number) => options.onProgress?.(overall(fraction));
      const input = { dataset, study, outcome: plan.outcome, task: plan.tasks[index] };
      return pool.run('studies/task', input, { signal, onProgress });
    },
    (_, fraction) => options.onProgress?.(fraction),
  );
  return pool.run('studies/combine', [study, plan, results], { signal });
}

/** The number of runs, and a rough time on this pool from a probe of a few seconds. */
export async function estimateStudy(
  pool: WorkerPool,
  dataset: Dataset,
  study: StudySpec,
  signal?: AbortSignal,
): Promise<{ runs: number; seconds: number }> {
  const { runs, tasks, seconds } = await pool.run(
    'studies/probe',
    { dataset, study },
    { signal, urgent: true },
  );
  return { runs, seconds: (seconds * Math.ceil(tasks / pool.size)) / tasks };
}
