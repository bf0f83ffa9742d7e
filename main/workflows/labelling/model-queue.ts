import { UNLABELLED } from '@core/data/dataset';
import type { QueuedCase, QueueRequest } from '@core/labelling/queues';
import { indicesWhere } from '@core/numbers';
import type { WorkerPool } from '../../jobs/pool';

/** The cases that a model would have looked at next. Those that are not `isWaiting` have been before a reader already. */
export function queueByModel(
  pool: WorkerPool,
  { dataset, isWaiting = () => true, ...request }: QueueRequest & { isWaiting?(row: number): boolean },
  signal?: AbortSignal,
): Promise<QueuedCase[]> {
  const passed = indicesWhere(dataset.rows, (row) => dataset.labels[row] === UNLABELLED && !isWaiting(row));
  return pool.run('labelling/queue', { ...request, dataset, passed }, { signal, urgent: true });
}
