import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { z } from 'zod';
import { clamp, mean, variance } from '../numbers';

/** A value with its 95% interval. */
export const estimate = z.object({ value: z.number(), low: z.number(), high: z.number() });
export type Estimate = z.infer<typeof estimate>;

/** How many standard errors a 95% interval spans each way: Student's t, or the normal without `freedom`. */
export function criticalValue(freedom?: number): number {
  return freedom === undefined ? normalQuantile(0.975, 0, 1) : tQuantile(0.975, Math.max(1, freedom));
}

/** Wilson's score interval for a share of `size` cases. It keeps a width at 0 and at 1. */
export function wilson(value: number, size: number, critical = criticalValue()): Estimate {
  const pull = critical ** 2 / size;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + pull ** 2 / 4) / (1 + pull);
  return { value, low: clamp(centre - reach, 0, value), high: clamp(centre + reach, value, 1) };
}

/**
 * How many times the variance of a cross-validated figure exceeds that of a fixed model's, because the folds'
 * models share their cases: (1/k + 1/(k − 1)) against 1/k (Nadeau and Bengio 2003). Repeats add no cases, so they do not lower it.
 */
export const overlapFactor = (folds: number) => 1 + folds / (folds - 1);

/** The interval of a share whose variance is `factor` times as large. */
export function widened({ value, low, high }: Estimate, factor: number): Estimate {
  const stretched = (end: number) => clamp(value + Math.sqrt(factor) * (end - value), 0, 1);
  return factor === 1 ? { value, low, high } : { value, low: stretched(low), high: stretched(high) };
}

/** The mean of a figure over one or more rounds of `folds` folds that tested `cases` in all (Nadeau and Bengio 2003). */
export function meanOverFolds(values: readonly number[], folds: number, cases: number): Estimate {
  const n = values.length;
  const observed = (variance(values) * n) / (n - 1);
  // Folds that all agree are no proof of certainty: take the spread that one changed case would give.
  const spread = observed > 1e-20 ? observed : n / cases ** 2;
  const reach = criticalValue(n - 1) * Math.sqrt(spread * (1 / n + 1 / (folds - 1)));
  const value = mean(values);
  return { value, low: clamp(value - reach, -1, 1), high: clamp(value + reach, -1, 1) };
}
