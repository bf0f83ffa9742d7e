import { decisionRisk } from '../../evaluation/calibration';
import type { Estimate } from '../../evaluation/intervals';
import type { MetricName } from '../../evaluation/metrics';
import { positiveName, type Performance } from '../../evaluation/performance';
import type { SampleSize } from '../../evaluation/sample-size';
import { noiseIndex } from '../../evaluation/stability';
import type { Periods } from '../../evaluation/subgroups';
import {
  decisionSentence,
  formatEstimate,
  formatEventsPerFeature,
  formatGain,
  gainVerdict,
} from '../../evaluation/wording';
import { describeFitted } from '../../experiment/fitting/training';
import { leadingCalibration, scoredUnit } from '../../experiment/model/trained-model';
import { within } from '../../experiment/planning/horizon';
import {
  distinctComparators,
  heldOutCases,
  isAtChance,
  type ExperimentResult,
} from '../../experiment/results/result';
import { groupBy } from '../../group-by';
import { counted, formatCount } from '../../wording';
import { sentencesOf, type Block, type Sentences } from '../document';
import { followUpSentence } from './over-time';
import { restSentence } from './verdict';

/** Nogueira et al. (2018), after Fleiss. */
const [STABLE, UNSTABLE] = [0.75, 0.4];

/** From three sites that all agree, the range for a new one runs from about 0.2 to 1. */
const FEWEST_TO_FORECAST = 4;

const withCi = (estimate: Estimate | null, metric?: MetricName) =>
  formatEstimate(estimate, metric).replace('(', '(95% CI ');

/** Such as "10-fold cross-validation, repeated 5 times". */
export function describeDesign({
  folds,
  repeats,
}: Pick<ExperimentResult['design'], 'folds' | 'repeats'>): string {
  return `${folds}-fold cross-validation${repeats > 1 ? `, repeated ${repeats} times` : ''}`;
}

export function headlineFigures(
  { metrics: { auc, sensitivity, specificity } }: Performance,
  positive: string | null,
): string {
  const rates = `sensitivity ${withCi(sensitivity)} and specificity ${withCi(specificity)}`;
  return `the AUC was ${withCi(auc, 'auc')}, with ${rates}${positive === null ? ', as means over the classes' : ` for "${positive}"`}.`;
}

export function headline(result: ExperimentResult): string {
  const { data, design, fairSample, crossValidation, test, model, final, byCase } = result;
  const unit = scoredUnit(model);
  const positive = positiveName(result);
  const groups = new Set(heldOutCases(result).map(({ patient }) => patient)).size;
  const cases = fairSample?.used
    ? `a fair sample of ${counted(crossValidation.cases, unit)}`
    : counted(crossValidation.cases, `labelled ${unit}`);
  const from = byCase
    ? ` (by "${data.groups?.column}", with ${counted(byCase.crossValidation.cases, model.pipeline.pooling ? 'slide' : 'case')})`
    : data.groups && groups < crossValidation.cases
      ? ` from ${counted(groups, 'group')} by "${data.groups.column}"`
      : '';
  const risk = decisionRisk(leadingCalibration(model), result.positive);
  return sentencesOf([
    test &&
      `On the test set of ${counted(test.cases, `labelled ${unit}`)} (${test.source}), ${headlineFigures(test, positive)}`,
    `In ${describeDesign(design)}, on ${cases}${from}${test ? ' outside the test set' : ''}, ${headlineFigures(crossValidation, positive)}`,
    crossValidation.overTime && `${followUpSentence(crossValidation.overTime)} The figures allow for that.`,
    `The final model (${describeFitted(final.fitted)}) uses ${final.selected.length} of ${counted(data.features, 'feature')}.`,
    risk !== null && decisionSentence(positive, risk, unit, within(model.eventByTime)),
  ]).join(' ');
}

/** Each comparator answers its own question, on the test set if it ran there. */
function comparatorAnswers({ crossValidation, test }: ExperimentResult): [string, string][] {
  const distinct = distinctComparators(crossValidation);
  const answers = crossValidation.comparators.flatMap((inFolds) => {
    const onTest = test?.metrics.auc ? test.comparators.find(({ key }) => key === inFolds.key) : undefined;
    const { question, title, metrics, aucGain, remark = 'too few cases to tell' } = onTest ?? inFolds;
    const gain = aucGain ? `${gainVerdict(aucGain).toLowerCase()}, ${formatGain(aucGain)}` : remark;
    if (!onTest && !distinct.includes(inFolds))
      return question && inFolds.role === 'ablation' ? { question, text: 'It made no difference.' } : [];
    const auc = `AUC ${metrics.auc?.value.toFixed(3) ?? 'not defined'}${onTest ? ' on the test set' : test ? ' in cross-validation' : ''}`;
    return question ? { question, text: `Against “${title}”${aucGain ? ` (${auc})` : ''}: ${gain}.` } : [];
  });
  return [...groupBy(answers, ({ question }) => question)].map(([question, own]) => [
    question,
    own.map(({ text }) => text).join(' '),
  ]);
}

