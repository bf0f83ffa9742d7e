import { z } from 'zod';
import type { Problem } from '../data/problem';
import type { Table } from '../data/table';
import type { FitContext, Method } from '../method';
import { argMax } from '../numbers';
import type { KernelTrainer } from './kernel-learner';

/**
 * A score for each row and class. The predicted class is always the one that scores highest.
 * With two classes a row is [−f, f], where f is the decision value.
 */
export type Scores = number[][];

export function predictedClass(scores: readonly number[]): number {
  return argMax(scores);
}

/** Half the gap between the top two scores, which is |f| with two classes. */
export function margin(scores: readonly number[]): number {
  let [first, second] = [-Infinity, -Infinity];
  for (const score of scores) {
    second = Math.max(second, Math.min(first, score));
    first = Math.max(first, score);
  }
  return (first - second) / 2;
}

const override = z.object({ row: z.int(), adviser: z.int(), from: z.int(), to: z.int(), weight: z.number() });

/** An entry a batch of unlabelled cases. `row` and `adviser` are dataset rows from 0; `from` and `to` are classes. */
export const adviceTrace = z.array(
  z.object({ confident: z.int(), queries: z.int(), advisers: z.int(), overridden: z.array(override) }),
);
export type AdviceTrace = z.infer<typeof adviceTrace>;

export interface Fit<Model> {
  readonly model: Model;
  readonly converged: boolean;
  readonly advice?: AdviceTrace;
}

/** Pure: it leaves its input alone, and its model is plain JSON. */
export interface Learner<Params, Model> extends Method<Params> {
  readonly model: z.ZodType<Model>;
  readonly usesUnlabelled: boolean;
  fit(problem: Problem, params: Params, context: FitContext): Fit<Model>;
  /** A row's scores never depend on the other rows. */
  score(model: Model, x: Table): Scores;
  /** How many columns and classes a model was fitted on, to check a stored one. */
  shape(model: Model): { cols: number; classes: number };
  /** Present in the SVM family, whose folds can share one kernel matrix. */
  readonly kernel?: KernelTrainer<Params>;
}
