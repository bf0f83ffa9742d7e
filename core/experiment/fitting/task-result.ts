import { z } from 'zod';
import { featureInfo } from '../../data/dataset';
import { taskScores } from '../../evaluation/predictions';
import { adviceTrace, graphTrace, tuning } from '../../learners/learner';
import { paretoTrace, searchStep, type SearchStep } from '../../selectors/selector';
import { trainedModel } from '../model/trained-model';
import { pipelineInfo } from './comparators';
import { featureFacts, foldLosses } from './importance';
import { fitted } from './training';

/** Tasks are only a way to resume. A workspace's migration drops those of an earlier version, and they are run again. */
export const TASK_VERSION = 3;

/** What training on one part found. */
export const trainingRecord = z.object({
  /** The cases of the training part. `fitted` says how many of them the learner used. */
  labelled: z.int(),
  unlabelled: z.int(),
  selected: z.array(z.string()),
  evaluations: z.int(),
  /** Null for a learner that has nothing to tune. */
  tuning: tuning.nullable(),
  /** Inner validation said that the unlabelled cases hurt, so they were left out. */
  fellBack: z.boolean(),
  fitted,
  /** The share of the positive slides' tiles that was learned from, if not all were. */
  focus: z.number().optional(),
  search: z.array(searchStep),
  advice: adviceTrace,
  graph: graphTrace.optional(),
});

/** A predictor as it is listed, with the selector's score. */
export const rankedPredictor = z.object({
  feature: z.string(),
  score: z.number(),
  selected: z.boolean(),
  info: featureInfo.optional(),
});
export type RankedPredictor = z.infer<typeof rankedPredictor>;

/** `features` names the entries of each solution's `relevance`. */
export const namedPareto = paretoTrace.extend({ features: z.array(z.string()) }).nullable();

const splitResult = z.object({
  version: z.literal(TASK_VERSION),
  kind: z.literal('split'),
  training: trainingRecord,
  /** How many features vary, and so could have been chosen. */
  usable: z.int(),
  /** The final model scores the unlabelled cases too. */
  model: taskScores,
  comparators: z.array(z.object({ info: pipelineInfo, scored: taskScores })),
  /** Only of a fold. */
  losses: foldLosses.nullable(),
  final: z
    .object({
      model: trainedModel,
      ranking: z.array(rankedPredictor),
      pareto: namedPareto,
      facts: featureFacts,
      /** How the labelled cases differ from the unlabelled ones, in words that follow "they have". */
      untypical: z.string().nullable(),
      /** The parameters that were on offer. */
      candidates: z.int(),
    })
    .nullable(),
  notes: z.array(z.string()),
});

export type SplitResult = z.infer<typeof splitResult>;

const permutationResult = z.object({
  version: z.literal(TASK_VERSION),
  kind: z.literal('permutation'),
  auc: z.number(),
});
export type PermutationResult = z.infer<typeof permutationResult>;

export const taskResult = z.discriminatedUnion('kind', [splitResult, permutationResult]);
export type TaskResult = z.infer<typeof taskResult>;

/** Said as soon as a split's own model is fitted, before its comparators and importance. */
export type FittedSplit = Pick<SplitResult, 'model' | 'usable'> & {
  readonly training: Pick<SplitResult['training'], 'selected'>;
};

export interface TaskProgress {
  /** Of this task, from 0 to 1. */
  readonly fraction: number;
  /** A generation that the search has just finished. */
  readonly step?: SearchStep;
  readonly fitted?: FittedSplit;
}
