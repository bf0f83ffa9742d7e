import type { Dataset } from '@core/data/dataset';
import { taskCount, type Plan } from '@core/experiment/plan';
import type { ExperimentResult } from '@core/experiment/result';
import type { Spec } from '@core/experiment/spec';
import type { TaskProgress, TaskResult } from '@core/experiment/task-result';
import { mean, range } from '@core/numbers';
import type { WorkerPool } from './pool';

/** `fraction` is of the whole experiment; `task` is the index of the task that reported. */
export interface ExperimentProgress extends TaskProgress {
  readonly task: number;
}

export interface ExperimentOptions {
  readonly signal?: AbortSignal;
  /** By index, the tasks that an interrupted run has finished. They are not run again. */
  readonly finished?: readonly (TaskResult | undefined)[];
  onPlan?(plan: Plan): void;
  onTask?(index: number, result: TaskResult): void;
  onProgress?(progress: ExperimentProgress): void;
}

/** Runs an experiment's tasks on the pool. When one fails, the others are cancelled. */
export async function runExperiment(
  pool: WorkerPool,
  dataset: Dataset,
  spec: Spec,
  { signal: cancelled, finished = [], onPlan, onTask, onProgress }: ExperimentOptions = {},
): Promise<ExperimentResult> {
  const ended = new AbortController();
  const signal = AbortSignal.any(cancelled ? [cancelled, ended.signal] : [ended.signal]);
  const plan = await pool.run('experiments/plan', { dataset, spec }, { signal });
  onPlan?.(plan);
  const indices = range(taskCount(plan));
  const fractions = indices.map((index) => Number(Boolean(finished[index])));

  async function run(index: number): Promise<TaskResult> {
    const report = (progress: TaskProgress) => {
      fractions[index] = progress.fraction;
      onProgress?.({ ...progress, fraction: mean(fractions), task: index });
    };
    const input = { dataset, spec, plan, index };
    const result = await pool.run('experiments/task', input, { signal, onProgress: report });
    onTask?.(index, result);
    report({ fraction: 1 });
    return result;
  }

  try {
    const tasks = await Promise.all(indices.map((index) => finished[index] ?? run(index)));
    return await pool.run('experiments/combine', { dataset, spec, plan, tasks }, { signal });
  } finally {
    ended.abort();
  }
}
