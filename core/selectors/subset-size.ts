import { featureCount, type Problem } from '../data/problem';
import { chanceVariance, softBalancedAccuracy } from '../learners/fitness';
import type { SmoothAuc } from '../learners/smooth-auc';
import { usualTuning } from '../learners/svm/validator';
import type { KernelValidator } from '../learners/svm/validator';
import { argMax } from '../numbers';

/** With fewer labels than this, in equal classes, a ranking is too noisy to drop half the features. */
const ENOUGH_LABELS = 100;
const USUAL_MOST = 100;
/** The standard errors that a size must gain for each step from the usual one. Too few features hurt more. */
const PULL = { halving: 0.75, doubling: 0.5 };

/** The number of features to keep unless inner validation clearly favours another. */
export function usualSize(problem: Problem): number {
  const features = featureCount(problem);
  const worth = 1 / (4 * chanceVariance(problem.y, problem.classes));
  const kept = worth < ENOUGH_LABELS ? features : Math.floor(features / 2);
  return Math.max(1, Math.min(kept, USUAL_MOST));
}

/** From 1 to `largest`, rising: steps of √2 up to the usual size, and of 2 beyond it. */
export function candidateSizes(usual: number, largest: number): number[] {
  const sizes = new Set([1, largest]);
  for (let size = usual; size > 1; size /= Math.SQRT2) sizes.add(Math.round(size));
  for (let size = 2 * usual; 1.5 * size <= largest; size *= 2) sizes.add(size);
  return [...sizes].sort((a, b) => a - b);
}

const MOST_BY_DEFAULT = 200;
const MOST_PER_LABEL = 5;
/** The AUC that a halving of the features is worth, so that of two sizes that do alike the smaller wins. */
const SIZE_PENALTY = 0.002;

export const generousSize = (problem: Problem) => Math.min(featureCount(problem), MOST_BY_DEFAULT);

/** The most features that the labels can support. Any other size has to earn its place. */
export const supportedSize = (problem: Problem) =>
  Math.min(generousSize(problem), MOST_PER_LABEL * problem.y.length);

/** Of its gap to another. A handful of cases that all agree is no proof: allow for the gap that one more case could make. */
export const errorOfTrial = ({ auc }: { auc: SmoothAuc }, other: { auc: SmoothAuc }) =>
  Math.hypot(auc.errorOfGap(other.auc), 1 / auc.parts.length);

/** The trial with the best inner AUC, once each has paid `doubt` standard errors of its gap to the `usual` one. */
export function bestEvidenced<T extends { size: number; auc: SmoothAuc }>(
  trials: readonly T[],
  usual: T,
  doubt: number,
): T {
  const merits = trials.map((trial) => {
    const error = trial === usual ? 0 : errorOfTrial(trial, usual);
    return trial.auc.value - doubt * error - SIZE_PENALTY * Math.log2(trial.size);
  });
  return trials[argMax(merits)];
}

/** How many of a finished ranking's top features to keep. */
export function bestPrefixSize(validator: KernelValidator, order: readonly number[]): number {
  const { problem } = validator;
  const usual = usualSize(problem);
  const trials = candidateSizes(usual, order.length).map((size) => {
    const features = order.slice(0, size);
    const tuning = usualTuning(validator.params, validator.scaleGamma(features));
    return { size, fitness: softBalancedAccuracy(problem.y, validator.scores(features, tuning)) };
  });
  return bestTrial(trials, usual, problem).size;
}

/** Each size pays for its distance from the usual one. A tie goes to the smaller. */
export function bestTrial<Trial extends { size: number; fitness: number }>(
  trials: readonly Trial[],
  usual: number,
  problem: Problem,
): Trial {
  const top = Math.max(...trials.map(({ fitness }) => fitness));
  const error = Math.sqrt(4 * top * (1 - top) * chanceVariance(problem.y, problem.classes));

  const penalty = (size: number) => (size < usual ? -PULL.halving : PULL.doubling) * Math.log2(size / usual);
  return trials[argMax(trials.map(({ size, fitness }) => fitness - error * penalty(size)))];
}
