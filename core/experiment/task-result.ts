import { z } from 'zod';
import { adviceTrace } from '../learners/learner';
import { tuning } from '../learners/tuning';
import { paretoTrace, searchStep, type SearchStep } from '../selectors/selector';
import { pipeline } from './pipeline';

// Rows are dataset rows from 0, and classes index the plan's classes.
const scores = z.array(z.array(z.number()));

/** What training on one part found. */
const training = z.object({
  labelled: z.int(),
  unlabelled: z.int(),
  selected: z.array(z.string()),
  evaluations: z.int(),
  /** Null for a learner that has no C and γ. */
  tuning: tuning.nullable(),
  /** Inner validation said that the unlabelled cases hurt, so the plain SVM was fitted. */
  fellBack: z.boolean(),
  search: z.array(searchStep),
  advice: adviceTrace,
  notes: z.array(z.string()),
  /** Inner out-of-fold scores of the labelled training cases, to fit a calibration or a threshold on. */
  validation: z.object({ truth: z.array(z.int()), scores }),
});

export const foldResult = training.extend({
  kind: z.literal('fold'),
  fold: z.int(),
  testRows: z.array(z.int()),
  /** Each has the scores of `testRows`. */
  scores: z.object({ model: scores, labelledOnly: scores, allFeatures: scores }),
});
export type FoldResult = z.infer<typeof foldResult>;

export const finalResult = training.extend({
  kind: z.literal('final'),
  /** How many features vary, and so could have been chosen. */
  usable: z.int(),
  /** Every feature column, best first. */
  ranking: z.array(z.object({ feature: z.string(), score: z.number() })),
  /** `features` names the entries of each solution's `relevance`. */
  pareto: paretoTrace.extend({ features: z.array(z.string()) }).nullable(),
  pipeline,
  /** The final model's scores for the cases that have no label. */
  suggestions: z.object({ rows: z.array(z.int()), scores }),
});
export type FinalResult = z.infer<typeof finalResult>;

export const taskResult = z.discriminatedUnion('kind', [foldResult, finalResult]);
export type TaskResult = z.infer<typeof taskResult>;

export interface TaskProgress {
  /** Of this task, from 0 to 1. */
  readonly fraction: number;
  /** A generation that the search has just finished. */
  readonly step?: SearchStep;
}
