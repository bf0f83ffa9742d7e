// What a clinician reads first: one sentence, the caution that changes it, and what to do next.
import { changesVerdict, ranked, type Caution, type CautionCode } from '../../cautions';
import type { Estimate } from '../../evaluation/intervals';
import { formatEstimate, gainVerdict } from '../../evaluation/wording';
import { scoredUnit } from '../../experiment/model/trained-model';
import { eventName, within } from '../../experiment/planning/horizon';
import {
  distinctComparators,
  isAtChance,
  leadingAssessment,
  toLabel,
  type ExperimentResult,
} from '../../experiment/results/result';
import { capitalised, counted, listed } from '../../wording';
import { sentencesOf } from '../document';

/** By the lower end of the AUC's interval, so that a lucky small study is not praised. */
const GRADES = [
  [0.9, 'very well'],
  [0.8, 'well'],
  [0.7, 'fairly well'],
  [0.5, 'better than chance'],
] as const;
const AGAINST_RIVAL = {
  Better: 'and does better than',
  Unclear: 'but is not shown to beat',
  Worse: 'but does worse than',
};

const has = ({ cautions }: ExperimentResult, ...codes: CautionCode[]) =>
  cautions.some(({ code }) => codes.includes(code));

function task({ classes, positive, model }: ExperimentResult): string {
  if (positive === null) return `the ${classes.length} classes apart`;
  if (model.eventByTime)
    return `who has “${eventName(model.eventByTime, model.labelName)}”${within(model.eventByTime)}`;
  return `“${classes[positive]}” from ${classes.length === 2 ? `“${classes[1 - positive]}”` : 'the other classes'}`;
}

function gradeOf({ low, value }: Estimate): string {
  const [sure, likely] = [low, value].map((auc) => GRADES.findIndex(([least]) => auc >= least));
  return `${sure === 2 && likely < sure ? 'at least ' : ''}${GRADES[sure][1]}`;
}

export function verdictOf(result: ExperimentResult): string {
  const lead = leadingAssessment(result);
  const { auc } = lead.metrics;
  const where = [
    lead === result.test && 'on the test set',
    has(result, 'untypical-labels') && 'only among cases like the labelled ones',
  ];
  const unit = scoredUnit(result.model);
  const opening = capitalised(sentencesOf([where, unit !== 'case' && `by ${unit}`, 'the model']).join(', '));
  const figure = auc ? ` (AUC ${formatEstimate(auc, 'auc').replace(' (', ', 95% CI ').slice(0, -1)})` : '';
  if (!auc || isAtChance(lead))
    return `${capitalised(sentencesOf([where[0], unit !== 'case' && `by ${unit}`, 'the model']).join(', '))} is not shown to be better than chance${figure}.`;
  if (has(result, 'shortcut'))
    return `This may be a shortcut: most of the model’s lead over chance${figure} can be had without seeing the ${result.model.origin.extractor?.modality === 'dermoscopy' ? 'lesion' : 'pictures'}.`;
  const isLogistic = result.spec.learner === 'logistic' && result.spec.selector === 'none';
  const rival = distinctComparators(lead).find(
    ({ role, key }) => role === 'rival' && !(isLogistic && key === 'logistic'),
  );
  const against =
    rival?.aucGain &&
    `, ${AGAINST_RIVAL[gainVerdict(rival.aucGain)]} ${rival.key === 'baseline' ? 'the baseline' : rival.title.replace(/^(?!Cox)./, (first) => first.toLowerCase())}`;
  // A mean over the classes hides one that is hardly ever found.
  const missed = result.classes.filter((_, label) => (lead.perClass[label].sensitivity?.high ?? 1) < 0.5);
  const misses = result.classes.length > 2 && missed.length > 0;
  return `${opening} tells ${task(result)} ${gradeOf(auc)}${figure}${against ?? ''}.${
    misses
      ? ` It misses most cases of ${listed(
          missed.map((name) => `“${name}”`),
          3,
        )}.`
      : ''
  }`;
}

/** Such a caution says that the figures may be too good, which changes nothing where they are at chance. */
export function verdictCaution(result: ExperimentResult): Caution[] {
  if (isAtChance(leadingAssessment(result))) return [];
  const isMended = ({ code }: Caution) => code === 'picked-labels' && result.fairSample?.used;
  return ranked(result.cautions)
    .filter((one) => changesVerdict(one) && !isMended(one))
    .slice(0, 1);
}

export interface NextStep {
  readonly action: 'dataset' | 'fair-sample' | 'subgroups' | 'label' | 'model';
  readonly title: string;
  readonly reason: string;
}

export function nextStep(result: ExperimentResult): NextStep {
  const { fairSample, sampleSize } = result;
  const step = (action: NextStep['action'], title: string, reason: string) => ({ action, title, reason });
  const reaches = reachesOf(result);
  const wouldHelp = (sampleSize?.moreLabels ?? 0) > 0 && (!reaches || reaches[0] !== reaches[1]);
  const wantsLabels = isAtChance(leadingAssessment(result)) || wouldHelp;
  if (has(result, 'gives-away-label', 'repeated-patients'))
    return step('dataset', 'Open the dataset', 'Check the columns’ roles, and run again.');
  if (has(result, 'shortcut')) return step('dataset', 'Open the dataset', 'Picture every class alike.');
  if (
    toLabel(result) > 0 &&
    (has(result, 'untypical-labels') || (fairSample && (!fairSample.used || wantsLabels)))
  )
    return step('fair-sample', 'Label a fair sample', 'Only cases drawn at random show how it does on all.');
  if (has(result, 'drift'))
    return step('subgroups', 'See early against late', 'Find what changed over time.');
  if (wantsLabels && toLabel(result) > 0)
    return step('label', 'Label more cases', restSentence(result) || 'More labels would make this surer.');
  if (isAtChance(leadingAssessment(result)))
    return step('dataset', 'Open the dataset', 'It needs more cases, or other features.');
  return step('model', 'Save the model', 'Then try it on cases from another place or time.');
}

export function restSentence(result: ExperimentResult): string | false {
  const reaches = reachesOf(result);
  if (!reaches) return false;
  const [now, then] = reaches;
  const labelling = `Labelling the other ${counted(result.sampleSize?.withRest?.cases ?? 0, 'case')} would`;
  const interval = `the ${result.test ? 'cross-validated ' : ''}AUC’s interval`;
  return now === then
    ? `${labelling} hardly narrow ${interval} of ${now}.`
    : `${labelling} narrow ${interval} from ${now} to about ${then}.`;
}

/** How far the AUC's interval reaches now, and would with every case labelled. */
function reachesOf({
  sampleSize,
  crossValidation: {
    metrics: { auc },
  },
}: ExperimentResult): string[] | null {
  if (!sampleSize?.withRest || !auc) return null;
  const reaches = [(auc.high - auc.low) / 2, sampleSize.withRest.aucReach];
  return reaches.map((reach) => `±${reach.toFixed(reaches[1] < 0.01 ? 3 : 2)}`);
}
