import { rowsWhere, UNLABELLED } from '../data/dataset';
import { range } from '../numbers';
import { createRandom, shuffled } from '../random';

/** The one random order of all of a dataset's cases. It is fixed, so leaving and coming back cannot be used to draw again. */
export function fairOrder(rows: number): number[] {
  return shuffled(range(rows), createRandom(1, 'random queue'));
}

/**
 * The unbroken run of decided cases from the start of the fair order. However each came to be decided,
 * they are a random sample; a case that was passed over ends it, since it may have been a hard one.
 */
export function fairRun(order: readonly number[], isDecided: (row: number) => boolean): readonly number[] {
  const end = order.findIndex((row) => !isDecided(row));
  return end < 0 ? order : order.slice(0, end);
}

/** The labelled rows that are not in the fair sample, if none of the labels is known to be a random draw. */
export function outsideFairRun(labels: Int32Array): number[] {
  const fair = new Set(fairRun(fairOrder(labels.length), (row) => labels[row] !== UNLABELLED));
  return rowsWhere({ labels }, (label) => label >= 0).filter((row) => !fair.has(row));
}
