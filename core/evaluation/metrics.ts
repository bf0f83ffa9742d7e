import { z } from 'zod';
import { groupBy } from '../group-by';
import { clamp, countCodes, mean, range, variance } from '../numbers';
import { createRandom, randomIndex } from '../random';
import { criticalValue, estimate, widened, wilson, type Estimate } from './intervals';
import type { ScoredCase } from './predictions';
import {
  CLASS_METRICS,
  meanShare,
  weightedShares,
  type ClassMetric,
  type Share,
  type Shares,
} from './shares';

const [FEWEST_RESAMPLES, MOST_RESAMPLES, RESAMPLED_SCORES] = [100, 500, 1e7];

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
  /** `confusion[truth][predicted]`, by weight. */
  confusion: z.array(z.array(z.number())),
});
export type Measured = z.infer<typeof measured>;

/** Weights under which a unit's cases of one class count as one case together. */
function onePerUnit(cases: readonly ScoredCase[]): Float64Array {
  const keyOf = ({ unit, truth, scores }: ScoredCase) => unit * scores.length + truth;
  const alike = groupBy(cases, keyOf);
  return Float64Array.from(cases, (one) => 1 / (alike.get(keyOf(one))?.length ?? 1));
}

/** The metrics of resamples that draw whole units with replacement. A large table gets fewer. */
function bootstrap(
  cases: readonly ScoredCase[],
  weights: Float64Array,
  sharesAt: (weights: Float64Array) => Shares,
): Shares[] {
  const random = createRandom(0, 'bootstrap');
  const indexOf = new Map([...new Set(cases.map(({ unit }) => unit))].map((unit, index) => [unit, index]));
  const unitOf = Int32Array.from(cases, ({ unit }) => indexOf.get(unit) ?? 0);
  const draws = new Int32Array(indexOf.size);
  const drawn = new Float64Array(cases.length);
  const affordable = Math.round(RESAMPLED_SCORES / (cases.length * cases[0].scores.length));
  return range(clamp(affordable, FEWEST_RESAMPLES, MOST_RESAMPLES)).map(() => {
    draws.fill(0);
    for (let i = 0; i < draws.length; i++) draws[randomIndex(random, draws.length)]++;
    for (let i = 0; i < drawn.length; i++) drawn[i] = weights[i] * draws[unitOf[i]];
    return sharesAt(drawn);
  });
}

/**
 * Wilson intervals on an effective number of cases (Korn and Graubard 1998), which comes from the
 * variance over bootstrap resamples of whole units.
 */
function estimator(
  cases: readonly ScoredCase[],
  overlap: number,
): (pick: (shares: Shares) => Share) => Estimate | null {
  const sharesAt = weightedShares(cases);
  const units = new Set(cases.map(({ unit }) => unit)).size;
  const grouped = units < cases.length;
  const isPlain = !grouped && cases.every(({ weight }) => weight === cases[0].weight);
  const usualWeight = mean(cases.map(({ weight }) => weight));
  const weights = Float64Array.from(cases, ({ weight }) => weight / usualWeight);
  const observed = sharesAt(weights);
  const collapsed = isPlain ? observed : sharesAt(onePerUnit(cases));
  const critical = criticalValue(grouped && units > 1 ? units - 1 : undefined);
  let resamples: Shares[] | undefined;

  return (pick) => {
    const { value, size, counted } = pick(observed);
    if (Number.isNaN(value)) return null;
    if (counted && isPlain) return widened(wilson(value, size), overlap);
    resamples ??= bootstrap(cases, weights, sharesAt);
    const spread = variance(resamples.map((shares) => pick(shares).value).filter(Number.isFinite));
    // Resamples that all agree say nothing of the spread, so each unit counts once.
    const effective = spread > 1e-20 ? (value * (1 - value)) / spread : pick(collapsed).size;
    const most = isPlain || grouped ? size : pick(collapsed).size;
    return widened(wilson(value, Math.min(most, effective || pick(collapsed).size), critical), overlap);
  };
}

/** `overlap` is the `overlapFactor` of the cross-validation that scored the cases. One fixed model needs none. */
export function measure(cases: readonly ScoredCase[], positive: number | null, overlap = 1): Measured {
  const estimateOf = estimator(cases, overlap);
  const classes = cases[0].scores.length;
  const labels = cases.map(({ truth }) => truth);
  // A mean over one class would pass for a mean over all.
  const average = (name: ClassMetric) =>
    new Set(labels).size < 2
      ? null
      : estimateOf(({ perClass }) => meanShare(perClass.map((shares) => shares[name])));
  const metricsOf = (label: number | null) =>
    eachClassMetric((name) =>
      label === null ? average(name) : estimateOf(({ perClass }) => perClass[label][name]),
    );
  const confusion = range(classes).map(() => new Array<number>(classes).fill(0));
  for (const { truth, predicted, weight } of cases) confusion[truth][predicted] += weight;
  return {
    metrics: {
      accuracy: estimateOf(({ accuracy }) => accuracy),
      balancedAccuracy: average('sensitivity'),
      ...metricsOf(positive),
    },
    perClass: countCodes(labels, classes).map((count, c) => ({ cases: count, ...metricsOf(c) })),
    confusion,
  };
}
