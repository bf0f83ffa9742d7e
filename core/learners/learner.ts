import { z } from 'zod';
import type { Problem } from '../data/problem';
import type { Table } from '../data/table';
import type { Method, TrainingContext } from '../method';
import type { Copying } from './copying';
import type { Validator } from './inner-folds';
import type { Scores } from './scores';

const override = z.object({ row: z.int(), adviser: z.int(), from: z.int(), to: z.int(), weight: z.number() });

/** An entry a batch of unlabelled cases. `row` and `adviser` are dataset rows from 0; `from` and `to` are classes. */
export const adviceTrace = z.array(
  z.object({ confident: z.int(), queries: z.int(), advisers: z.int(), overridden: z.array(override) }),
);
export type AdviceTrace = z.infer<typeof adviceTrace>;

/**
 * What the unlabelled cases' neighbour graph did. It advises unless a class is too `scattered` for a graph, or it did
 * `harm` in inner validation. `overridden` has the `cases` that it gave another class than the SVM did; rows are from 0.
 */
export const graphTrace = z.object({
  verdict: z.enum(['advised', 'scattered', 'harm']),
  cases: z.int(),
  overridden: z.array(override.omit({ adviser: true })),
});
export type GraphTrace = z.infer<typeof graphTrace>;

/** The values that a learner's tunable settings were given, by the settings' names. */
export const tuning = z.record(z.string(), z.number());
export type Tuning = z.infer<typeof tuning>;

export interface Fit<Model> {
  readonly model: Model;
  readonly converged: boolean;
  readonly advice?: AdviceTrace;
  readonly graph?: GraphTrace;
}

/** Inner out-of-fold scores, with the true classes. */
export interface InnerScores {
  readonly truth: readonly number[];
  readonly scores: Scores;
  readonly weights?: readonly number[];
}

/** A fit, with the record of how it was reached. */
export interface Training<Model> extends Fit<Model> {
  readonly tuning: Tuning | null;
  /** The learner that was fitted in its place, because the unlabelled cases did harm in inner validation. */
  readonly fellBackTo?: Learner<object, Model>;
  /** Of the learner that was fitted, worked out when asked for. */
  validation(): InnerScores;
}

/** Pure: it leaves its input alone, and its model is plain JSON. */
export interface Learner<Params, Model> extends Method<Params> {
  readonly model: z.ZodType<Model>;
  readonly usesUnlabelled: boolean;
  /** What it amounts to without unlabelled cases, if that is another learner. */
  labelledOnly?(params: Params): Learner<object, Model> | undefined;
  /** Tunes whatever `params` leaves open, unless a search has `found` it, and fits. */
  train(problem: Problem, params: Params, context: TrainingContext, found?: Tuning): Training<Model>;
  /** For a search to score subsets of the problem's features with. */
  validator(problem: Problem, params: Params, context: TrainingContext): Validator;
  /** A row's scores never depend on the other rows. */
  score(model: Model, x: Table): Scores;
  /** Each member's own scores, if it is made of several. */
  members?(model: Model, x: Table): { title: string; scores: Scores }[];
  /** Each class's score as a weighted sum of the columns, if it is one. */
  linear?(model: Model): { coefficients: number[]; intercept: number }[];
  /** A model that scores much as this one does, and from which no training case can be read. */
  caseFree(model: Model, copying: Copying): Model;
  /** The encoded training cases that a model holds whole, if it holds any. */
  heldCases?(model: Model): number[][];
  /** How many columns and classes a model was fitted on, to check a stored one. */
  shape(model: Model): { cols: number; classes: number };
}

export const classWeight = z.enum(['balanced', 'none']).default('balanced').meta({
  title: 'Class weights',
  description: 'With balanced, a rare class counts as much as a common one.',
});
export type ClassWeight = z.infer<typeof classWeight>;
