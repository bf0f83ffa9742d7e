import { z } from 'zod';
import { range } from '../numbers';
import { classCurves, curvesOf, type ClassCurves } from './curves';
import { measure, measured, measureRates, metrics } from './metrics';
import type { MarkedPrediction } from './predictions';
import type { ScoredCases } from './shares';

/** How well a model did on cases that it never saw, in cross-validation or on another dataset. */
export const performance = measured.extend({
  /** Of the positive class or, without one, of each class that has cases. */
  curves: z.array(classCurves),
  /** At the threshold for the target sensitivity; null without a positive class. */
  operatingPoint: metrics.pick({ sensitivity: true, specificity: true, ppv: true, npv: true }).nullable(),
});
export type Performance = z.infer<typeof performance>;

export function scoredCases(
  predictions: readonly MarkedPrediction[],
  classes: readonly string[],
): ScoredCases {
  return {
    classes: classes.length,
    truth: predictions.map(({ truth }) => classes.indexOf(truth)),
    predicted: predictions.map(({ predicted }) => classes.indexOf(predicted)),
    scores: predictions.map(({ scores }) => scores),
    groups: predictions.map(({ group }) => group),
  };
}

function operatingPoint(predictions: readonly MarkedPrediction[], cases: ScoredCases, positive: number) {
  return measureRates({
    ...cases,
    classes: 2,
    truth: cases.truth.map((label) => Number(label === positive)),
    predicted: predictions.map(({ reachesThreshold }) => Number(reachesThreshold)),
  });
}

export function assess(
  predictions: readonly MarkedPrediction[],
  classes: readonly string[],
  positive: number | null,
): Performance {
  const cases = scoredCases(predictions, classes);
  const curves = (positive === null ? range(classes.length) : [positive]).flatMap((label): ClassCurves[] => {
    const outcomes = cases.truth.map((truth) => Number(truth === label));
    if (!outcomes.includes(0) || !outcomes.includes(1)) return [];
    const scores = cases.scores.map((row) => row[label]);
    const known = predictions.flatMap(({ probabilities }) => probabilities?.[label] ?? []);
    return [{ class: classes[label], ...curvesOf(outcomes, scores, known.length > 0 ? known : null) }];
  });
  const hasThreshold = positive !== null && predictions[0].reachesThreshold !== null;
  return {
    ...measure(cases, positive),
    curves,
    operatingPoint: hasThreshold ? operatingPoint(predictions, cases, positive) : null,
  };
}
