import { stratifiedSample } from '../../data/folds';
import { withFeatures, withRows, type Problem } from '../../data/problem';
import { pearsonScores, reliefScores } from '../../learners/relevance';
import type { FitContext } from '../../method';
import { descendingOrder, mean, range, variance } from '../../numbers';
import { eliminationOrder } from './elimination';

/** Elimination refines this many of the filters' best features, on at most this many cases. */
const REFINED_FEATURES = 100;
const REFINING_CASES = 500;

/** Every feature, best first. */
export type Ranking = readonly number[];

function standardised(scores: readonly number[]): number[] {
  const [centre, spread] = [mean(scores), Math.sqrt(variance(scores)) || 1];
  return scores.map((score) => (score - centre) / spread);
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
  const pearson = standardised(pearsonScores(problem));
  const relief = standardised(reliefScores(problem, context));
  const blend = descendingOrder(pearson.map((score, f) => score + relief[f]));
  const rankings = [refined(problem, blend, context), descendingOrder(pearson), descendingOrder(relief)];
  if (linked.length === 0 || linked.length === blend.length) return rankings;
  const amongLinked = descendingOrder(reliefScores(withFeatures(problem, linked), context)).map(
    (i) => linked[i],
  );
  return [...rankings, ledBy(amongLinked, blend)];
}
