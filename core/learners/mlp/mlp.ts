import { z } from 'zod';
import { weightsAsCopies, type Problem } from '../../data/problem';
import { fitContext, quietContext, type FitContext } from '../../method';
import { range } from '../../numbers';
import { createRandom } from '../../random';
import { reweighted } from '../copying';
import { innerSplits, refittingValidator, validate } from '../inner-folds';
import type { Fit, Learner } from '../learner';
import { scoresOfDecisions } from '../scores';
import { mlpShape, outputsOf, weightCount } from './layers';
import {
  chooseSolution,
  defaultSize,
  paretoParams,
  sweepNetworks,
  type NetworkSolution,
  type ParetoParams,
} from './pareto';

const networkModel = z
  .object({ shape: mlpShape, weights: z.array(z.number()) })
  .refine(({ shape, weights }) => weights.length === weightCount(shape) && shape.outputs !== 2);
type NetworkModel = z.infer<typeof networkModel>;

export function networkModelOf({ shape, weights }: NetworkSolution): NetworkModel {
  return { shape, weights: [...weights] };
}

function fitNetwork(weighted: Problem, params: ParetoParams, context: FitContext): Fit<NetworkModel> {
  const problem = weightsAsCopies(weighted);
  const swept = sweepNetworks(problem, params.hiddenUnits, context);
  const { front, chosen } = chooseSolution(problem, swept, params, defaultSize(problem), context);
  const { converged } = front[chosen];
  if (!converged) context.note('The chosen network ran out of steps before its training converged.');
  return { model: networkModelOf(front[chosen]), converged };
}

export const mlp: Learner<ParetoParams, NetworkModel> = {
  title: 'Multi-objective network',
  help: 'Small neural networks from rigid to flexible; the unlabelled cases choose among them.',
  params: paretoParams,
  model: networkModel,
  usesUnlabelled: true,
  train: (problem, params, context) => ({
    ...fitNetwork(problem, params, fitContext(context, 'fit')),
    tuning: null,
    validation: () => validate(mlp.validator(problem, params, context), null),
  }),
  validator: (problem, params, context) =>
    refittingValidator(innerSplits(problem, true, context), (training, heldOut, fold) => {
      const quiet = quietContext(createRandom(context.seed, 'inner fit', fold));
      return mlp.score(fitNetwork(training, params, quiet).model, heldOut);
    }),
  score: ({ shape, weights }, x) => outputsOf(shape, weights, x).map(scoresOfDecisions),
  caseFree({ shape, weights }, copying) {
    const width = shape.inputs + 1;
    const hidden = range(shape.hidden).flatMap((unit) => {
      const own = weights.slice(unit * width, (unit + 1) * width);
      const { coefficients, intercept } = reweighted(own.slice(0, -1), own[shape.inputs], copying);
      return [...coefficients, intercept];
    });
    return {
      shape: { ...shape, inputs: copying.columns.length },
      weights: [...hidden, ...weights.slice(shape.hidden * width)],
    };
  },
  shape: ({ shape }) => ({ cols: shape.inputs, classes: Math.max(2, shape.outputs) }),
};
