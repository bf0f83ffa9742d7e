import { softBalancedAccuracy } from './fitness';
import type { SvmParams, Tuning } from './tuning';
import type { Validator } from './validator';

const COSTS = [1, 4, 16, 64];
/** Multiples of γ = scale. */
const WIDTHS = [1, 0.25, 0.0625, 3];

/** The C and γ that `params` fixes, with the given ones standing in for auto. */
export function settleTuning(params: SvmParams, scale: number, cost = 1, width = 1): Tuning {
  return {
    cost: params.cost === 'auto' ? cost : params.cost,
    gamma: typeof params.gamma === 'number' ? params.gamma : scale * (params.gamma === 'auto' ? width : 1),
  };
}

/** Chooses whichever of C and γ is auto from a grid, by inner validation. A tie goes to the earlier. */
export function tuneOnGrid(validator: Validator, features: readonly number[], params: SvmParams): Tuning {
  const scale = validator.scaleGamma(features);
  const costs = params.cost === 'auto' ? COSTS : [params.cost];
  const widths = params.gamma === 'auto' ? WIDTHS : [1];
  let best = { tuning: settleTuning(params, scale), fitness: -Infinity };
  if (costs.length * widths.length === 1) return best.tuning;
  for (const width of widths) {
    const { gamma } = settleTuning(params, scale, 1, width);
    validator.sweepCosts(features, gamma, costs).forEach((scores, i) => {
      const fitness = softBalancedAccuracy(validator.problem.y, scores);
      if (fitness > best.fitness) best = { tuning: { cost: costs[i], gamma }, fitness };
    });
  }
  return best.tuning;
}
