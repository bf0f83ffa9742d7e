import { EXCLUDED, UNLABELLED } from '@core/data/dataset';
import type { QueuedCase, QueueRequest } from '@core/labelling/queues';
import type { WorkerPool } from '../../jobs/pool';

/** The cases that a model would have looked at next. Those that are not `isWaiting` have been before a reader already. */
export function queueByModel(
  pool: WorkerPool,
  { dataset, isWaiting = () => true, ...request }: QueueRequest & { isWaiting?(row: number): boolean },
  signal?: AbortSignal,
): Promise<QueuedCase[]> {
  const labels = dataset.labels.map((label, row) =>
    label === UNLABELLED && !isWaiting(row) ? EXCLUDED : label,
  );
  const input = { ...request, dataset: { ...dataset, labels } };
  return pool.run('labelling/queue', input, { signal, urgent: true });
}
