import { z } from 'zod';
import type { Learner } from './learner';
import { mlp } from './mlp';
import { selfTraining } from './self-training';
import { semiAdvised } from './semi-advised';
import { svm } from './svm';
import { tsvm } from './tsvm';

export const learners = {
  'semi-advised': semiAdvised,
  svm,
  'self-training': selfTraining,
  tsvm,
  mlp,
};

export type LearnerName = keyof typeof learners;
export const learnerName = z.enum(Object.keys(learners) as LearnerName[]);

/** Its params may be a whole spec, which holds those of every method. */
export function learnerNamed(name: LearnerName): Learner<object, unknown> {
  return learners[name];
}
