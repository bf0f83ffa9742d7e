import { z } from 'zod';

const counts = z.array(z.object({ name: z.string(), count: z.int() }));

/** Where a dataset's labels came from, at one time. Its first three fields are those of a report's context. */
export const provenance = z.object({
  labelSources: z.object({ basis: counts, reader: counts, queue: counts }),
  exclusions: z.array(z.object({ reason: z.string(), count: z.int() })),
  agreement: z.array(
    z.object({
      readers: z.string(),
      kappa: z.object({ value: z.number(), low: z.number(), high: z.number() }),
      cases: z.int(),
    }),
  ),
  /** How many accepted suggestions there were, and whether they counted as labels. */
  accepted: z.object({ count: z.int(), used: z.boolean() }),
  /** What a result that rests on these labels must say. */
  warnings: z.array(z.string()),
});
export type Provenance = z.infer<typeof provenance>;
