import { stratifiedSample } from '../../data/folds';
import {
  columnsOfFeatures,
  featureCount,
  labelledPart,
  withFeatures,
  withRows,
  type Problem,
} from '../../data/problem';
import { rankedRows, type InnerSplits } from '../../learners/inner-folds';
import { pearsonScores, reliefOfParts } from '../../learners/relevance';
import type { Scores } from '../../learners/scores';
import { smoothAuc } from '../../learners/smooth-auc';
import { singleFits } from '../../learners/svm/one-vs-rest';
import type { SvmParams } from '../../learners/svm/params';
import { KernelValidator, usualTuning } from '../../learners/svm/validator';
import type { FitContext } from '../../method';
import { descendingOrder, mean, range, variance } from '../../numbers';
import { linkedFeatures } from '../near-copies';
import type { SelectContext } from '../selector';
import {
  bestEvidenced,
  errorOfTrial,
  candidateSizes,
  generousSize,
  supportedSize,
  usualSize,
} from '../subset-size';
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

/** The place of the one ranking that unlabelled cases have a say in. */
const AMONG_LINKED = 3;

/**
 * For each of some parts of a labelled problem, a way to get rival rankings of its features, the all-rounder first. No one
 * of them suits every table: Pearson is the steadiest where features act alone, and ReliefF sees interactions unless
 * noise drowns its neighbourhoods, which looking among the `linked` features alone prevents.
 */
function rankersOf(
  problem: Problem,
  parts: readonly number[][],
  linked: readonly number[],
  context: FitContext,
) {
  const reliefs = reliefOfParts(problem, parts, context);
  const isNarrower = linked.length > 0 && linked.length < featureCount(problem);
  const ofLinked = isNarrower && reliefOfParts(withFeatures(problem, linked), parts, context);
  return parts.map((rows, at) => () => {
    const part = withRows(problem, rows);
    const [pearson, relief] = [pearsonScores(part), reliefs[at]].map(standardised);
    const blend = descendingOrder(pearson.map((score, f) => score + relief[f]));
    const rivals = [refined(part, blend, context), descendingOrder(pearson), descendingOrder(relief)];
    if (ofLinked)
      rivals[AMONG_LINKED] = ledBy(
        descendingOrder(ofLinked[at]).map((i) => linked[i]),
        blend,
      );
    return { part, rivals };
  });
}

export type RivalRankings = ReturnType<ReturnType<typeof rankersOf>[number]>;

/** The rival rankings of each inner fold of a sample of the `labelled` cases, and of all of those when asked for. */
export function rivalRankings(
  labelled: Problem,
  splits: InnerSplits,
  linked: readonly number[],
  context: FitContext,
) {
  const everyRow = [range(labelled.y.length)];
  const isWhole = splits.problem === labelled;
  const rankers = rankersOf(
    splits.problem,
    [...rankedRows(splits), ...(isWhole ? everyRow : [])],
    linked,
    context,
  );
  return {
    byFold: splits.folds.map((_, fold) => rankers[fold]()),
    ofAll: rankers.at(splits.folds.length) ?? (() => rankersOf(labelled, everyRow, linked, context)[0]()),
  };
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
  const every = range(featureCount(problem));
  const ranked = rivalRankings(labelled, validator, linked, context);
  const byFold = ranked.byFold.map(({ rivals }) => rivals);

  const fit = singleFits(problem.classes);
  function scoresOf(rival: number, size: number): Scores {
    const tuningOf = (features: Ranking) => usualTuning(params, validator.scaleGamma(features));
    if (size === every.length) return validator.scores(every, tuningOf(every));
    const scores: Scores = new Array(problem.y.length);
    folds.forEach(({ labels, heldOut }, fold) => {
      const features = byFold[fold][rival].slice(0, size);
      const { cost, gamma } = tuningOf(features);
      const svm = fit(
        problem.x,
        gamma,
        [labels, cost, params.classWeight],
        columnsOfFeatures(problem, features),
      );
      for (const row of heldOut) scores[row] = svm.scores(row);
    });
    return scores;
  }
  const trialOf = (rival: number, size: number) => ({
    rival,
    size,
    auc: smoothAuc(problem.y, scoresOf(rival, size)),
  });
  const standard = trialOf(0, usual);
  const trials = byFold[0].flatMap((_, rival) => {
    const tried: (typeof standard)[] = [];
    // Long lists are slow to score, and much the same whoever ranked them.
    for (const size of sizes.filter((one) => rival === 0 || one <= longest).reverse()) {
      const trial = rival === 0 && size === usual ? standard : trialOf(rival, size);
      const isFalling = size < usual && tried.length > 0 && trial.auc.value < tried[0].auc.value;
      tried.unshift(trial);
      const behind = standard.auc.value - trial.auc.value;
      // It misorders twice as many pairs. Fewer features still will not make that up, and then lead as they must.
      if (isFalling && behind > Math.max(1 - standard.auc.value, errorOfTrial(trial, standard))) break;
    }
    return tried;
  });
  const { rival, size } = bestEvidenced(trials, standard, DOUBT[rule]);
  const rankings = size === every.length && context.isFold ? byFold[0] : ranked.ofAll().rivals;
  // A sample's inner folds are not those of the whole, and with so many cases selection flatters little.
  const byInnerFold = sample === labelled ? byFold.map((own) => own[rival].slice(0, size)) : undefined;
  return {
    sample,
    rankings,
    order: rankings[rival],
    size,
    byInnerFold,
    /** Nothing spoke for dropping any feature that the labels can support. */
    keepsMost: size === every.length || (context.size === 'auto' && size >= usual),
    ignoresUnlabelled: rival !== AMONG_LINKED,
  };
}
