import { z } from 'zod';
import type { Learner } from './learner';
import { selfTraining } from './self-training';
import { semiAdvised } from './semi-advised';
import { svm } from './svm';

export const learners = {
  'semi-advised': semiAdvised,
  svm,
  'self-training': selfTraining,
};

export type LearnerName = keyof typeof learners;
export const learnerName = z.enum(Object.keys(learners) as LearnerName[]);

/** Its params may be a whole spec, which holds those of every method. */
export function learnerNamed(name: LearnerName): Learner<object, unknown> {
  return learners[name];
}
