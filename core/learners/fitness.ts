import { countCodes } from '../numbers';
import { predictedClass, type Scores } from './learner';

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

const SOFTNESS = 0.25;

/**
 * Balanced accuracy with part marks near the boundary. With few labels many settings make the same
 * count of errors, and this tells them apart.
 */
export const softBalancedAccuracy: Fitness = (truth, scores) =>
  classMean(truth, scores[0].length, (row) => {
    let rival = -Infinity;
    scores[row].forEach((score, label) => label !== truth[row] && (rival = Math.max(rival, score)));
    const lead = (scores[row][truth[row]] - rival) / 2;
    return 1 / (1 + Math.exp(-lead / SOFTNESS));
  });
