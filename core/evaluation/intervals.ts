import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { z } from 'zod';
import { clamp } from '../numbers';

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
