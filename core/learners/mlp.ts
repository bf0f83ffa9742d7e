import { z } from 'zod';
import type { Learner } from './learner';
import { outputsOf, weightCount } from './network';
import { scoresOfDecisions } from './one-vs-rest';
import {
  decide,
  defaultSize,
  paretoParams,
  sweepNetworks,
  type NetworkSolution,
  type ParetoParams,
} from './pareto';

const size = z.int().min(1);
const networkModel = z
  .object({ shape: z.object({ inputs: size, hidden: size, outputs: size }), weights: z.array(z.number()) })
  .refine(({ shape, weights }) => weights.length === weightCount(shape) && shape.outputs !== 2);
type NetworkModel = z.infer<typeof networkModel>;

export function networkModelOf({ shape, weights }: NetworkSolution): NetworkModel {
  return { shape, weights: [...weights] };
}

export const mlp: Learner<ParetoParams, NetworkModel> = {
  title: 'Multi-objective network',
  help: 'Small neural networks from rigid to flexible; the unlabelled cases choose among them.',
  params: paretoParams,
  model: networkModel,
  usesUnlabelled: true,
  fit(problem, params, context) {
    const swept = sweepNetworks(problem, params.hiddenUnits, context);
    const { front, chosen } = decide(problem, swept, params, defaultSize(problem), context);
    return { model: networkModelOf(front[chosen]), converged: true };
  },
  score: ({ shape, weights }, x) => outputsOf(shape, weights, x).map(scoresOfDecisions),
  shape: ({ shape }) => ({ cols: shape.inputs, classes: Math.max(2, shape.outputs) }),
};
