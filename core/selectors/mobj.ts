import { z } from 'zod';
import { UNLABELLED } from '../data/dataset';
import type { Problem } from '../data/problem';
import { columnVariances } from '../data/table';
import {
  chooseSolution,
  defaultSize,
  paretoParams,
  sweepNetworks,
  type Solution,
} from '../learners/mlp/pareto';
import { OneVsRest } from '../learners/svm/one-vs-rest';
import { scaleGamma } from '../learners/svm/params';
import { descendingOrder, range } from '../numbers';
import type { Selector } from './selector';

const COSTS = range(10).map((step) => 2 ** (step - 3));

const mobjParams = paretoParams.extend({
  paretoModel: z.enum(['network', 'svm']).default('network').meta({
    title: 'Pareto model',
    description: 'Networks swept over a bound on their weights, or SVMs swept over C.',
  }),
});

/** An SVM's two objectives are the norm of its weights, √(βᵀKβ), and its mean hinge loss. */
function sweepSvms({ x, y, classes }: Problem): Solution[] {
  const svm = new OneVsRest(x, classes, scaleGamma(columnVariances(x)));
  const labels = new Int32Array(x.rows).fill(UNLABELLED);
  labels.set(y);
  return COSTS.map((cost) => {
    svm.fit(labels, cost, 'balanced');
    let [squares, loss] = [0, 0];
    svm.kernel.machines.forEach(({ coefficients, decisions }, m) =>
      y.forEach((label, row) => {
        squares += coefficients[row] * decisions[row];
        loss += Math.max(0, 1 - (label === (classes === 2 ? 1 : m) ? 1 : -1) * decisions[row]);
      }),
    );
    return {
      norm: Math.sqrt(Math.max(0, squares)),
      error: loss / y.length,
      predicted: labels.map((_, row) => svm.predict(row)),
    };
  });
}

export const mobj: Selector<z.infer<typeof mobjParams>> = {
  title: 'Multi-objective selection',
  help: 'Models from rigid to flexible each label the unlabelled cases; features are ranked over all cases by the best.',
  params: mobjParams,
  select(problem, params, context) {
    const size = context.size === 'auto' ? defaultSize(problem) : context.size;
    const swept =
      params.paretoModel === 'svm' ? sweepSvms(problem) : sweepNetworks(problem, params.hiddenUnits, context);
    const { front, relevance, chosen } = chooseSolution(problem, swept, params, size, context);
    const solutions = front.map(({ norm, error }, index) => ({ norm, error, relevance: relevance[index] }));
    return {
      scores: relevance[chosen],
      selected: descendingOrder(relevance[chosen]).slice(0, size),
      pareto: { model: params.paretoModel, solutions, chosen },
    };
  },
};
