import { z } from 'zod';
import { rowsWhere, UNLABELLED } from '../data/dataset';
import type { TrainingCases } from '../data/training-cases';
import { range } from '../numbers';
import { fairOrder } from '../resampling/fair-sample';
import { informativeQueue } from './informative';
import { suspectQueue } from './suspect';

/** `reason` says in plain words why the case is in its queue. */
export interface QueuedCase {
  readonly row: number;
  readonly reason: string;
}

/** Of every three labels, this many come from the fair order. Picking more by doubt does harm on noisy tables. */
const FAIR_IN_THREE = 2;
export const FAIR_REASON = 'It was drawn at random, for the fair sample that results are scored on.';

/** The informative cases, with the next ones of the fair `order` mixed in. */
export function defaultQueue(
  dataset: TrainingCases,
  count: number,
  seed: number,
  order: readonly number[] = fairOrder(dataset.rows),
): QueuedCase[] {
  const { labels } = dataset;
  const informative = informativeQueue(dataset, count, seed);
  const fair = order
    .filter((row) => labels[row] === UNLABELLED)
    .slice(0, count)
    .map((row) => ({ row, reason: FAIR_REASON }));
  const given = rowsWhere(dataset, (label) => label >= 0).length;
  const queue = new Map<number, QueuedCase>();
  const nextOf = (cases: readonly QueuedCase[]) => cases.find(({ row }) => !queue.has(row));
  for (const place of range(fair.length)) {
    // The place counts from the first label, so that the mix is the same however often the queue is refreshed.
    const next = ((given + place) % 3 >= FAIR_IN_THREE && nextOf(informative)) || nextOf(fair);
    if (next) queue.set(next.row, next);
  }
  return [...queue.values()];
}

export const modelQueue = z.enum(['informative', 'suspect']);
export type ModelQueue = z.infer<typeof modelQueue>;

export interface QueueRequest {
  readonly dataset: TrainingCases;
  readonly queue: ModelQueue;
  readonly count: number;
  readonly seed: number;
  /** The dataset's fair order. */
  readonly order?: readonly number[];
}

/** Up to `count` cases, the most urgent first. Excluded cases are never among them. */
export function buildQueue({ dataset, queue, count, seed, order }: QueueRequest): QueuedCase[] {
  return queue === 'suspect' ? suspectQueue(dataset, count, seed) : defaultQueue(dataset, count, seed, order);
}
