// Multi-objective semi-supervised selection: Coelho, Braga and Verleysen (2010), section 3.1.
import { z } from 'zod';
import { stratifiedSample } from '../../data/folds';
import { featureCount, withRows, type Problem } from '../../data/problem';
import type { FitContext } from '../../method';
import { argMax, descendingOrder, mean, range, sum } from '../../numbers';
import { fisherScores, pearsonScores, reliefScores } from '../relevance';
import { decisionCount, predictedClass, scoresOfDecisions } from '../scores';
import { ellipsoid, projectedGradient, stationarity } from './bounded-minimum';
import { networkError, norm, outputsOf, startingWeights, weightCount } from './layers';

const BOUNDS = range(10).map((step) => 0.5 + (11.5 * step) / 9);
const ELLIPSOID_STEPS = 1500;
/** An ellipsoid step costs weights², and more weights need more steps. */
const MOST_ELLIPSOID_WEIGHTS = 200;
const GRADIENT_STEPS = 300;
/** The `stationarity` below which a network has converged. */
const TOLERANCE = 0.01;
const MOST_LABELLED = 5000;

const INDEXES = { pearson: pearsonScores, fisher: fisherScores, relieff: reliefScores };

export const paretoParams = z.object({
  strategy: z.literal([1, 2]).default(2).meta({
    title: 'Strategy',
    description:
      '1 picks the solution that is best for most features; 2, the one best for the most relevant features.',
  }),
  relevance: z.enum(['pearson', 'fisher', 'relieff']).default('pearson').meta({
    title: 'Relevance index',
    description: 'How a feature is scored once a solution has labelled every case.',
  }),
  hiddenUnits: z.int().min(1).max(100).default(5).meta({
    title: 'Hidden units',
    description: 'The size of the networks’ one hidden layer.',
  }),
});
export type ParetoParams = z.infer<typeof paretoParams>;

export interface Solution {
  readonly norm: number;
  readonly error: number;
  /** Its class for every row of the problem. */
  readonly predicted: Int32Array;
}

/** One network for each bound on the norm, trained on the labelled cases. */
export function sweepNetworks(problem: Problem, hidden: number, context: FitContext) {
  const { x, y, classes } = problem;
  const shape = { inputs: x.cols, hidden, outputs: decisionCount(classes) };
  let rows = range(y.length);
  if (rows.length > MOST_LABELLED) {
    context.note(`The networks were trained on a sample of about ${MOST_LABELLED} labelled cases.`);
    rows = stratifiedSample(rows, y, MOST_LABELLED / rows.length, context.random);
  }
  const training = withRows(problem, rows);
  const objective = networkError(shape, training.x, training.y);
  const small = weightCount(shape) <= MOST_ELLIPSOID_WEIGHTS;
  if (!small)
    context.note(
      `Networks of more than ${MOST_ELLIPSOID_WEIGHTS} weights were trained by projected gradient, not by the ellipsoid method.`,
    );
  return BOUNDS.map((bound, step) => {
    const start = startingWeights(shape, bound, context.random);
    const { weights, error } = small
      ? ellipsoid(objective, start, bound, ELLIPSOID_STEPS)
      : projectedGradient(objective, start, bound, GRADIENT_STEPS);
    context.progress((step + 1) / BOUNDS.length);
    const predicted = Int32Array.from(outputsOf(shape, weights, x), (outputs) =>
      predictedClass(scoresOfDecisions(outputs)),
    );
    // False if its steps ran out away from a minimum.
    const converged = stationarity(objective, weights, bound) < TOLERANCE;
    return { bound, shape, weights, error, norm: norm(weights), predicted, converged };
  });
}
export type NetworkSolution = ReturnType<typeof sweepNetworks>[number];

/** The solutions that no other beats on both norm and error, by rising norm. */
export function nonDominated<Item extends Pick<Solution, 'norm' | 'error'>>(
  solutions: readonly Item[],
): Item[] {
  const front: Item[] = [];
  for (const solution of solutions.toSorted((a, b) => a.norm - b.norm || a.error - b.error)) {
    if (solution.error < (front.at(-1)?.error ?? Infinity)) front.push(solution);
  }
  return front;
}

/** Which solution a strategy picks, given a row of relevances for each by rising norm. A tie goes to the smaller norm. */
export function pickSolution(relevance: readonly number[][], strategy: 1 | 2, size: number): number {
  if (strategy === 2) {
    const means = relevance[0].map((_, feature) => mean(relevance.map((row) => row[feature])));
    const top = descendingOrder(means).slice(0, size);
    return argMax(relevance.map((row) => sum(top.map((feature) => row[feature]))));
  }
  const maxima = relevance[0].map((_, feature) => Math.max(...relevance.map((row) => row[feature])));
  return argMax(relevance.map((row) => row.filter((value, feature) => value === maxima[feature]).length));
}

/** The paper keeps 3 of its 9 features. */
export function defaultSize(problem: Problem): number {
  return Math.ceil(featureCount(problem) / 3);
}

/** The Pareto set, each solution's relevances over all cases, and the solution that the strategy picks. */
export function chooseSolution<Item extends Solution>(
  problem: Problem,
  swept: readonly Item[],
  params: ParetoParams,
  size: number,
  context: FitContext,
) {
  const all = nonDominated(swept);
  const separating = all.filter(({ predicted }) => predicted.some((label) => label !== predicted[0]));
  if (separating.length === 0) context.note('Every Pareto solution gave all cases one class.');
  const front = separating.length > 0 ? separating : all;
  const relevance = front.map(({ predicted }) => {
    const labels = predicted.slice();
    labels.set(problem.y);
    return INDEXES[params.relevance]({ ...problem, y: labels }, context);
  });
  // With no unlabelled cases every solution has the same relevances, so the middle of the front stands in.
  const undecidable = problem.y.length === problem.x.rows;
  if (undecidable)
    context.note(
      'With no unlabelled cases to tell Pareto solutions apart, the one of middle norm was taken.',
    );
  return {
    front,
    relevance,
    chosen: undecidable ? front.length >> 1 : pickSolution(relevance, params.strategy, size),
  };
}
