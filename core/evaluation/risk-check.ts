import { z } from 'zod';
import { clamp, sum } from '../numbers';
import { fitSlopeAndIntercepts } from './calibration';
import { brierScore, eventShare, weightedMeanOf, type BinaryCase } from './curves';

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
});
export type RiskCheck = z.infer<typeof riskCheck>;

const LEAST_RISK = 1e-12;

/** Null unless both outcomes occur. */
export function checkRisks(cases: readonly BinaryCase[]): RiskCheck | null {
  const [without, having] = [false, true].map((side) =>
    Float64Array.from(cases.flatMap(({ isEvent, risk }) => (isEvent === side ? risk : []))).sort(),
  );
  if (without.length === 0 || having.length === 0) return null;
  const scores = cases
    .map(({ risk }) => clamp(risk, LEAST_RISK, 1 - LEAST_RISK))
    .map((p) => [0, Math.log(p / (1 - p))]);
  const targets = cases.map(({ isEvent, weight }) => (isEvent ? [0, weight] : [weight, 0]));
  const fit = (slope?: number) => fitSlopeAndIntercepts(scores, targets, slope, targets.map(sum));
  const overlap = having[0] < without[without.length - 1] && without[0] < having[having.length - 1];
  const observed = eventShare(cases);
  return {
    observed,
    expected: weightedMeanOf(cases, ({ risk }) => risk),
    slope: overlap ? fit().slope : null,
    intercept: fit(1).intercepts[1],
    brier: brierScore(cases),
    brierOfPrevalence: observed * (1 - observed),
  };
}
