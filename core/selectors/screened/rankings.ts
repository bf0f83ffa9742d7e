import { stratifiedSample } from '../../data/folds';
import {
  columnsOfFeatures,
  featureCount,
  labelledPart,
  withFeatures,
  withRows,
  type Problem,
} from '../../data/problem';
import { trainingParts } from '../../learners/inner-folds';
import { pearsonScores, reliefScores } from '../../learners/relevance';
import type { Scores } from '../../learners/scores';
import { smoothAuc } from '../../learners/smooth-auc';
import { OneVsRest } from '../../learners/svm/one-vs-rest';
import type { SvmParams } from '../../learners/svm/params';
import { KernelValidator, usualTuning } from '../../learners/svm/validator';
import type { FitContext } from '../../method';
import { descendingOrder, mean, range, variance } from '../../numbers';
import { linkedFeatures } from '../near-copies';
import type { SelectContext } from '../selector';
import { bestEvidenced, candidateSizes, generousSize, supportedSize, usualSize } from '../subset-size';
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

const MOST_CASES = 1000;

/** The cases of a labelled problem that subsets are compared on. */
export function sampleOfCases(problem: Problem, context: SelectContext): Problem {
  const { y } = problem;
  if (y.length <= MOST_CASES) return problem;
  context.note(`Feature subsets were compared on a seeded sample of about ${MOST_CASES} labelled cases.`);
  return withRows(problem, stratifiedSample(range(y.length), y, MOST_CASES / y.length, context.random));
}

/**
 * The best of dozens of noisy trials is mostly luck, so one must lead by this many standard errors.
 * The generous rule serves the blend, whose forest passes over useless features by itself.
 */
const DOUBT = { evidence: 2, generous: 2.5 };

/**
 * The rival rankings on all of a problem's labels, which to follow, and how far down. Each inner fold ranks the features
 * afresh without the cases that it scores: on the cases that made a ranking, its top few always look good.
 */
export function screen(whole: Problem, params: SvmParams, rule: keyof typeof DOUBT, context: SelectContext) {
  const linked = linkedFeatures(whole);
  const labelled = labelledPart(whole);
  const sample = sampleOfCases(labelled, context);
  const validator = new KernelValidator(sample, params, context);
  const { problem, folds } = validator;
  const preferred = { evidence: supportedSize, generous: generousSize }[rule](problem);
  const usual = context.size === 'auto' ? preferred : context.size;
  const longest = context.size === 'auto' ? Math.min(usual, usualSize(problem)) : usual;
  const sizes = context.size === 'auto' ? candidateSizes(usual, featureCount(problem)) : [usual];
  const byFold = trainingParts(validator).map((part) => rivalRankings(part, linked, context));

  const scoresOf = ({ rival, size }: { rival: number; size: number }) => {
    const scores: Scores = new Array(problem.y.length);
    folds.forEach(({ labels, heldOut }, fold) => {
      const features = byFold[fold][rival].slice(0, size);
      const { cost, gamma } = usualTuning(params, validator.scaleGamma(features));
      const svm = new OneVsRest(problem.x, problem.classes, gamma, columnsOfFeatures(problem, features));
      svm.fit(labels, cost, params.classWeight);
      for (const row of heldOut) scores[row] = svm.scores(row);
    });
    return scores;
  };
  const candidates = byFold[0].flatMap((_, rival) =>
    // Long lists are slow to score, and much the same whoever ranked them.
    sizes.filter((size) => rival === 0 || size <= longest).map((size) => ({ rival, size })),
  );
  const trials = candidates.map((one) => ({ ...one, auc: smoothAuc(problem.y, scoresOf(one)) }));
  const { rival, size } = bestEvidenced(trials, trials[sizes.indexOf(usual)], DOUBT[rule]);
  const rankings = rivalRankings(labelled, linked, context);
  // A sample's inner folds are not those of the whole, and with so many cases selection flatters little.
  const byInnerFold = sample === labelled ? byFold.map((own) => own[rival].slice(0, size)) : undefined;
  return { sample, rankings, order: rankings[rival], size, byInnerFold };
}
