import { z } from 'zod';
import type { Problem } from '../data/problem';
import type { Validator } from '../learners/inner-folds';
import type { Tuning } from '../learners/learner';
import type { FitContext, Method, TrainingContext } from '../method';

/** One generation of a search. Fitness is inner and optimistic: it is never an accuracy to report. */
export const searchStep = z.object({
  generation: z.int(),
  bestFitness: z.number(),
  meanFitness: z.number(),
  /** The adapted means Fm and Crm, in adaptive differential evolution. */
  scaleFactor: z.number().optional(),
  crossoverRate: z.number().optional(),
});
export type SearchStep = z.infer<typeof searchStep>;

export const paretoTrace = z.object({
  model: z.enum(['network', 'svm']),
  /** By rising norm. `relevance` has a value for each feature, in the dataset's order. */
  solutions: z.array(z.object({ norm: z.number(), error: z.number(), relevance: z.array(z.number()) })),
  chosen: z.int(),
});
export type ParetoTrace = z.infer<typeof paretoTrace>;

export interface Selection {
  /** A finite score for each feature; higher is better. */
  readonly scores: readonly number[];
  readonly selected: readonly number[];
  /** The learner's settings, if the selector searched for them too. */
  readonly tuning?: Tuning;
  /** For each inner fold, as many features chosen without the cases that it holds out, if the selector can afford that. */
  readonly byInnerFold?: readonly (readonly number[])[];
  /** The sizes to draw held-out AUC against, if asking for one would give just that many of the best scores. */
  readonly sizes?: readonly number[];
  /** The ranking that it followed is of the labelled cases alone, so a comparator without the others may share it. */
  readonly ignoresUnlabelled?: boolean;
  /** Candidate subsets scored, cache hits not counted. */
  readonly evaluations?: number;
  readonly search?: readonly SearchStep[];
  readonly pareto?: ParetoTrace;
}

export interface SelectContext extends FitContext, TrainingContext {
  /** How many features to keep; never more than there are. */
  readonly size: number | 'auto';
  /** The features that the user insists on. They are added to a selection that lacks them. */
  readonly kept: readonly number[];
  /** Only the final model's ranking is shown, so a fold may leave the features that it keeps in any order. */
  readonly isFold?: boolean;
  /** Whether the experiment's learner is a weighted sum of the features. */
  readonly linear: boolean;
  /** Inner cross-validation of the experiment's learner. */
  validator(problem: Problem): Validator;
  step(step: SearchStep): void;
}

/** Pure: it leaves its input alone, and says only which features to keep. */
export interface Selector<Params> extends Method<Params> {
  /** It undoes the scaling, which must then be a straight line. */
  readonly readsOwnUnits?: true;
  select(problem: Problem, params: Params, context: SelectContext): Selection;
}
