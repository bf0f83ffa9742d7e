import { z } from 'zod';
import { rowsWhere, UNLABELLED } from '../data/dataset';
import { foldsOfGroups } from '../data/folds';
import { groupCodes } from '../data/identity';
import { unlabelledRows } from '../data/problem';
import { takeRows } from '../data/table';
import type { TrainingCases } from '../data/training-cases';
import { InputError } from '../errors';
import type { ExperimentResult } from '../experiment/results/result';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { margin } from '../learners/scores';
import { argMax, descendingOrder, mean, range } from '../numbers';
import { createRandom } from '../random';
import { fairOrder } from '../resampling/fair-sample';
import { trainQueueModel, type QueueModel } from './queue-model';
import { typicalRows } from './typical';

/** Picks are made among this many of the least certain cases. */
const SHORTLIST = 2000;
/** How much of a margin it costs a case to be just like an earlier pick. */
const REPETITION_COST = 0.5;
const TORN_MARGIN = 0.5;

const typicalQueue = (...request: Parameters<typeof typicalRows>): QueuedCase[] =>
  typicalRows(...request).map((row) => ({
    row,
    reason: 'It is typical of cases that have few or no labels so far.',
  }));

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

/** Unlabelled cases, uncertain and varied, but for the `passed` ones. Until two classes have labels, typical ones. */
export function informativeQueue(
  dataset: TrainingCases,
  count: number,
  seed: number,
  passed: readonly number[] = [],
): QueuedCase[] {
  const labelled = rowsWhere(dataset, (label) => label >= 0);
  if (labelled.every((row) => dataset.labels[row] === dataset.labels[labelled[0]]))
    return typicalQueue(dataset, count, seed, passed);
  const seen = new Set(passed);
  const waiting = rowsWhere(dataset, (label) => label === UNLABELLED).filter((row) => !seen.has(row));
  if (waiting.length === 0) return [];
  const model = trainQueueModel(dataset, labelled, waiting, createRandom(seed, 'informative'));
  const { problem, gamma } = model;
  const scores = model.score?.(problem.x) ?? [];
  const margins = scores.map(margin);
  const shortlist = unlabelledRows(problem)
    .sort((a, b) => margins[a] - margins[b])
    .slice(0, SHORTLIST);
  const kernel = new KernelMatrix(takeRows(problem.x, shortlist), { gamma });
  /** Each case's likeness to the nearest earlier pick, and infinite for a pick itself. */
  const repetition = new Float64Array(shortlist.length);
  return range(Math.min(count, shortlist.length)).map(() => {
    const pick = argMax(shortlist.map((row, i) => -margins[row] - REPETITION_COST * repetition[i]));
    kernel.row(pick).forEach((likeness, i) => (repetition[i] = Math.max(repetition[i], likeness)));
    repetition[pick] = Infinity;
    return {
      row: problem.sourceRows[shortlist[pick]],
      reason: doubtReason(dataset, model, scores[shortlist[pick]]),
    };
  });
}

const FOLDS = 5;
/** Small tables are split several times, as their models depend more on the split. */
const REPEATS = 3;
const MOST_REPEATED_ROWS = 3000;
/** A label that leads by less than this is listed too, after those that are contradicted. */
const WEAK_LEAD = 0.5;

/** By row, how far each model's score for the given label leads its score for the best other class. */
function outOfFoldSupport(dataset: TrainingCases, seed: number) {
  const { labels, classes } = dataset;
  const labelled = rowsWhere(dataset, (label) => label >= 0);
  const groups = groupCodes(dataset);
  const supportByRow = new Map<number, { lead: number; rival: number }[]>();
  for (const repeat of range(labelled.length > MOST_REPEATED_ROWS ? 1 : REPEATS)) {
    const random = createRandom(seed, 'suspect', repeat);
    const foldOf = foldsOfGroups(labels, groups, classes.length, FOLDS, random);
    for (const fold of range(FOLDS)) {
      const training = labelled.filter((row) => foldOf.get(groups[row]) !== fold);
      if (training.every((row) => labels[row] === labels[training[0]])) continue;
      const model = trainQueueModel(dataset, training, [], random);
      // A model that never saw a class has nothing to say about its labels.
      const heldOut = labelled.filter(
        (row) => foldOf.get(groups[row]) === fold && model.classes.includes(labels[row]),
      );
      model.score?.(model.encode(heldOut)).forEach((scores, i) => {
        const row = heldOut[i];
        const own = model.classes.indexOf(labels[row]);
        const rival = argMax(scores.with(own, -Infinity));
        const support = { lead: (scores[own] - scores[rival]) / 2, rival: model.classes[rival] };
        supportByRow.set(row, [...(supportByRow.get(row) ?? []), support]);
      });
    }
  }
  return supportByRow;
}

function reasonFor(given: string, rival: string, lead: number): string {
  const opening = `Labelled "${given}", but models that did not see this case`;
  if (lead >= 0) return `${opening} only just prefer that to "${rival}".`;
  return `${opening} ${lead < -WEAK_LEAD ? 'clearly say' : 'lean towards'} "${rival}".`;
}

