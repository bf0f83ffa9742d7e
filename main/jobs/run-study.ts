import type { Dataset } from '@core/data/dataset';
import { combineStudy, type StudyResult } from '@core/studies/result';
import type { StudySpec } from '@core/studies/spec';
import type { StudyTaskResult } from '@core/studies/tasks';
import type { WorkerPool } from './pool';

export interface StudyRunOptions {
  readonly signal?: AbortSignal;
  /** Results of an interrupted run of the same study, by task index. Those tasks are not run again. */
  readonly finished?: ReadonlyMap<number, StudyTaskResult>;
  readonly onTask?: (index: number, result: StudyTaskResult) => void;
  readonly onProgress?: (fraction: number) => void;
}

export async function runStudy(
  pool: WorkerPool,
  dataset: Dataset,
  study: StudySpec,
  { signal: cancelled, finished, onTask, onProgress }: StudyRunOptions = {},
): Promise<StudyResult> {
  const plan = await pool.run('studies/plan', { dataset, study }, { signal: cancelled });
  const over = new AbortController();
  const signal = AbortSignal.any(cancelled ? [cancelled, over.signal] : [over.signal]);
  const fractions = plan.tasks.map((_, index) => Number(finished?.has(index) ?? false));
  let done = fractions.filter(Boolean).length;
  const advance = (index: number, fraction: number) => {
    done += fraction - fractions[index];
    fractions[index] = fraction;
    onProgress?.(Math.min(1, done / fractions.length));
  };
  const results = plan.tasks.map(async (task, index) => {
    const stored = finished?.get(index);
    if (stored) return stored;
    const options = { signal, onProgress: (fraction: number) => advance(index, fraction) };
    const result = await pool.run('studies/task', { dataset, study, task }, options);
    onTask?.(index, result);
    advance(index, 1);
    return result;
  });
  // One failed task ends the rest.
  return combineStudy(study, plan, await Promise.all(results).finally(() => over.abort()));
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
