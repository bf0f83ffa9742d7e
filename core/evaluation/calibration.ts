import { Matrix, solve } from 'ml-matrix';
import { z } from 'zod';
import type { InnerScores } from '../learners/learner';
import { predictedClass, softmax, type Scores } from '../learners/scores';
import { clamp, countCodes, dot, range, sum } from '../numbers';
import { brierScore, eventShare, weightedMeanOf, type BinaryCase } from './curves';
import { estimate, type Estimate } from './intervals';
import { clustered } from './measures';

/** Two classes must have this many labelled training cases, or there are margins and no risks. */
export const FEWEST_TO_CALIBRATE = 10;
/** Risk must rise with the score, if only just. */
const FLATTEST = 1e-3;
const MOST_STEPS = 50;

/**
 * Risks are the softmax of slope × score + the class's intercept. The slope is the predicted class's: only
 * a model of the first release has slopes that differ, and it has no intercepts.
 */
export const calibration = z.object({
  slopes: z.array(z.number().positive()).min(2),
  intercepts: z.array(z.number()).optional(),
});
export type Calibration = z.infer<typeof calibration>;

export function probabilitiesOf({ slopes, intercepts }: Calibration, scores: readonly number[]): number[] {
  const slope = slopes[predictedClass(scores)];
  return softmax(scores.map((score, label) => slope * score + (intercepts?.[label] ?? 0)));
}

/** Of two classes, the risk of `label` at which a case is first called that. */
export function decisionRisk(fitted: Calibration | null, label: number | null): number | null {
  return fitted?.slopes.length === 2 && label !== null ? probabilitiesOf(fitted, [0, 0])[label] : null;
}

/**
 * The slope and intercepts with the least log loss, by damped Newton steps. `targets` parts each case's weight among the
 * classes. Given a `fixedSlope`, only the intercepts are fitted. The first class's is 0.
 */
function fitSlopeAndIntercepts(
  scores: Scores,
  targets: readonly number[][],
  fixedSlope?: number,
  weights?: readonly number[],
) {
  const classes = targets[0].length;
  const risks = new Float64Array(classes);
  /** Leaves a case's `risks`, and returns its log loss. The slope takes the place of the first class's intercept. */
  function lossOf(point: readonly number[], own: readonly number[], target: readonly number[]): number {
    let top = -Infinity;
    for (let c = 0; c < classes; c++)
      top = Math.max(top, (risks[c] = point[0] * own[c] + (c > 0 ? point[c] : 0)));
    let total = 0;
    let weight = 0;
    let loss = 0;
    for (let c = 0; c < classes; c++) {
      loss += target[c] * (top - risks[c]);
      weight += target[c];
      total += risks[c] = Math.exp(risks[c] - top);
    }
    for (let c = 0; c < classes; c++) risks[c] /= total;
    return loss + weight * Math.log(total);
  }
  const lossAt = (point: readonly number[]) =>
    scores.reduce((loss, own, i) => loss + lossOf(point, own, targets[i]), 0);
  let point = range(classes).map((c) => (c === 0 ? (fixedSlope ?? 0) : 0));
  let loss = lossAt(point);
  for (let round = 0; round < MOST_STEPS; round++) {
    const gradient = new Array<number>(classes).fill(0);
    const hessian = Matrix.eye(classes, classes, 1e-9).to2DArray();
    scores.forEach((own, i) => {
      lossOf(point, own, targets[i]);
      const weight = weights?.[i] ?? 1;
      let centre = 0;
      for (let c = 0; c < classes; c++) centre += risks[c] * own[c];
      for (let c = 0; c < classes; c++) {
        const offset = fixedSlope === undefined ? own[c] - centre : 0;
        gradient[0] -= targets[i][c] * offset;
        hessian[0][0] += weight * risks[c] * offset ** 2;
        if (c === 0) continue;
        gradient[c] += weight * risks[c] - targets[i][c];
        hessian[0][c] = hessian[c][0] += weight * risks[c] * offset;
        for (let d = 1; d < classes; d++) hessian[c][d] += weight * risks[c] * (Number(c === d) - risks[d]);
      }
    });
    const step = solve(new Matrix(hessian), Matrix.columnVector(gradient)).to1DArray();
    const before = loss;
    for (let length = 1; length > 1e-9 && loss === before; length /= 2) {
      const trial = point.map((value, c) => value - length * step[c]);
      loss = Math.min(before, lossAt(trial) || Infinity);
      if (loss < before) point = trial;
    }
    if (before - loss < 1e-11 * scores.length) break;
  }
  return { slope: point[0], intercepts: point.with(0, 0), loss };
}

/** Platt scaling, with its log loss. His soft targets keep the slope finite when no case is wrong. */
export function plattFit({ truth, scores, weights }: InnerScores, classes: number) {
  const counts = countCodes(truth, classes);
  const targets = truth.map((label, at) => {
    const doubt = 1 / (counts[label] + 2);
    return range(classes).map(
      (c) => (weights?.[at] ?? 1) * (c === label ? 1 - doubt : doubt / (classes - 1)),
    );
  });
  const free = fitSlopeAndIntercepts(scores, targets, undefined, weights);
  return free.slope >= FLATTEST ? free : fitSlopeAndIntercepts(scores, targets, FLATTEST, weights);
}

