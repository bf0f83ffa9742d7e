import { z } from 'zod';
import { labelledPart, weightsAsCopies, type Problem } from '../../data/problem';
import type { TrainingContext } from '../../method';
import { countCodes, range } from '../../numbers';
import { createRandom } from '../../random';
import { innerSplits, refittingValidator, validate } from '../inner-folds';
import { classWeight, type Learner } from '../learner';
import { TreeGrower } from './grow';
import { forestModel, scoreForest, type ForestModel } from './model';
import { pruneForest } from './prune';

/** Inner validation fits many forests, and a small one scores much as a large one does. */
const MOST_INNER_TREES = 60;

export const forestParams = z.object({
  trees: z.int().min(1).max(5000).default(300).meta({
    title: 'Trees',
    description: 'More trees give steadier scores, and take longer.',
  }),
  cuts: z.enum(['mixed', 'best', 'random']).default('mixed').meta({
    title: 'Cuts in a tree',
    description: 'Best makes a random forest, random makes extra trees, and mixed grows half of each.',
  }),
  classWeight,
});
type ForestParams = z.infer<typeof forestParams>;

function growForest(whole: Problem, params: ForestParams, { seed, isInner }: TrainingContext): ForestModel {
  const { cuts, classWeight } = params;
  const trees = isInner ? Math.min(params.trees, MOST_INNER_TREES) : params.trees;
  const problem = weightsAsCopies(labelledPart(whole));
  const { x, y, classes } = problem;
  const grower = new TreeGrower(problem, createRandom(seed, 'forest'));
  return {
    cols: x.cols,
    // Pure leaves take no notice of weights on the cases, so the votes are weighted instead.
    weights: countCodes(y, classes).map((count) =>
      classWeight === 'balanced' && count > 0 ? y.length / classes / count : 1,
    ),
    trees: range(trees).map((tree) => grower.grow(cuts === 'mixed' ? tree % 2 === 1 : cuts === 'random')),
    leaves: grower.leaves,
  };
}

export const forest: Learner<ForestParams, ForestModel> = {
  title: 'Forest',
  help: 'Many decision trees vote, each grown with some chance in it, on the labelled cases alone.',
  params: forestParams,
  model: forestModel,
  usesUnlabelled: false,
  train: (problem, params, context) => ({
    model: growForest(problem, params, context),
    converged: true,
    tuning: null,
    validation: () => validate(forest.validator(problem, params, context), null),
  }),
  validator: (problem, params, context) =>
    refittingValidator(innerSplits(problem, false, context), (training, heldOut) =>
      scoreForest(growForest(training, params, { ...context, isInner: true }), heldOut),
    ),
  score: scoreForest,
  caseFree: pruneForest,
  shape: ({ cols, weights }) => ({ cols, classes: weights.length }),
};
