import { z } from 'zod';
import { blend } from './blend';
import { card } from './card/card';
import { forest } from './forest/forest';
import type { Learner } from './learner';
import { logistic } from './logistic';
import { mlp } from './mlp/mlp';
import { selfTraining } from './svm/batch-labelling';
import { svm } from './svm/kernel-learner';
import { semiAdvised } from './svm/semi-advised';
import { tsvm } from './svm/tsvm';

export const learners = {
  'semi-advised': semiAdvised,
  svm,
  'self-training': selfTraining,
  tsvm,
  mlp,
  logistic,
  forest,
  blend,
  card,
};

export type LearnerName = keyof typeof learners;
export const learnerName = z.enum(Object.keys(learners) as LearnerName[]);

/** Its params may be a whole spec, which holds those of every method. */
export function learnerNamed(name: LearnerName): Learner<object, unknown> {
  return learners[name];
}

export function nameOfLearner(learner: Learner<object, unknown> | undefined): LearnerName | undefined {
  return learnerName.options.find((name) => learnerNamed(name) === learner);
}

/** The learner that `name` amounts to without unlabelled cases. */
export function labelledOnlyName(name: LearnerName, params: object): LearnerName {
  return nameOfLearner(learnerNamed(name).labelledOnly?.(params)) ?? name;
}
