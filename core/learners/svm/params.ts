import { z } from 'zod';
import { sum } from '../../numbers';
import { classWeight } from '../learner';

/** C and γ, once they are settled. */
export type SvmTuning = Record<'cost' | 'gamma', number>;

export const svmParams = z.object({
  cost: z
    .union([z.number().min(1e-6).max(1e6), z.literal('auto')])
    .default('auto')
    .meta({
      title: 'Cost (C)',
      description: 'How hard the SVM tries to get every training case right; auto tunes it.',
    }),
  gamma: z
    .union([z.number().min(1e-12).max(1e6), z.literal('scale'), z.literal('auto')])
    .default('auto')
    .meta({
      title: 'Kernel width (γ)',
      description: 'Higher is more local; scale is 1 / the summed variances of the features; auto tunes it.',
    }),
  classWeight,
});
export type SvmParams = z.infer<typeof svmParams>;

/** γ = scale: 1 / the summed variances. */
export function scaleGamma(variances: readonly number[]): number {
  return 1 / (sum(variances) || 1);
}

/** The C and γ that `params` fixes, with the given ones standing in for auto. */
export function settleTuning(params: SvmParams, scale: number, cost = 1, width = 1): SvmTuning {
  return {
    cost: params.cost === 'auto' ? cost : params.cost,
    gamma: typeof params.gamma === 'number' ? params.gamma : scale * (params.gamma === 'auto' ? width : 1),
  };
}
