import { z } from 'zod';
import { encode } from '../data/encoding';
import { accuracyOf } from '../evaluation/measures';
import { scoredCases, scoreRows } from '../evaluation/predictions';
import { fitFeatures, fitPipeline, predictRows } from '../experiment/fitting/task';
import { selectFeatures } from '../experiment/fitting/training';
import { trainingPart } from '../experiment/planning/outcome';
import { mlp, networkModelOf } from '../learners/mlp/mlp';
import { chooseSolution, defaultSize, sweepNetworks } from '../learners/mlp/pareto';
import { fitContext } from '../method';
import { argMax, descendingOrder } from '../numbers';
import { openFold, type StudyFold, type StudyKind, type StudyScores } from './study-kind';

const NAMES = {
  strategy2: 'Strategy 2',
  strategy1: 'Strategy 1',
  oracle: 'Best possible (oracle: picked with the test labels)',
  mobj: 'Multi-objective subset',
  mitra: 'Mitra subset',
  relieff: 'ReliefF subset',
};

/** The share of its labels that a training part must keep for labelled / unlabelled to be `ratio`. */
function shareFor({ outcome, split }: StudyFold, ratio: number): number {
  const { labelled, unlabelled } = trainingPart(outcome, split, 1);
  return Math.min(1, (ratio / (1 + ratio)) * (1 + unlabelled.length / labelled.length));
}

function* runAtRatio(base: StudyFold, x: number): Iterable<StudyScores> {
  const spec = { ...base.spec, learner: 'mlp', labelledFraction: shareFor(base, x) } as const;
  const at = { ...base, spec };
  const task = openFold(at);
  const { problem, encoders } = task;
  const context = fitContext(task.context, 'select');
  const size = spec.features === 'auto' ? defaultSize(problem) : spec.features;
  const swept = sweepNetworks(problem, spec.hiddenUnits, context);
  const [first, second] = ([1, 2] as const).map((strategy) =>
    chooseSolution(problem, swept, { ...spec, strategy }, size, context),
  );
  const { split, outcome, dataset } = at;
  const heldOut = encode(encoders, dataset, [...split.test]);
  const scored = first.front.map((solution) =>
    scoreRows(split.test, mlp.score(networkModelOf(solution), heldOut), outcome.classes.length),
  );
  yield { series: NAMES.strategy2, x, ...scored[second.chosen] };
  yield { series: NAMES.strategy1, x, ...scored[first.chosen] };
  // The only place where a study's pipeline reads test labels.
  const best = argMax(scored.map((one) => accuracyOf(scoredCases(one, outcome)).value));
  yield { series: NAMES.oracle, x, ...scored[best] };

  const { relevance, chosen } = spec.strategy === 1 ? first : second;
  const selected = descendingOrder(relevance[chosen]).slice(0, size);
  yield { series: NAMES.mobj, x, ...predictRows(fitFeatures(task, selected)) };
  // As in the paper, Mitra's method finds its own size unless one is given.
  for (const [selector, features] of [
    ['mitra', spec.features],
    ['relieff', size],
  ] as const) {
    const selection = selectFeatures(problem, { ...spec, selector, features }, task.context);
    yield { series: NAMES[selector], x, ...predictRows(fitPipeline(task, selection)) };
  }
}

/** Coelho, Braga and Verleysen (2010), figures 1 and 2. */
export const pareto: StudyKind = {
  title: 'Choosing among Pareto networks',
  help: 'Compares the networks that the two strategies pick with the best possible pick, which no real method can make, and networks retrained on three feature subsets.',
  xTitle: 'Labelled cases per unlabelled case (ρ)',
  measure: 'error',
  logarithmic: true,
  series: Object.values(NAMES).map((name) => ({ name, oracle: name === NAMES.oracle })),
  repeats: 2,
  defaults: { folds: 5, scale: 'symmetric', selector: 'mobj', learner: 'mlp' },
  varies: ['selector', 'learner', 'labelledFraction', 'paretoModel'],
  point: z.number().positive(),
  limit: ({ labelled, cases }) => labelled / (cases - labelled),
  defaultPoints: (limit) =>
    [0.03, 0.1, 0.3, 1].map((ratio) => Number((ratio * Math.min(1, 0.95 * limit)).toPrecision(2))),
  *run(fold, points) {
    for (const x of points) yield* runAtRatio(fold, x);
  },
};
