// The advice rule of Masood and Al-Jumaily (2015), section 2.2.
import { z } from 'zod';
import { kernelDistance } from '../../kernels/kernel-matrix';
import { range } from '../../numbers';
import { margin, predictedClass } from '../scores';
import type { OneVsRest } from './one-vs-rest';

/** `radius` is the neighbourhood length NL. */
const adviser = z.object({ row: z.int().min(0), label: z.int().min(0), radius: z.number().positive() });
export type Adviser = z.infer<typeof adviser>;

/** Advice that applies when a new case is scored. */
export const predictionAdvice = z.object({ advisers: z.array(adviser), threshold: z.number().positive() });
export type PredictionAdvice = z.infer<typeof predictionAdvice>;

export interface Advice {
  readonly adviser: Adviser;
  /** The advice weight AW. */
  readonly weight: number;
}

/**
 * The really labelled cases that the SVM gets wrong (eq. 5), each reaching as far as the nearest
 * correctly classified training case of another class (eq. 6).
 */
export function findAdvisers(
  svm: Pick<OneVsRest, 'kernel' | 'classes' | 'predict'>,
  realLabels: Int32Array,
  trainingLabels: Int32Array,
): Adviser[] {
  const correct = new Int32Array(trainingLabels.length).fill(-1);
  const wrong: number[][] = range(svm.classes).map(() => []);
  for (let row = 0; row < trainingLabels.length; row++) {
    const label = trainingLabels[row];
    if (svm.predict(row) === label) correct[row] = label;
    else if (realLabels[row] >= 0) wrong[label].push(row);
  }
  return wrong.flatMap((rows, label) => {
    if (rows.length === 0) return [];
    const radii = Array.from(svm.kernel.nearestRivals(rows, correct, label), kernelDistance);
    return radii.flatMap((radius, i) =>
      radius > 0 && radius < Infinity ? { row: rows[i], label, radius } : [],
    );
  });
}

/** Eq. 8 over the advisers that cover a case, given its kernel row. Null if none does. */
export function weighAdvice(advisers: readonly Adviser[], kernelRow: ArrayLike<number>): Advice | null {
  let [distances, radii, smallestRatio] = [0, 0, Infinity];
  let closest: Adviser | undefined;
  for (const adviser of advisers) {
    const distance = kernelDistance(kernelRow[adviser.row]);
    if (distance > adviser.radius) continue;
    distances += distance;
    radii += adviser.radius;
    if (distance / adviser.radius < smallestRatio) {
      smallestRatio = distance / adviser.radius;
      closest = adviser;
    }
  }
  return closest ? { adviser: closest, weight: 1 - distances / radii } : null;
}

/** The advice that overturns the SVM's label for a case, if any does. */
export function overridingAdvice(
  scores: readonly number[],
  advisers: readonly Adviser[],
  kernelRow: () => ArrayLike<number>,
  threshold: number,
): Advice | null {
  const confidence = margin(scores) / threshold;
  if (confidence >= 1 || advisers.length === 0) return null;
  const advice = weighAdvice(advisers, kernelRow());
  if (!advice || advice.weight < confidence) return null;
  return advice.adviser.label === predictedClass(scores) ? null : advice;
}

const SMALLEST_MARGIN = 1e-6;

/** Scores that agree with overriding advice: its class leads by a margin of AW × Th. */
export function advisedScores(
  scores: readonly number[],
  { adviser, weight }: Advice,
  threshold: number,
): number[] {
  const lead = Math.max(weight * threshold, SMALLEST_MARGIN);
  if (scores.length === 2) return adviser.label === 1 ? [-lead, lead] : [lead, -lead];
  return scores.with(adviser.label, Math.max(...scores) + 2 * lead);
}
