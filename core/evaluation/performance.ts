import { z } from 'zod';
import { range } from '../numbers';
import { classCurves, curvesOf } from './curves';
import { criticalFor, measure, measured, metrics } from './metrics';
import { overTime } from './over-time';
import { byPatient, caseCount, type ScoredCase } from './predictions';
import { checkRisks, riskCheck } from './calibration';

export interface Classes {
  readonly classes: readonly string[];
  /** The class that sensitivity refers to; null when the classes' figures are averaged. */
  readonly positive: number | null;
}

export const positiveName = ({ classes, positive }: Classes) =>
  positive === null ? null : classes[positive];

/** How well a model did on cases that it never saw, in cross-validation or on another dataset. */
export const performance = measured.extend({
  /** Of the positive class or, without one, of each class that has cases. */
  curves: z.array(classCurves),
  /** At the threshold for the target sensitivity; null without a positive class. */
  operatingPoint: metrics.pick({ sensitivity: true, specificity: true, ppv: true, npv: true }).nullable(),
  /** Of the positive class's risk or, without one, of the predicted class's. Null without risks. */
  calibration: riskCheck.nullable(),
  /** Only of an event by a time. */
  overTime: overTime.optional(),
  /** Each patient once, by the mean of their scores. Null unless some have several cases, and each has one label. */
  byPatient: z.object({ patients: z.int(), metrics }).nullable(),
});
export type Performance = z.infer<typeof performance>;

function forClass({ truth, scores, probabilities, weight, unit }: ScoredCase, label: number) {
  const risk = probabilities?.[label] ?? NaN;
  // A curve sets one threshold for all the folds, whose risks share a scale where their scores do not.
  const score = probabilities?.length === 2 ? Math.log(risk / probabilities[1 - label]) : scores[label];
  return { isEvent: truth === label, score, risk, weight, unit };
}

/** What a comparator is judged by. */
export function judge(cases: readonly ScoredCase[], { classes, positive }: Classes, overlap = 1) {
  const curves = (positive === null ? range(classes.length) : [positive]).flatMap((label) => {
    const outcomes = cases.map((one) => forClass(one, label));
    return new Set(outcomes.map(({ isEvent }) => isEvent)).size < 2
      ? []
      : { class: classes[label], ...curvesOf(outcomes) };
  });
  const calibration =
    cases[0].probabilities &&
    checkRisks(
      cases.map((one) => forClass(one, positive ?? one.predicted)),
      criticalFor(cases) * Math.sqrt(overlap),
    );
  return { ...measure(cases, positive, overlap), curves, calibration };
}

function operatingPoint(cases: readonly ScoredCase[], positive: number, overlap: number) {
  const calls = cases.map((one) => ({
    ...one,
    scores: [0, 0],
    truth: Number(one.truth === positive),
    predicted: Number(one.reachesThreshold),
  }));
  const { sensitivity, specificity, ppv, npv } = measure(calls, 1, overlap).metrics;
  return { sensitivity, specificity, ppv, npv };
}

export function assess(cases: readonly ScoredCase[], outcome: Classes, overlap = 1): Performance {
  const { positive } = outcome;
  const patients = byPatient(cases);
  const hasThreshold = positive !== null && cases[0].reachesThreshold !== null;
  return {
    ...judge(cases, outcome, overlap),
    operatingPoint: hasThreshold ? operatingPoint(cases, positive, overlap) : null,
    byPatient: patients && {
      patients: caseCount(patients),
      metrics: measure(patients, positive, overlap).metrics,
    },
  };
}
