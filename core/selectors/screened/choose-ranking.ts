import { stratifiedSample } from '../../data/folds';
import { columnsOfFeatures, featureCount, labelledPart, withRows, type Problem } from '../../data/problem';
import { trainingParts } from '../../learners/inner-folds';
import type { Scores } from '../../learners/scores';
import { smoothAuc } from '../../learners/smooth-auc';
import { usualTuning } from '../../learners/svm/grid-tuning';
import { OneVsRest } from '../../learners/svm/one-vs-rest';
import type { SvmParams } from '../../learners/svm/params';
import { KernelValidator } from '../../learners/svm/validator';
import { range } from '../../numbers';
import { linkedFeatures } from '../near-copies';
import type { SelectContext } from '../selector';
import { bestEvidenced, candidateSizes, generousSize, supportedSize, usualSize } from '../subset-size';
import { rivalRankings } from './rankings';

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
