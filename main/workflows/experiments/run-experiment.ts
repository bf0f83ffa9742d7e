import type { Dataset } from '@core/data/dataset';
import type { TaskProgress, TaskResult } from '@core/experiment/fitting/task-result';
import type { LabelRecord } from '@core/experiment/planning/label-record';
import type { Plan } from '@core/experiment/planning/plan';
import type { Spec } from '@core/experiment/planning/spec';
import type { ExperimentResult } from '@core/experiment/results/result';
import type { WorkerPool } from '../../jobs/pool';
import { runTasks, type TaskOptions } from '../../jobs/run-tasks';

/** `fraction` is of the whole experiment; `task` is the index of the task that reported, and `ofTask` is its own fraction. */
export interface ExperimentProgress extends TaskProgress {
  readonly task: number;
  readonly ofTask: number;
}

export interface ExperimentOptions extends TaskOptions<TaskResult> {
  readonly record?: LabelRecord;
  onPlan?(plan: Plan): void;
  onProgress?(progress: ExperimentProgress): void;
}

/** Runs an experiment's tasks on the pool. When one fails, the others are cancelled. */
export async function runExperiment(
  pool: WorkerPool,
  dataset: Dataset,
  spec: Spec,
  options: ExperimentOptions = {},
): Promise<ExperimentResult> {
  const { signal, record, onPlan, onProgress } = options;
  const plan = await pool.run('experiments/plan', { dataset, spec, record }, { signal });
  onPlan?.(plan);
  const tasks = await runTasks<TaskResult>(
    plan.splits.length + spec.permutations,
    options,
    (index, signal, overall) => {
      const report = (progress: TaskProgress) =>
        onProgress?.({
          ...progress,
          fraction: overall(progress.fraction),
          task: index,
          ofTask: progress.fraction,
        });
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
