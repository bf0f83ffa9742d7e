// Each sentence is made from the record of what was fitted.
import { blockOf } from '../../data/blocks';
import { cellValue, type Column } from '../../data/dataset';
import { decisionRisk } from '../../evaluation/calibration';
import { positiveName } from '../../evaluation/performance';
import { describePooling, type Pooling } from '../../evaluation/pooling';
import { decisionSentence } from '../../evaluation/wording';
import { describeFitted } from '../../experiment/fitting/training';
import { leadingCalibration, scoredUnit } from '../../experiment/model/trained-model';
import { LOCKED } from '../../experiment/planning/plan';
import { scalingOf, settingTitle } from '../../experiment/planning/spec';
import type { ExperimentResult } from '../../experiment/results/result';
import { groupBy } from '../../group-by';
import { learners } from '../../learners/registry';
import { sum } from '../../numbers';
import { selectors } from '../../selectors/registry';
import { counted, formatCount, listed, percent } from '../../wording';
import { meeting, paragraph, placed, subsection, type Block, type Sentences } from '../document';
import { cite } from '../references';
import type { Division } from '../sections/cases';
import { outcomeMethods } from '../sections/over-time';
import { valueTitle } from '../sections/settings';
import { describeDesign } from '../sections/summary';
import { testSetSentences } from '../sections/test-set';
import { imageMethods } from './images';
import { describeLearner } from './learners';
import { SELECTOR_METHODS } from './selectors';
import { CLINICAL_WEIGHT, imputation, measures, RARE_VALUES, scaling } from './shared';

function preparation(
  { data, spec, appVersion }: ExperimentResult,
  features: readonly Column[],
  division: Division,
): Sentences {
  const idle = data.features - data.usable;
  const own = data.censored > 0 ? 'development' : 'labelled';
  const cohorts = { [own]: division.development, unlabelled: division.unlabelled, test: division.tested };
  const missing = Object.entries(cohorts).flatMap(([name, rows]) => {
    const count = sum(features.map((column) => rows.filter((row) => cellValue(column, row) === null).length));
    return count > 0 ? `${formatCount(count)} in the ${name} cases` : [];
  });
  return [
    `The model was developed on ${counted(data.labelled, 'labelled case')}${data.unlabelled > 0 ? ` and ${counted(data.unlabelled, 'unlabelled case')}` : ''} with ${counted(data.features, 'candidate feature')} in Consilium ${appVersion} (seed ${spec.seed}).`,
    idle > 0 &&
      `${counted(idle, 'feature was', 'features were')} ${scalingOf(spec) === 'banded' ? 'unfit for bands' : 'constant or empty'}, and took no part.`,
    missing.length > 0
      ? [
          `Missing feature values numbered ${new Intl.ListFormat('en-GB').format(missing)}.`,
          imputation(spec.learner),
        ]
      : 'No feature had a missing value.',
  ];
}

function selection({ spec, final, folds }: ExperimentResult): Sentences {
  if (spec.selector === 'none') return SELECTOR_METHODS.none(spec);
  const sizes = folds.map(({ selected }) => selected.length);
  const fewest = Math.min(...sizes);
  const most = Math.max(...sizes);
  return [
    `The method was “${selectors[spec.selector].title}”.`,
    spec.features === 'auto'
      ? 'The number to keep was not fixed in advance, but settled within each training part.'
      : `${formatCount(spec.features)} were asked for.`,
    spec.keep.length > 0 &&
      `${listed(spec.keep)} ${spec.keep.length > 1 ? 'were' : 'was'} kept whatever it found.`,
    `The final model kept ${counted(final.selected.length, 'feature')}, and the folds’ models ${fewest === most ? most : `${fewest} to ${most}`}.`,
    final.search.length > 0 &&
      `The final model’s search ran for ${counted(final.search.length - 1, 'generation')} and scored ${counted(final.evaluations, 'subset')}.`,
  ];
}

function finalSettings({ spec, final: { fitted, tuning } }: ExperimentResult): string {
  const asked: Record<string, unknown> = spec;
  const settings = Object.entries(fitted.settings).map(([name, value]) => {
    const shown =
      typeof value === 'number' ? Number(value.toPrecision(3)) : valueTitle(name, value).toLowerCase();
    const tuned = tuning?.[name] !== undefined && asked[name] === 'auto';
    return `${settingTitle(name)}: ${shown}${tuned ? ', tuned by inner cross-validation' : ''}`;
  });
  return settings.length > 0 ? `The final model’s settings were: ${settings.join('; ')}.` : '';
}

function learning(result: ExperimentResult): (Block | null)[] {
  const { final, folds } = result;
  const parts = [final, ...folds];
  // A learner that used the unlabelled cases is described with the one that it falls back to.
  const { fitted } = parts.find((part) => part.fitted.unlabelled > 0) ?? final;
  const focused = parts.filter(({ focus }) => focus).length;
  const byLearner = [...groupBy(folds, (fold) => fold.fitted.learner)];
  return [
    paragraph(describeLearner(fitted.learner, fitted.settings)),
    paragraph(
      parts.some(({ fellBack }) => fellBack) &&
        'Where inner validation did not favour the unlabelled cases, or one class was too scattered for a neighbour graph, they were left out.',
      byLearner.some(([learner]) => learner !== final.fitted.learner) &&
        `The folds fitted: ${byLearner.map(([learner, own]) => `${learners[learner].title} in ${own.length}`).join(', ')}.`,
      focused > 0 &&
        `In ${focused} of the ${parts.length} training parts, inner validation of a ridge logistic regression showed that the highest scores of a slide or patient told its class better than their mean. Of the positive ones, only the rows that it scored highest were then learned from.`,
      finalSettings(result),
    ),
  ];
}

