import { z } from 'zod';
import { caution, recordedCautions } from '../cautions';
import { estimate } from '../evaluation/intervals';
import { testSetRule } from '../resampling/test-lock';
import { versionedObject } from '../stored';

const counts = z.array(z.object({ name: z.string(), count: z.int() }));

/** Where a dataset's labels came from, at one time.  */
export const provenance = versionedObject(
  'record of the labels',
  {
    labelSources: z.object({ basis: counts, reader: counts, queue: counts }),
    exclusions: z.array(z.object({ reason: z.string(), count: z.int() })),
    agreement: z.array(z.object({ readers: z.string(), kappa: estimate, cases: z.int() })),
    /** Among three readers or more. */
    panel: z
      .array(z.object({ statistic: z.string(), readers: z.string(), figure: z.string(), cases: z.int() }))
      .optional(),
    /** How many accepted suggestions there were, and whether they counted as labels. */
    accepted: z.object({ count: z.int(), used: z.boolean() }),
    /** What a result that rests on these labels must say. */
    cautions: z.array(caution),
    /** As in `LabelRecord`. */
    picked: z.array(z.int()).optional(),
    locked: z
      .object({ rows: z.array(z.int()), scoredBefore: z.int(), rule: testSetRule.optional() })
      .optional(),
  },
  [(old) => ({ ...old, cautions: recordedCautions(old.warnings) })],
);

export const PROVENANCE_VERSION = 2;
export type Provenance = z.infer<typeof provenance>;