/**
 * On inner out-of-fold scores. The weights that the learner gave the classes play no part, so the risks are those of a
 * population like the training cases. Null when the labels are too few.
 */
export function fitCalibration(inner: InnerScores, classes: number): Calibration | null {
  if (countCodes(inner.truth, classes).filter((count) => count >= FEWEST_TO_CALIBRATE).length < 2)
    return null;
  const { slope, intercepts } = plattFit(inner, classes);
  return { slopes: new Array<number>(classes).fill(slope), intercepts };
}

/** The highest score that `target` of new positive cases should reach: the k-th best of n keeps k / (n + 1). */
export function thresholdFor(
  { truth, scores, weights }: InnerScores,
  positive: number,
  target: number,
): number {
  const own = scores
    .flatMap((row, at) =>
      truth[at] === positive ? { score: row[positive], weight: weights?.[at] ?? 1 } : [],
    )
    .sort((a, b) => b.score - a.score);
  const total = sum(own.map(({ weight }) => weight));
  // The allowance keeps a product such as 0.55 × 100 from rounding up to 56.
  let wanted = target * (total + total / own.length) - 1e-9;
  return (own.find(({ weight }) => (wanted -= weight) <= 0) ?? own.at(-1))?.score ?? 0;
}

/** How well held-out risks matched what happened (Van Calster et al. 2019). */
export const riskCheck = z.object({
  /** The share of cases with the outcome, and their mean risk. */
  observed: z.number(),
  expected: z.number(),
  /** Of a logistic regression of the outcome on the risk's log odds. 1 is ideal, and less is too sure. Null if no case overlaps. */
  slope: z.number().nullable(),
  /** With that slope held at 1. 0 is ideal, and less is too high. */
  intercept: z.number(),
  brier: z.number(),
  /** The Brier score of giving every case the observed share. */
  brierOfPrevalence: z.number(),
  /** An earlier release gave none. */
  intervals: z.object({ slope: estimate.nullable(), intercept: estimate, brier: estimate }).optional(),
});
export type RiskCheck = z.infer<typeof riskCheck>;

const LEAST_RISK = 1e-12;

/** Null unless both outcomes occur. The intervals reach `critical` sandwich errors each way, in which a unit's cases count together. */
export function checkRisks(
  cases: readonly (BinaryCase & { unit: number })[],
  critical: number,
): RiskCheck | null {
  const [without, having] = [false, true].map((side) =>
    Float64Array.from(cases.flatMap(({ isEvent, risk }) => (isEvent === side ? risk : []))).sort(),
  );
  if (without.length === 0 || having.length === 0) return null;
  const logOdds = cases
    .map(({ risk }) => clamp(risk, LEAST_RISK, 1 - LEAST_RISK))
    .map((p) => Math.log(p / (1 - p)));
  const targets = cases.map(({ isEvent, weight }) => (isEvent ? [0, weight] : [weight, 0]));
  const weights = targets.map(sum);
  function around(value: number, parts: readonly number[], information: number): Estimate {
    const reach = (critical * Math.sqrt(clustered(parts, (at) => cases[at].unit).variance)) / information;
    return { value, low: value - reach, high: value + reach };
  }
  function refitted(figure: 'slope' | 'intercept'): Estimate {
    const scores = logOdds.map((own) => [0, own]);
    const { slope, intercepts } = fitSlopeAndIntercepts(
      scores,
      targets,
      figure === 'slope' ? undefined : 1,
      weights,
    );
    const risks = logOdds.map((own) => 1 / (1 + Math.exp(-slope * own - intercepts[1])));
    const spreads = risks.map((risk, at) => weights[at] * risk * (1 - risk));
    const centre = dot(spreads, logOdds) / sum(spreads);
    const levers = logOdds.map((own) => (figure === 'slope' ? own - centre : 1));
    return around(
      figure === 'slope' ? slope : intercepts[1],
      levers.map((lever, at) => lever * (targets[at][1] - weights[at] * risks[at])),
      Math.max(LEAST_RISK, sum(levers.map((lever, at) => spreads[at] * lever ** 2))),
    );
  }
  const overlap = having[0] < without[without.length - 1] && without[0] < having[having.length - 1];
  const [observed, brier] = [eventShare(cases), brierScore(cases)];
  const errors = cases.map(({ risk, isEvent, weight }) => weight * ((risk - Number(isEvent)) ** 2 - brier));
  const ofBrier = around(brier, errors, sum(weights));
  const intervals = {
    slope: overlap ? refitted('slope') : null,
    intercept: refitted('intercept'),
    brier: { ...ofBrier, low: Math.max(0, ofBrier.low), high: Math.min(1, ofBrier.high) },
  };
  return {
    observed,
    expected: weightedMeanOf(cases, ({ risk }) => risk),
    slope: intervals.slope?.value ?? null,
    intercept: intervals.intercept.value,
    brier,
    brierOfPrevalence: observed * (1 - observed),
    intervals,
  };
}