function risks(result: ExperimentResult): Sentences {
  const { model, positive, crossValidation, spec } = result;
  const [calibration, unit] = [leadingCalibration(model), scoredUnit(model)];
  const pooled = (whose: string, members: string, how?: Pooling) =>
    how &&
    `A ${whose}’s score was ${describePooling(how, members)}, as inner validation chose among the mean of all, of the highest quarter and of the highest twentieth.`;
  const scaled = calibration?.intercepts
    ? `logistic scaling ${cite('Platt 1999')}, with an intercept and without class weights`
    : 'temperature scaling';
  return [
    pooled('slide', 'its tiles', model.pipeline.pooling),
    pooled(unit, model.pipeline.pooling ? 'their slides' : 'its cases', model.byPatient?.pooling),
    unit !== 'case' && `Thresholds, risks and figures are by ${unit}.`,
    calibration
      ? `Scores became risks by ${scaled}, fitted on inner out-of-fold scores.`
      : 'The labels were too few to calibrate probabilities, so the model gives scores and no risks.',
    decisionSentence(positiveName(result), decisionRisk(calibration, positive), unit),
    crossValidation.operatingPoint &&
      `A second threshold was set on the inner scores, to find ${percent(spec.targetSensitivity)} of the positive cases.`,
  ];
}

function validation(result: ExperimentResult, testLooks?: number): Sentences {
  const { spec, data, design, fairSample, sites } = result;
  return [
    `Performance was estimated by stratified ${describeDesign(design)}${data.groups ? `, with all cases that share a value of “${data.groups.column}” in one fold` : ''}.`,
    !data.groups && 'No patient or slide column was given.',
    'Imputation, scaling, selection, tuning, calibration and thresholds used only the training part of each fold, with inner folds of its own.',
    design.repeats > 1 &&
      !design.withinFolds &&
      'Each case’s held-out scores and risks were averaged over the repeats.',
    spec.labelledFraction < 1 &&
      `To simulate scarce labels, ${percent(spec.labelledFraction)} of the training labels were kept and the rest hidden.`,
    fairSample?.used &&
      `All labels were learned from, but only a random sample of ${counted(fairSample.cases, 'case')} was scored.`,
    testSetSentences(result, testLooks),
    sites.length > 0 &&
      `Each of ${sites.length} sites by “${spec.leaveOut}” was also held out in turn, and scored by a model trained on the others.`,
  ];
}

function statistics({ data, design, crossValidation }: ExperimentResult): Sentences {
  return [
    measures(crossValidation, data.groups !== null, !design.withinFolds),
    design.withinFolds
      ? `Each fitted model was measured on its own held-out cases, so the AUC compares only cases of one fold ${cite('Airola et al. 2011')}.`
      : 'Metrics pool the held-out predictions.',
    design.overlap > 1 &&
      `Variances were multiplied by ${design.overlap.toFixed(2)} for the training cases that folds share ${cite('Nadeau and Bengio 2003')}.`,
    crossValidation.comparators.some(({ aucGain }) => aucGain) &&
      `Comparators ran on the same splits, and gains in AUC have paired intervals ${cite('DeLong et al. 1988')}.`,
  ];
}

function furtherStatistics({
  crossValidation,
  permutation,
  features,
  sampleSize,
  acrossSites,
}: ExperimentResult): Sentences {
  return [
    crossValidation.comparators.map(({ method }) => method),
    sampleSize?.needed !== undefined &&
      `The sample size was judged by three criteria ${cite('Riley et al. 2020')}, for the rarest class, with the held-out R² or, if more, 15% of the greatest possible.`,
    acrossSites &&
      `The sites’ AUCs were pooled as log odds with random effects ${cite('DerSimonian and Laird 1986')}, whose SD was ${acrossSites.tau.toFixed(2)}.`,
    features.stability !== null &&
      `The folds’ agreement on features was measured by Nogueira’s index ${cite('Nogueira et al. 2018')}.`,
    permutation &&
      `The whole pipeline was run again on ${counted(permutation.permutations, 'shuffle')} of the labels.`,
  ];
}

/** The main text says what was done, and the supplement how. */
export function runMethods(
  result: ExperimentResult,
  features: readonly Column[],
  division: Division,
  testLooks?: number,
): Block[] {
  const { spec, final, model, design, test } = result;
  const divided = paragraph(validation(result, testLooks));
  const further = (...sentences: Sentences[]) => placed('supplement', paragraph(sentences));
  return [
    ...outcomeMethods(model, result.crossValidation.overTime),
    ...imageMethods(model.origin, result.features.ranking.map(blockOf).includes('network')),
    ...subsection(
      'Preparation',
      paragraph(preparation(result, features, division)),
      further(
        scaling(spec),
        design.withinFolds && scalingOf(spec) !== 'banded' && RARE_VALUES,
        model.pipeline.encoders.some(({ weight }) => weight) && CLINICAL_WEIGHT,
      ),
    ),
    ...subsection(
      'Feature selection',
      paragraph(selection(result)),
      spec.selector !== 'none' &&
        further(
          SELECTOR_METHODS[spec.selector](
            spec,
            [result.final, ...result.folds].some(({ search }) => search.length > 0),
          ),
        ),
    ),
    ...subsection(
      'Learner',
      paragraph(
        `The final model was fitted once: ${describeFitted(final.fitted)}. The supplement gives the method and its settings.`,
      ),
      placed('supplement', learning(result)),
    ),
    ...subsection('Risks and thresholds', paragraph(risks(result))),
    ...subsection('Validation', test?.source === LOCKED ? divided : meeting('12a', divided)),
    ...subsection('Statistics', paragraph(statistics(result)), further(furtherStatistics(result))),
  ];
}
