import { stratifiedSample } from '../../data/folds';
import {
  columnsOfFeatures,
  featureCount,
  featureScores,
  withFeatures,
  withRows,
  type Problem,
} from '../../data/problem';
import { createTable, tableColumn, type Table } from '../../data/table';
import { KernelMatrix } from '../../kernels/kernel-matrix';
import { pearsonScores, reliefScores } from '../../learners/relevance';
import type { FitContext } from '../../method';
import { descendingOrder, mean, range, variance } from '../../numbers';
import { eliminationOrder } from './elimination';

/** The work grows with the square of the columns, and in wider tables nearly all are linked anyway. */
const MOST_COLUMNS = 3000;
const MOST_ROWS = 1000;
/** Roughly the chance that any two of a table of independent columns pass for linked. */
const FALSE_LINKS = 0.05;

/** One row for each column: its values in evenly spaced cases, centred and of length 1. */
function profiles(x: Table): Table {
  const cases = Math.min(x.rows, MOST_ROWS);
  const result = createTable(x.cols, cases);
  for (let j = 0; j < x.cols; j++) {
    const column = tableColumn(x, j);
    const values = new Float32Array(cases).map((_, i) => column[Math.floor((i * x.rows) / cases)]);
    const [centre, length] = [mean(values), Math.sqrt(variance(values) * cases) || 1];
    values.forEach((value, i) => (result.values[i * x.cols + j] = (value - centre) / length));
  }
  return result;
}

/**
 * The features that correlate with some other beyond chance, over labelled and unlabelled cases alike.
 * It takes no label to see this, and features that measure one thing in several ways stand out from noise.
 */
export function linkedFeatures(problem: Problem): number[] {
  const { x, spans } = problem;
  const features = range(featureCount(problem));
  if (x.cols > MOST_COLUMNS || x.rows < 4) return features;
  const table = profiles(x);
  // Fisher's z, with a Gaussian tail bound over all pairs.
  const chance = Math.tanh(Math.sqrt((2 * Math.log(x.cols ** 2 / 2 / FALSE_LINKS)) / (table.cols - 3)));
  // Between profiles, the RBF kernel with γ = ½ is exp(r − 1).
  const kernel = new KernelMatrix(table, { gamma: 0.5 });
  const [low, high] = [Math.exp(-chance - 1), Math.exp(chance - 1)];
  return features.filter((feature) => {
    const isLink = (value: number, other: number) =>
      (value < low || value > high) && (other < spans[feature] || other >= spans[feature + 1]);
    return columnsOfFeatures(problem, [feature]).some((column) => kernel.row(column).some(isLink));
  });
}

/** Elimination refines this many of the filters' best features, on at most this many cases. */
const REFINED_FEATURES = 100;
const REFINING_CASES = 500;

/** Every feature, best first. */
export type Ranking = readonly number[];

function standardised(scores: readonly number[]): number[] {
  const [centre, spread] = [mean(scores), Math.sqrt(variance(scores)) || 1];
  return scores.map((score) => (score - centre) / spread);
}

function relief(problem: Problem, context: FitContext): number[] {
  return featureScores(problem, reliefScores(problem.x, problem.y, problem.classes, context));
}

/** `head` in its own order, then the rest of `ranking`. */
export function ledBy(head: Ranking, ranking: Ranking): Ranking {
  return [...new Set([...head, ...ranking])];
}

/** Scores that say nothing but the order: 1, 1/2, 1/3 and so on. */
export function scoresByPlace(ranking: Ranking): number[] {
  const scores = new Array<number>(ranking.length);
  ranking.forEach((feature, place) => (scores[feature] = 1 / (1 + place)));
  return scores;
}

/** Reorders the head of a ranking by elimination. The old place still counts for a third. */
function refined(problem: Problem, ranking: Ranking, { random }: FitContext): Ranking {
  const head = ranking.slice(0, REFINED_FEATURES);
  const { y } = problem;
  const rows = stratifiedSample(range(y.length), y, REFINING_CASES / y.length, random);
  const merit = new Array<number>(head.length);
  eliminationOrder(withRows(withFeatures(problem, head), rows)).forEach(
    (oldPlace, place) => (merit[oldPlace] = -2 * place - oldPlace),
  );
  return ledBy(
    descendingOrder(merit).map((i) => head[i]),
    ranking,
  );
}

/**
 * Rival rankings of a labelled problem's features, the all-rounder first. No one of them suits every table:
 * Pearson is the steadiest where features act alone, and ReliefF sees interactions unless noise drowns its
 * neighbourhoods, which looking among the `linked` features alone prevents.
 */
export function rivalRankings(problem: Problem, linked: readonly number[], context: FitContext): Ranking[] {
  const pearson = standardised(featureScores(problem, pearsonScores(problem.x, problem.y, problem.classes)));
  const neighbourly = standardised(relief(problem, context));
  const blend = descendingOrder(pearson.map((score, f) => score + neighbourly[f]));
  const rankings = [refined(problem, blend, context), descendingOrder(pearson), descendingOrder(neighbourly)];
  if (linked.length === 0 || linked.length === blend.length) return rankings;
  const amongLinked = descendingOrder(relief(withFeatures(problem, linked), context)).map((i) => linked[i]);
  return [...rankings, ledBy(amongLinked, blend)];
}