function unlabelledUse({ folds }: ExperimentResult): Sentences {
  const leftOut = folds.filter(({ fellBack }) => fellBack).length;
  if (leftOut > 0)
    return `In ${leftOut} of ${folds.length} folds the learner left them out, as inner validation did not favour them.`;
  const wereOffered = folds.some(({ unlabelled }) => unlabelled > 0);
  return (
    wereOffered &&
    folds.every(({ fitted }) => fitted.unlabelled === 0) &&
    'This learner does not use them: only scaling and selection could.'
  );
}

/** Folds share most of their cases, and so agree in part even on noise. The answer goes by what they agree on beyond that. */
function stabilityAnswer({
  features: { stability, chosenByChance },
  crossValidation,
}: ExperimentResult): Sentences {
  if (stability === null || isAtChance(crossValidation)) return null;
  const noise = chosenByChance ? noiseIndex(chosenByChance) : 0;
  const beyond = (stability - noise) / (1 - noise);
  const partly = beyond < UNSTABLE ? 'No: other cases would give another list' : 'Partly';
  return `${beyond > STABLE ? 'Yes' : partly} (Nogueira's index ${stability.toFixed(2)}, where 1 is always the same and noise gives about ${noise.toFixed(2)}).`;
}

function labelsAnswer(result: ExperimentResult, size: SampleSize): string {
  const { needed, candidates, moreLabels } = size;
  return sentencesOf([
    needed !== undefined &&
      `${moreLabels > 0 ? 'No' : 'Yes'}: Riley’s criteria ask for about ${formatCount(Number(needed.toPrecision(2)))} labelled ${result.data.groups ? 'patients' : 'cases'} for ${counted(candidates ?? 0, 'candidate feature')}${(candidates ?? 0) > result.data.features ? ', where a column of several categories counts as more than one' : ''}.`,
    `There are ${formatEventsPerFeature(size)}.`,
    moreLabels > 0 && restSentence(result),
  ]).join(' ');
}

export function sitesAnswer({ sites, acrossSites }: ExperimentResult): string {
  const aucs = sites.flatMap(({ metrics }) => metrics.auc?.value ?? []);
  if (aucs.length === 0) return 'No held-out site has cases of two classes, so none has an AUC.';
  return sentencesOf([
    `Over ${counted(aucs.length, 'held-out site')}, the AUC ran from ${Math.min(...aucs).toFixed(3)} to ${Math.max(...aucs).toFixed(3)}.`,
    acrossSites &&
      `Pooled, it is ${withCi(acrossSites.auc, 'auc')}; ${Math.round(100 * acrossSites.iSquared)}% of the spread is beyond chance (I²).`,
    acrossSites &&
      (acrossSites.newSite && aucs.length >= FEWEST_TO_FORECAST
        ? `At a new site the AUC may be ${acrossSites.newSite.low.toFixed(2)} to ${acrossSites.newSite.high.toFixed(2)}.`
        : 'These sites are too few to tell how a new one would differ.'),
  ]).join(' ');
}

const periodsAnswer = ({ column, halves }: Periods) =>
  `By “${column}”, the cross-validated AUC was ${halves.map(({ name, metrics }) => `${formatEstimate(metrics.auc, 'auc')} in the ${name.toLowerCase()}`).join(' and ')}.`;

/** The questions that a result answers, in plain words. */
export function summarise(result: ExperimentResult): Block & { kind: 'answers' } {
  const { permutation, sampleSize, sites, periods } = result;
  const answers = {
    'Were the unlabelled cases used?': unlabelledUse(result),
    'Does it hold at another site?': sites.length > 0 && sitesAnswer(result),
    'Does it hold over time?': periods && periodsAnswer(periods),
    'Could it be chance?':
      permutation &&
      `p = ${Number(permutation.p.toPrecision(2))}, from ${counted(permutation.permutations, 'run')} on shuffled labels, whose mean AUC was ${permutation.meanShuffledAuc.toFixed(3)}.`,
    'Did the folds choose the same features?': stabilityAnswer(result),
    'Are there enough labels?': sampleSize && labelsAnswer(result, sampleSize),
  };
  const others = Object.entries(answers).flatMap(([question, answer]) =>
    sentencesOf(answer).map((text) => [question, text] as const),
  );
  return { kind: 'answers', items: [...comparatorAnswers(result), ...others] };
}
