import { z } from 'zod';
import { groupBy } from '../group-by';
import { range, sum } from '../numbers';
import { wilson } from './intervals';

const MOST_POINTS = 400;
const [MOST_BINS, CASES_PER_BIN] = [10, 10];

const point = z.object({ x: z.number(), y: z.number() });
export type CurvePoint = z.infer<typeof point>;

/** One class against the rest. The last three need probabilities. */
export const classCurves = z.object({
  class: z.string(),
  prevalence: z.number(),
  /** x is 1 − specificity, y is sensitivity. */
  roc: z.array(point),
  /** x is recall (sensitivity), y is precision (PPV). */
  precisionRecall: z.array(point),
  averagePrecision: z.number(),
  /** x is a bin's mean probability, y the share of its cases that are of the class. */
  calibration: z.array(point.extend({ low: z.number(), high: z.number(), cases: z.int() })).nullable(),
  /** x is the threshold probability, y the model's net benefit. Treating nobody has none. */
  decision: z.array(point.extend({ treatAll: z.number() })).nullable(),
  brier: z.number().nullable(),
});
export type ClassCurves = z.infer<typeof classCurves>;

function thinned(points: CurvePoint[]): CurvePoint[] {
  if (points.length <= MOST_POINTS) return points;
  return range(MOST_POINTS).map((i) => points[Math.round((i * (points.length - 1)) / (MOST_POINTS - 1))]);
}

/** One case, for one class against the rest. */
export interface BinaryCase {
  readonly isEvent: boolean;
  readonly score: number;
  readonly risk: number;
  readonly weight: number;
}

export const weightedMeanOf = (cases: readonly BinaryCase[], valueOf: (one: BinaryCase) => number) =>
  cases.reduce((total, one) => total + one.weight * valueOf(one), 0) /
  cases.reduce((total, { weight }) => total + weight, 0);
export const eventShare = (cases: readonly BinaryCase[]) =>
  weightedMeanOf(cases, ({ isEvent }) => Number(isEvent));
export const brierScore = (cases: readonly BinaryCase[]) =>
  weightedMeanOf(cases, ({ risk, isEvent }) => (risk - Number(isEvent)) ** 2);

/** The true and false positives at each distinct score, from the highest down. */
function cuts(cases: readonly BinaryCase[]): { hits: number; alarms: number }[] {
  const sorted = cases.toSorted((a, b) => b.score - a.score);
  let hits = 0;
  let alarms = 0;
  return sorted.flatMap(({ isEvent, score, weight }, i) => {
    if (isEvent) hits += weight;
    else alarms += weight;
    return score === sorted[i + 1]?.score ? [] : { hits, alarms };
  });
}

/** Bins of equal width, fewer when the cases are few. */
function calibrationCurve(cases: readonly BinaryCase[]) {
  // A case's repeats share its weight.
  const sizeOf = (own: readonly BinaryCase[]) =>
    Math.max(1, Math.round(sum(own.map(({ weight }) => weight))));
  const count = Math.min(MOST_BINS, Math.ceil(sizeOf(cases) / CASES_PER_BIN));
  const bins = groupBy(cases, ({ risk }) => Math.max(1, Math.ceil(risk * count)));
  return [...bins]
    .sort(([a], [b]) => a - b)
    .map(([, own]) => {
      const { value, low, high } = wilson(eventShare(own), sizeOf(own));
      return { x: weightedMeanOf(own, ({ risk }) => risk), y: value, low, high, cases: sizeOf(own) };
    });
}

/** Net benefit (Vickers and Elkin 2006) at thresholds from 1% to 99%. */
function decisionCurve(cases: readonly BinaryCase[], prevalence: number) {
  return range(99).map((step) => {
    const x = (step + 1) / 100;
    const harm = x / (1 - x);
    const y = weightedMeanOf(cases, ({ risk, isEvent }) => (risk < x ? 0 : isEvent ? 1 : -harm));
    return { x, y, treatAll: prevalence - (1 - prevalence) * harm };
  });
}

/** Both outcomes must occur. A risk of NaN means that the model gives none. */
export function curvesOf(cases: readonly BinaryCase[]): Omit<ClassCurves, 'class'> {
  const steps = cuts(cases);
  const all = steps[steps.length - 1];
  const roc = steps.map(({ hits, alarms }) => ({ x: alarms / all.alarms, y: hits / all.hits }));
  const precision = steps.map(({ hits, alarms }) => ({ x: hits / all.hits, y: hits / (hits + alarms) }));
  const prevalence = eventShare(cases);
  const hasRisks = !Number.isNaN(cases[0].risk);
  return {
    prevalence,
    roc: thinned([{ x: 0, y: 0 }, ...roc]),
    precisionRecall: thinned([{ x: 0, y: 1 }, ...precision]),
    averagePrecision: sum(precision.map(({ x, y }, i) => (x - (precision[i - 1]?.x ?? 0)) * y)),
    calibration: hasRisks ? calibrationCurve(cases) : null,
    decision: hasRisks ? decisionCurve(cases, prevalence) : null,
    brier: hasRisks ? brierScore(cases) : null,
  };
}
