import { z } from 'zod';
import { EXCLUDED, UNLABELLED } from '../data/dataset';
import { trainingCases } from '../data/training-cases';
import { scoreRows, type ScoredRows } from '../evaluation/predictions';
import { trainingPart } from '../experiment/planning/outcome';
import { experimentView } from '../experiment/planning/predictors';
import { defaultQueue } from '../labelling/queues';
import { countCodes, range } from '../numbers';
import { createRandom, randomIndex, shuffled } from '../random';
import { runFold, type StudyFold, type StudyKind } from './study-kind';

const NAMES = { informative: 'Informative queue', random: 'Random order', all: 'All labels' };
/** The simulated reader labels this many cases, or a tenth as many as so far if that is more, before the queue is refreshed. */
const BATCH = 5;

/** Takes `known` from `had` labels to `wanted`. The queue sees no label but those. */
function labelFromQueue(
  at: StudyFold,
  known: Int32Array,
  had: number,
  wanted: number,
  seed: number,
  order: readonly number[],
): void {
  const { outcome } = at;
  const dataset = experimentView(at.dataset, at.spec);
  for (let count = had; count < wanted;) {
    const batch = Math.min(wanted - count, Math.max(BATCH, Math.floor(count / 10)));
    const visible = trainingCases(
      { ...dataset, classes: outcome.classes, labels: known },
      at.split.test,
      outcome.units,
    );
    for (const { row } of defaultQueue(visible, batch, seed, order)) known[row] = outcome.truth[row];
    count += batch;
  }
}

/** Trains with only the labels in `known`; the fold's other training cases go on as unlabelled ones. */
function testWith(at: StudyFold, known: Int32Array): ScoredRows {
  const { outcome, split } = at;
  const counts = countCodes(known, outcome.classes.length);
  // A reader who has met only one class can only guess it.
  if (counts.filter((count) => count > 0).length < 2)
    return scoreRows(
      split.test,
      Array.from(split.test, () => counts),
      counts.length,
    );
  const truth = outcome.truth.slice();
  for (const row of split.training) if (known[row] === UNLABELLED) truth[row] = UNLABELLED;
  return runFold({ ...at, outcome: { ...outcome, truth } });
}

export const labelBudget: StudyKind = {
  title: 'Accuracy by number of labels',
  help: 'Replays the labelling from scratch, in the informative queue’s order and in random order. Shows how many labels are enough.',
  xTitle: 'Number of labels',
  measure: 'accuracy',
  series: Object.values(NAMES).map((name) => ({ name })),
  repeats: 10,
  // A few labels, above all ones chosen for being hard, are too few to tune on.
  defaults: { folds: 5, selector: 'none', learner: 'svm', cost: 2, gamma: 'scale' },
  varies: ['labelledFraction'],
  point: z.int().min(2),
  limit: ({ labelled }) => labelled,
  defaultPoints: (limit) => [
    ...new Set([10, 20, 30, 40, 50, 60, 80, 100, 150].map((count) => Math.min(count, limit))),
  ],
  cumulative: true,
  *run(base, points) {
    const at = { ...base, spec: { ...base.spec, labelledFraction: 1 } };
    const { outcome, split, fold } = at;
    const random = createRandom(split.seed, 'label budget', fold);
    const order = shuffled(trainingPart(outcome, split, 1).labelled, random);
    const seed = randomIndex(random, 2 ** 31);
    const queued = new Int32Array(outcome.truth.length).fill(EXCLUDED);
    for (const row of order) queued[row] = UNLABELLED;
    const drawn = queued.slice();
    const all = runFold(at);
    for (const [i, x] of points.entries()) {
      labelFromQueue(at, queued, points[i - 1] ?? 0, x, seed, order);
      yield { series: NAMES.informative, x, ...testWith(at, queued) };
      for (const place of range(x)) drawn[order[place]] = outcome.truth[order[place]];
      yield { series: NAMES.random, x, ...testWith(at, drawn) };
      yield { series: NAMES.all, x, ...all };
    }
  },
};
