import { z } from 'zod';

/** The SVM's C and γ, once they are settled. */
export const tuning = z.object({ cost: z.number().positive(), gamma: z.number().positive() });
export type Tuning = z.infer<typeof tuning>;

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
  classWeight: z.enum(['balanced', 'none']).default('balanced').meta({
    title: 'Class weights',
    description: 'With balanced, a rare class counts as much as a common one.',
  }),
});
export type SvmParams = z.infer<typeof svmParams>;
