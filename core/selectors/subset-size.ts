import { softBalancedAccuracy } from '../learners/fitness';
import { settleTuning } from '../learners/grid-tuning';
import type { SvmParams } from '../learners/tuning';
import type { Validator } from '../learners/validator';
import { argMax } from '../numbers';

const GROWTH = 1.5;

/** 1, 2, 3, 5, 8 and so on, ending with `largest`. */
export function candidateSizes(largest: number): number[] {
  const sizes = [];
  for (let size = 1; size < largest; size = Math.ceil(size * GROWTH)) sizes.push(size);
  return [...sizes, largest];
}

/** The number of top-ranked features that does best in inner validation; a tie goes to the fewer. */
export function bestPrefixSize(validator: Validator, order: readonly number[], svm: SvmParams): number {
  const sizes = candidateSizes(order.length);
  const fitness = sizes.map((size) => {
    const features = order.slice(0, size);
    const tuning = settleTuning(svm, validator.scaleGamma(features));
    return softBalancedAccuracy(validator.problem.y, validator.scores(features, tuning));
  });
  return sizes[argMax(fitness)];
}
