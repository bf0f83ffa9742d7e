import type { Dataset } from '@core/data/dataset';
import type { LabelRecord } from '@core/experiment/planning/label-record';
import type { StudyResult } from '@core/studies/result';
import type { StudySpec } from '@core/studies/spec';
import type { StudyTaskResult } from '@core/studies/tasks';
import type { WorkerPool } from '../../jobs/pool';
import { runTasks, type TaskOptions } from '../../jobs/run-tasks';

export interface StudyRunOptions extends TaskOptions<StudyTaskResult> {
  readonly record?: LabelRecord;
  onProgress?(fraction: number): void;
}

export async function runStudy(
  pool: WorkerPool,
  dataset: Dataset,
  study: StudySpec,
  options: StudyRunOptions = {},
): Promise<StudyResult> {
  const plan = await pool.run(
    'studies/plan',
    { dataset, study, record: options.record },
    { signal: options.signal },
  );
  const results = await runTasks(
    plan.tasks.length,
    options,
    (index, signal, overall) => {
      const onProgress = (fraction: number) => options.onProgress?.(overall(fraction));
      return pool.run(
        'studies/task',
        { dataset, study, outcome: plan.outcome, task: plan.tasks[index] },
        { signal, onProgress },
      );
    },
    (_, fraction) => options.onProgress?.(fraction),
  );
  return pool.run('studies/combine', [study, plan, results], { signal: options.signal });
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
