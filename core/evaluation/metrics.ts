import { z } from 'zod';
import { groupBy } from '../group-by';
import { range, sum } from '../numbers';
import { criticalValue, estimate, widened, wilson, type Estimate } from './intervals';
import {
  accuracyOf,
  CLASS_METRICS,
  classMeasure,
  clustered,
  meanShare,
  type ClassMetric,
  type Measure,
} from './measures';
import { caseCount, type ScoredCase } from './predictions';

const orNone = estimate.nullable();

const eachClassMetric = <Value>(valueOf: (name: ClassMetric) => Value) =>
  Object.fromEntries(CLASS_METRICS.map((name) => [name, valueOf(name)])) as Record<ClassMetric, Value>;

/** Null where no case decides a metric, such as sensitivity without a positive case. */
const classMetrics = z.object(eachClassMetric(() => orNone));

/** All but the accuracies refer to the positive class or, without one, are means over the classes. */
export const metrics = classMetrics.extend({ accuracy: orNone, balancedAccuracy: orNone });
export type Metrics = z.infer<typeof metrics>;
export type MetricName = keyof Metrics;

export const METRIC_TITLES: Record<MetricName, string> = {
  auc: 'AUC',
  sensitivity: 'Sensitivity',
  specificity: 'Specificity',
  balancedAccuracy: 'Balanced accuracy',
  accuracy: 'Accuracy',
  ppv: 'Positive predictive value',
  npv: 'Negative predictive value',
};
export const METRIC_NAMES = Object.keys(METRIC_TITLES) as MetricName[];
export const HEADLINE_METRICS = ['auc', 'sensitivity', 'specificity', 'balancedAccuracy'] as const;

export const measured = z.object({
  metrics,
  /** Each class against the rest, in the order of the classes. */
  perClass: z.array(classMetrics.extend({ cases: z.int() })),
  /** `confusion[truth][predicted]`, by weight. Over repeats it is their mean. */
  confusion: z.array(z.array(z.number())),
});
export type Measured = z.infer<typeof measured>;

/** The cases, with weights under which a unit's cases of one class count as one case together. */
function onePerUnit(cases: readonly ScoredCase[]): ScoredCase[] {
  const keyOf = ({ unit, truth, scores }: ScoredCase) => unit * scores.length + truth;
  const alike = groupBy(cases, keyOf);
  return cases.map((one) => ({ ...one, weight: 1 / (alike.get(keyOf(one))?.length ?? 1) }));
}

const unitCount = (cases: readonly ScoredCase[]) => new Set(cases.map(({ unit }) => unit)).size;

/** With groups, an interval has as many degrees of freedom as they give. */
export function criticalFor(cases: readonly ScoredCase[]): number {
  const units = unitCount(cases);
  return criticalValue(units > 1 && units < caseCount(cases) ? units - 1 : undefined);
}

/**
 * Wilson intervals on an effective number of cases (Korn and Graubard 1998), which comes from the
 * variance of a figure when a unit's cases err together.
 */
export function estimator(
  given: readonly ScoredCase[],
  overlap: number,
): (measure: Measure) => Estimate | null {
  const count = caseCount(given);
  const grouped = unitCount(given) < count;
  const isPlain = !grouped && given.every(({ weight }) => weight === given[0].weight);
  const usualWeight = sum(given.map(({ weight }) => weight)) / count;
  const cases = given.map((one) => ({ ...one, weight: one.weight / usualWeight }));
  const collapsed = isPlain ? cases : onePerUnit(cases);
  const critical = criticalFor(cases);
  return (measure) => {
    const { value, parts, size, counted, doubled = 0 } = measure(cases);
    if (Number.isNaN(value)) return null;
    if (counted && isPlain) return widened(wilson(value, size), overlap);
    const variance = Math.max(doubled, clustered(parts, (at) => cases[at].unit).variance - doubled);
    // Cases that all agree say nothing of the spread, so each unit counts once.
    const effective = variance > 1e-20 ? (value * (1 - value)) / variance : measure(collapsed).size;
    const most = isPlain || grouped ? size : measure(collapsed).size;
    return widened(wilson(value, Math.min(most, effective), critical), overlap);
  };
}

/** `overlap` is the `overlapFactor` of the cross-validation that scored the cases. One fixed model needs none. */
export function measure(cases: readonly ScoredCase[], positive: number | null, overlap = 1): Measured {
  const estimateOf = estimator(cases, overlap);
  const labels = range(cases[0].scores.length);
  const byClass = groupBy(cases, ({ truth }) => truth);
  // A mean over one class would pass for a mean over all.
  const average = (name: ClassMetric) =>
    byClass.size < 2
      ? null
      : estimateOf((own) => meanShare(labels.map((label) => classMeasure(name, label)(own))));
  const ofClass = labels.map((label) => eachClassMetric((name) => estimateOf(classMeasure(name, label))));
  const confusion = labels.map(() => labels.map(() => 0));
  for (const { truth, predicted, weight } of cases) confusion[truth][predicted] += weight;
  return {
    metrics: {
      accuracy: estimateOf(accuracyOf),
      balancedAccuracy: average('sensitivity'),
      ...(positive === null ? eachClassMetric(average) : ofClass[positive]),
    },
    perClass: ofClass.map((own, label) => ({ cases: caseCount(byClass.get(label) ?? []), ...own })),
    // Fifths that add up to a whole case should show as one.
    confusion: confusion.map((row) => row.map((weight) => Number(weight.toFixed(8)))),
  };
}
