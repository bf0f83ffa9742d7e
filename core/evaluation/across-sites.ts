import { z } from 'zod';
import { dot, sum } from '../numbers';
import { criticalValue, estimate, type Estimate } from './intervals';

export const acrossSites = z.object({
  /** Those that have an AUC. */
  sites: z.int(),
  auc: estimate,
  /** The share of the spread between sites that chance does not explain. */
  iSquared: z.number(),
  /** The SD between sites, of the AUC's log odds. */
  tau: z.number(),
  /** Where the AUC of one more site should lie. Null with under three. */
  newSite: estimate.nullable(),
});
export type AcrossSites = z.infer<typeof acrossSites>;

/** An AUC's log odds and their variance, from the effective size of its score interval. Half a case more on each side keeps them finite. */
function logOddsOf({ value, low, high }: Estimate): { value: number; variance: number } {
  // The ends of a score interval multiply to value² / (1 + z² / size).
  const pull = (value > 0.5 ? value ** 2 / (low * high) : (1 - value) ** 2 / ((1 - low) * (1 - high))) - 1;
  const size = criticalValue() ** 2 / pull;
  const [right, wrong] = [value * size + 0.5, (1 - value) * size + 0.5];
  return { value: Math.log(right / wrong), variance: 1 / right + 1 / wrong };
}

/** Random effects (DerSimonian and Laird 1986), with Hartung and Knapp's interval where that is the wider. */
export function randomEffects(effects: readonly { value: number; variance: number }[]) {
  function weighed(between: number) {
    const weights = effects.map(({ variance }) => 1 / (variance + between));
    const total = sum(weights);
    const centre =
      dot(
        weights,
        effects.map(({ value }) => value),
      ) / total;
    return {
      weights,
      total,
      centre,
      q: dot(
        weights,
        effects.map(({ value }) => (value - centre) ** 2),
      ),
    };
  }
  const freedom = effects.length - 1;
  const fixed = weighed(0);
  const excess = Math.max(0, fixed.q - freedom);
  const between = excess / (fixed.total - dot(fixed.weights, fixed.weights) / fixed.total);
  const { centre, total, q } = weighed(between);
  return {
    centre,
    variance: Math.max(1, q / freedom) / total,
    between,
    iSquared: excess && excess / fixed.q,
  };
}

/** Null unless two sites have an AUC. */
export function poolSites(aucs: readonly Estimate[]): AcrossSites | null {
  const sites = aucs.length;
  if (sites < 2) return null;
  const { centre, variance, between, iSquared } = randomEffects(aucs.map(logOddsOf));
  function within(reach: number): Estimate {
    const [value, low, high] = [0, -reach, reach].map((shift) => 1 / (1 + Math.exp(-centre - shift)));
    return { value, low, high };
  }
  return {
    sites,
    // Two sites leave one degree of freedom, with which an interval would run from 0 to 1.
    auc: within(criticalValue(sites > 2 ? sites - 1 : undefined) * Math.sqrt(variance)),
    iSquared,
    tau: Math.sqrt(between),
    newSite: sites > 2 ? within(criticalValue(sites - 2) * Math.sqrt(variance + between)) : null,
  };
}
