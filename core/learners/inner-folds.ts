import { UNLABELLED } from '../data/dataset';
import { foldsOfGroups, groupsPerClass, stratifiedSample } from '../data/folds';
import { featureCount, unlabelledRows, withFeatures, withRows, type Problem } from '../data/problem';
import { takeRows, type Table } from '../data/table';
import type { TrainingContext } from '../method';
import { clamp, range } from '../numbers';
import { createRandom, shuffled } from '../random';
import type { InnerScores, Tuning } from './learner';
import type { Scores } from './scores';

const MOST_FOLDS = 5;
const MOST_LABELLED = 3000;

/** The rows that one fit may use. A row in neither list is held out. */
export interface TrainingRows {
  /** For every row, its real label if the fit trains on it, and otherwise a negative number. */
  readonly labels: Int32Array;
  /** In a seeded order. */
  readonly unlabelled: readonly number[];
}

function innerFolds(problem: Problem, seed: number) {
  const { y, groups, classes } = problem;
  const random = createRandom(seed, 'inner folds');
  // One very rare class should not leave the others with half their cases to train on.
  const [, secondWidest] = groupsPerClass(y, groups, classes).sort((a, b) => b - a);
  const count = clamp(secondWidest, 2, MOST_FOLDS);
  const foldOf = foldsOfGroups(y, groups, classes, count, random);
  const unlabelled = shuffled(unlabelledRows(problem), random);
  return range(count).map((fold) => {
    const trains = (row: number) => foldOf.get(groups[row]) !== fold;
    const training = range(y.length).filter(trains);
    const labels = new Int32Array(problem.x.rows).fill(UNLABELLED);
    for (const row of training) labels[row] = y[row];
    const heldOut = range(y.length).filter((row) => !trains(row));
    return { labels, training, heldOut, unlabelled: unlabelled.filter(trains) };
  });
}
export type InnerFold = ReturnType<typeof innerFolds>[number];

/** Stratified, grouped cross-validation inside one training part. */
export interface InnerSplits {
  /** The rows that take part. Its `y` is the truth for every list of scores. */
  readonly problem: Problem;
  readonly folds: readonly InnerFold[];
}

/** The labelled rows that inner validation scores, in its order. */
export const innerRows = ({ y }: Problem, seed: number) =>
  stratifiedSample(range(y.length), y, Math.min(1, MOST_LABELLED / y.length), createRandom(seed, 'sample'));

/** With one seed and the same labelled rows, every learner and candidate gets the same folds. */
export function innerSplits(
  whole: Problem,
  withUnlabelled: boolean,
  { seed, note }: TrainingContext,
): InnerSplits {
  if (whole.y.length > MOST_LABELLED)
    note(`Inner validation used a sample of about ${MOST_LABELLED} labelled cases.`);
  const labelled = innerRows(whole, seed);
  const unlabelled = withUnlabelled ? unlabelledRows(whole) : [];
  const keepsAll = labelled.length + unlabelled.length === whole.x.rows;
  const problem = keepsAll ? whole : withRows(whole, labelled, unlabelled);
  return { problem, folds: innerFolds(problem, seed) };
}

/** What each fold ranks features on. Labels that all come from one group leave it nothing, and then any ranking does. */
export const rankedRows = ({ folds }: InnerSplits) =>
  folds.map(({ training, heldOut }) => (training.length > 0 ? training : heldOut));

export const trainingParts = (splits: InnerSplits) =>
  rankedRows(splits).map((rows) => withRows(splits.problem, rows));

/** The labelled rows' scores, each from the fold that holds it out. */
export function outOfFoldScores(
  { problem, folds }: InnerSplits,
  fitAndScore: (training: Problem, heldOut: Table, fold: number) => Scores,
): Scores {
  const scores: Scores = new Array(problem.y.length);
  folds.forEach(({ training, unlabelled, heldOut }, fold) => {
    // Labels that all come from one group leave nothing to train on.
    const found =
      training.length > 0
        ? fitAndScore(withRows(problem, training, unlabelled), takeRows(problem.x, heldOut), fold)
        : heldOut.map(() => new Array<number>(problem.classes).fill(0));
    heldOut.forEach((row, i) => (scores[row] = found[i]));
  });
  return scores;
}

/** Scores subsets of a problem's features by inner cross-validation, on folds that every candidate shares. */
export interface Validator extends InnerSplits {
  /** How many genes a search may add to tune the learner's settings. */
  readonly tuningGenes: number;
  /** Each gene is in [0, 1]. */
  decodeTuning(genes: Float64Array, features: readonly number[]): Tuning | null;
  /** The out-of-fold scores of the labelled rows. */
  scores(features: readonly number[], tuning: Tuning | null): Scores;
}

/** For a learner that has nothing for a search to tune, and no faster way than to fit each fold afresh. */
export function refittingValidator(
  { problem, folds }: InnerSplits,
  fitAndScore: (training: Problem, heldOut: Table, fold: number) => Scores,
): Validator {
  return {
    problem,
    folds,
    tuningGenes: 0,
    decodeTuning: () => null,
    scores: (features) => outOfFoldScores({ problem: withFeatures(problem, features), folds }, fitAndScore),
  };
}

/** On all of the validator's features. */
export function validate(validator: Validator, tuning: Tuning | null): InnerScores {
  const { problem } = validator;
  return { truth: [...problem.y], scores: validator.scores(range(featureCount(problem)), tuning) };
}
