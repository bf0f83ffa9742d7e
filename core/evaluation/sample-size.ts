import { z } from 'zod';
import { clamp } from '../numbers';
import { meanOf } from './measures';
import type { ScoredCase } from './predictions';

export const sampleSize = z.object({
  /** The patients or cases of the rarest class that the final model learned from, for each candidate. */
  eventsPerFeature: z.number(),
  /** The parameters that were on offer, before selection. An earlier release counted the features that were kept, and has none. */
  candidates: z.int().optional(),
  /** How many labelled patients or cases Riley's criteria ask for, and how many more that is. */
  needed: z.int().optional(),
  moreLabels: z.int(),
  /** How many cases are left to label, and how far the AUC's interval would reach each way once they were. */
  withRest: z.object({ cases: z.int(), aucReach: z.number() }).nullable().default(null),
});
export type SampleSize = z.infer<typeof sampleSize>;

const [LEAST_SHRINKAGE, MOST_OPTIMISM, PRECISION_OF_SHARE] = [0.9, 0.05, 0.05];
/** The share of the greatest possible R² to expect where nothing better is known. */
const CAUTIOUS_FIT = 0.15;

/**
 * The cases that the three criteria of Riley et al. (2020) ask for: little shrinkage, little optimism in R², and a precise
 * share of events. `rSquared` is Cox and Snell's.
 */
export function rileySize(parameters: number, eventShare: number, rSquared = 0): number {
  const most = 1 - (eventShare ** eventShare * (1 - eventShare) ** (1 - eventShare)) ** 2;
  const fit = clamp(rSquared, CAUTIOUS_FIT * most, most);
  const forShrinkage = (shrinkage: number) => parameters / ((shrinkage - 1) * Math.log(1 - fit / shrinkage));
  const forShare = (1.96 / PRECISION_OF_SHARE) ** 2 * eventShare * (1 - eventShare);
  return Math.ceil(
    Math.max(forShrinkage(LEAST_SHRINKAGE), forShrinkage(fit / (fit + MOST_OPTIMISM * most)), forShare),
  );
}

/** Cox and Snell's R² of held-out risks, for one class against the rest. It is 0 without risks. */
export function heldOutFit(cases: readonly ScoredCase[], label: number): number {
  const share = meanOf(({ truth }) => truth === label)(cases).value;
  const logLikelihood = (riskOf: (one: ScoredCase) => number) =>
    meanOf((one) => Math.log(one.truth === label ? riskOf(one) : 1 - riskOf(one)))(cases).value;
  const gain =
    logLikelihood(({ probabilities }) => probabilities?.[label] ?? share) - logLikelihood(() => share);
  return Math.max(0, 1 - Math.exp(-2 * gain)) || 0;
}