/** Labelled cases that out-of-fold models contradict, or barely support; the most doubtful first. */
export function suspectQueue(dataset: TrainingCases, count: number, seed: number): QueuedCase[] {
  const supportByRow = outOfFoldSupport(dataset, seed);
  if (supportByRow.size === 0) {
    throw new InputError(
      'There are too few labels to check them against each other. Label a few more cases of two classes, from different patients or slides.',
    );
  }
  const { classes, labels } = dataset;
  return [...supportByRow]
    .map(([row, found]) => ({
      row,
      lead: mean(found.map(({ lead }) => lead)),
      rival: found[argMax(found.map(({ lead }) => -lead))].rival,
    }))
    .filter(({ lead }) => lead < WEAK_LEAD)
    .sort((a, b) => a.lead - b.lead || a.row - b.row)
    .slice(0, count)
    .map(({ row, lead, rival }) => ({ row, reason: reasonFor(classes[labels[row]], classes[rival], lead) }));
}

/** The cases whose class advice changed while any of a run's models was trained, the strongest advice first. */
export function overruledQueue(
  { final, folds, classes }: Pick<ExperimentResult, 'final' | 'folds' | 'classes'>,
  runName: string,
): QueuedCase[] {
  const overrides = [final, ...folds]
    .flatMap(({ advice, graph }) => [
      ...advice
        .flatMap(({ overridden }) => overridden)
        .map((one) => ({ ...one, source: 'a similar labelled case' })),
      ...(graph?.overridden ?? []).map((one) => ({ ...one, source: 'the cases most like it' })),
    ])
    .sort((a, b) => b.weight - a.weight);
  const cases = overrides.map(({ row, from, to, source }) => ({
    row,
    // Classes are named in their own order, so that the reason does not give the model's answer away.
    reason: `In "${runName}", advice from ${source} overruled the SVM: they differed between "${classes[Math.min(from, to)]}" and "${classes[Math.max(from, to)]}".`,
  }));
  return [...new Map(cases.map((queued) => [queued.row, queued])).values()];
}

/** `reason` says in plain words why the case is in its queue. */
export interface QueuedCase {
  readonly row: number;
  readonly reason: string;
}

/** Of every three labels, this many come from the fair order. Picking more by doubt does harm on noisy tables. */
const FAIR_IN_THREE = 2;
export const FAIR_REASON = 'It was drawn at random, for the fair sample that results are scored on.';

/** A new dataset opens with this many typical cases for each class but the first. Two classes gain little from more. */
const OPENING = { perClass: 6, most: 60 };

/** Typical cases while the labels are few; then the informative ones, with the next of the fair `order` mixed in. */
export function defaultQueue(
  dataset: TrainingCases,
  count: number,
  seed: number,
  order: readonly number[] = fairOrder(dataset.rows),
  passed: readonly number[] = [],
): QueuedCase[] {
  const given = rowsWhere(dataset, (label) => label >= 0).length;
  const opening = Math.min(OPENING.most, OPENING.perClass * Math.max(1, dataset.classes.length - 1));
  const typical =
    given < opening ? typicalQueue(dataset, Math.min(count, opening - given), seed, passed) : [];
  if (typical.length === count) return typical;
  const informative = informativeQueue(dataset, count, seed, passed);
  const seen = new Set(passed);
  const fair = order
    .filter((row) => dataset.labels[row] === UNLABELLED && !seen.has(row))
    .slice(0, count)
    .map((row) => ({ row, reason: FAIR_REASON }));
  const queue = new Map(typical.map((queued) => [queued.row, queued]));
  const nextOf = (cases: readonly QueuedCase[]) => cases.find(({ row }) => !queue.has(row));
  for (const place of range(fair.length).slice(typical.length)) {
    // The place counts from the first label, so that the mix is the same however often the queue is refreshed.
    const next = ((given + place) % 3 >= FAIR_IN_THREE && nextOf(informative)) || nextOf(fair);
    if (next) queue.set(next.row, next);
  }
  return [...queue.values()];
}

export const modelQueue = z.enum(['informative', 'typical', 'suspect']);
export type ModelQueue = z.infer<typeof modelQueue>;

export interface QueueRequest {
  readonly dataset: TrainingCases;
  readonly queue: ModelQueue;
  readonly count: number;
  readonly seed: number;
  /** The dataset's fair order. */
  readonly order?: readonly number[];
  /** The unlabelled cases that have been before a reader already. */
  readonly passed?: readonly number[];
}

/** Up to `count` cases, the most urgent first. Excluded cases are never among them. */
export function buildQueue({ dataset, queue, count, seed, order, passed }: QueueRequest): QueuedCase[] {
  if (queue === 'suspect') return suspectQueue(dataset, count, seed);
  return queue === 'typical'
    ? typicalQueue(dataset, count, seed, passed)
    : defaultQueue(dataset, count, seed, order, passed);
}
