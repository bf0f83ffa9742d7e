import { countCodes, sum } from '../numbers';
import { predictedClass, type Scores } from './scores';

/** Rates inner out-of-fold scores from 0 to 1. It guides choices and is never reported as accuracy. */
export type Fitness = (truth: Int32Array, scores: Scores) => number;

function classMean(truth: Int32Array, classes: number, credit: (row: number) => number): number {
  const totals = new Array<number>(classes).fill(0);
  for (let row = 0; row < truth.length; row++) totals[truth[row]] += credit(row);
  const counts = countCodes(truth, classes);
  const present = counts.filter((count) => count > 0).length;
  return totals.reduce((all, total, label) => all + (total && total / counts[label]), 0) / present;
}

export const accuracy: Fitness = (truth, scores) =>
  truth.reduce((right, label, row) => right + Number(predictedClass(scores[row]) === label), 0) /
  truth.length;

export const balancedAccuracy: Fitness = (truth, scores) =>
  classMean(truth, scores[0].length, (row) => Number(predictedClass(scores[row]) === truth[row]));

/** As a share of the typical lead, so that a setting gains nothing by merely making its scores larger. */
const SOFTNESS = 0.25;

/** How far a class's score is ahead of the best of the others. */
export function lead(scores: readonly number[], truth: number): number {
  let rival = -Infinity;
  for (let label = 0; label < scores.length; label++)
    if (label !== truth) rival = Math.max(rival, scores[label]);
  return scores[truth] - rival;
}

/**
 * Balanced accuracy with part marks near the boundary. With few labels many settings make the same
 * count of errors, and this tells them apart.
 */
export const softBalancedAccuracy: Fitness = (truth, scores) => {
  const classes = scores[0].length;
  const leads = scores.map((row, i) => lead(row, truth[i]));
  const width = SOFTNESS * Math.sqrt(classMean(truth, classes, (row) => leads[row] ** 2)) || 1;
  return classMean(truth, classes, (row) => 1 / (1 + Math.exp(-leads[row] / width)));
};

/** The most that a balanced accuracy on these labels can vary by chance, as a variance: ¼ Σ (1 / cases) / classes². */
export function chanceVariance(truth: Int32Array, classes: number): number {
  const counts = countCodes(truth, classes).filter((count) => count > 0);
  return sum(counts.map((count) => 1 / count)) / (4 * counts.length ** 2);
}
