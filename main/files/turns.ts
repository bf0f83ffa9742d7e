// Long work on the window's thread goes in slices, so that requests are answered in between.
import { setImmediate } from 'node:timers/promises';

export const SLICE_MILLISECONDS = 15;

let last = Promise.resolve();

/** Each caller gets a turn of the event loop to itself, so the slices of several jobs never add up to one wait. */
export const nextTurn = () => (last = last.then(() => setImmediate()));

/** Work that yields wherever it may be paused. */
export type Pausable<Result> = Generator<undefined, Result, undefined>;

export function atOnce<Result>(work: Pausable<Result>): Result {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

export async function paced<Result>(work: Pausable<Result>): Promise<Result> {
  for (let start = performance.now(); ;) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - start < SLICE_MILLISECONDS) continue;
    await nextTurn();
    start = performance.now();
  }
}

/** Does `work` on each item. The making of a generator's items is sliced too. */
export function inTurns<Item>(items: Iterable<Item>, work: (item: Item) => unknown): Promise<void> {
  function* each(): Pausable<void> {
    for (const item of items) {
      work(item);
      yield;
    }
  }
  return paced(each());
}
