import { rowsWhere, UNLABELLED } from '../data/dataset';
import { unlabelledRows } from '../data/problem';
import { takeRows } from '../data/table';
import type { TrainingCases } from '../data/training-cases';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { margin } from '../learners/scores';
import { argMax, descendingOrder, mean, range } from '../numbers';
import { createRandom } from '../random';
import { trainQueueModel, type QueueModel } from './queue-model';
import type { QueuedCase } from './queues';

/** The shortlist is this many random cases, which stand for the whole table, and as many of the least certain. */
const SHORTLIST = 1000;
/** How much of a margin it costs a case to be just like an earlier pick. */
const REPETITION_COST = 0.5;
const TORN_MARGIN = 0.5;

/** How like each shortlisted case the whole table is, the labelled cases are, and the queue so far is. */
class Likeness {
  private readonly kernel: KernelMatrix;
  private readonly toTable: number[];
  private readonly toKnown: Float64Array;
  private known = 0;
  readonly toQueue: Float64Array;

  constructor(
    { problem, gamma }: QueueModel,
    private readonly shortlist: readonly number[],
  ) {
    const labelled = range(problem.y.length);
    this.kernel = new KernelMatrix(takeRows(problem.x, [...shortlist, ...labelled]), { gamma });
    const standIns = Math.min(SHORTLIST, shortlist.length);
    this.toTable = shortlist.map((_, i) => mean(this.kernel.row(i).subarray(0, standIns)));
    this.toKnown = new Float64Array(shortlist.length);
    this.toQueue = new Float64Array(shortlist.length);
    for (const row of labelled) this.know(shortlist.length + row);
  }

  /** Kernel herding (Chen, Welling and Smola 2010): high where cases are many and labels are few. */
  neglect(i: number): number {
    return this.toTable[i] - this.toKnown[i] / (this.known + 1);
  }

  enqueue(pick: number): void {
    const row = this.know(pick);
    for (let i = 0; i < this.shortlist.length; i++) this.toQueue[i] = Math.max(this.toQueue[i], row[i]);
  }

  private know(index: number): Float32Array {
    const row = this.kernel.row(index);
    for (let i = 0; i < this.shortlist.length; i++) this.toKnown[i] += row[i];
    this.known++;
    return row;
  }
}

function doubtReason(dataset: TrainingCases, model: QueueModel, scores: readonly number[]): string {
  const [first, second] = descendingOrder(scores)
    .slice(0, 2)
    .map((label) => model.classes[label])
    .sort((a, b) => a - b)
    .map((label) => `"${dataset.classes[label]}"`);
  // Classes are named in their own order, so that the reason does not give the model's answer away.
  return margin(scores) < TORN_MARGIN
    ? `The model cannot tell whether this is ${first} or ${second}.`
    : 'Of the cases left, this is among the least certain and the least like those before it in the queue.';
}

/** Unlabelled cases, uncertain and varied. It holds at most 2,000. */
export function informativeQueue(dataset: TrainingCases, count: number, seed: number): QueuedCase[] {
  const waiting = rowsWhere(dataset, (label) => label === UNLABELLED);
  if (waiting.length === 0) return [];
  const labelled = rowsWhere(dataset, (label) => label >= 0);
  const model = trainQueueModel(dataset, labelled, waiting, createRandom(seed, 'informative'));
  const scores = model.score?.(model.problem.x);
  const margins = scores?.map(margin);
  const sampled = unlabelledRows(model.problem);
  const others = sampled.slice(SHORTLIST);
  if (margins) others.sort((a, b) => margins[a] - margins[b]);
  const shortlist = [...sampled.slice(0, SHORTLIST), ...others.slice(0, SHORTLIST)];

  const likeness = new Likeness(model, shortlist);
  const taken = new Set<number>();
  return range(Math.min(count, shortlist.length)).map((place) => {
    // The 4th, 9th, 16th label and so on explore, in case the model is sure and wrong or a class is still unseen.
    const explores = !margins || Number.isInteger(Math.sqrt(labelled.length + place + 1));
    const worth = (row: number, i: number) =>
      explores ? likeness.neglect(i) : -margins[row] - REPETITION_COST * likeness.toQueue[i];
    const pick = argMax(shortlist.map((row, i) => (taken.has(i) ? -Infinity : worth(row, i))));
    taken.add(pick);
    likeness.enqueue(pick);
    const reason =
      scores && !explores
        ? doubtReason(dataset, model, scores[shortlist[pick]])
        : 'It is typical of cases that have few or no labels so far.';
    return { row: model.problem.sourceRows[shortlist[pick]], reason };
  });
}
