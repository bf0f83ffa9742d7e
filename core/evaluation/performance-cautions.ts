import { cautioned, type Caution } from '../cautions';
import { groupsPerClass } from '../data/folds';
import { sum } from '../numbers';
import { counted, listed, percent } from '../wording';
import type { Performance } from './performance';
import type { ScoredCase } from './predictions';
import { formatEstimate } from './wording';

const FEW_EVENTS = 30;
/** The mean risk may be this many times the observed share, or as much less, without comment. */
const RISK_RATIO = 1.25;
const TOO_SURE_SLOPE = 0.7;

/** For each class, how many independent patients, slides or cases have it. */
export const eventsPerClass = (cases: readonly ScoredCase[]) =>
  groupsPerClass(
    cases.map(({ truth }) => truth),
    cases.map(({ unit }) => unit),
    cases[0].scores.length,
  );

function fewEvents(
  { perClass }: Performance,
  events: readonly number[],
  classes: readonly string[],
  unit: string,
) {
  const few = classes.flatMap((name, c) => {
    const { cases } = perClass[c];
    const from =
      events[c] < cases ? ` from ${counted(events[c], 'patient or group', 'patients or groups')}` : '';
    return events[c] < FEW_EVENTS ? `"${name}" has ${counted(cases, `scored ${unit}`)}${from}` : [];
  });
  return (
    few.length > 0 && `Few events: ${listed(few)}. With under ${FEW_EVENTS}, a class's figures are imprecise.`
  );
}

function nearChance({ metrics: { auc } }: Performance) {
  if (!auc || auc.low > 0.5) return false;
  return `The model is not shown to be better than chance: the interval of its AUC, ${formatEstimate(auc, 'auc')}, reaches 0.5.`;
}

function miscalibrated({ calibration }: Performance, events: readonly number[]) {
  if (!calibration) return [];
  const { observed, expected, brier, brierOfPrevalence, intervals } = calibration;
  const slope = intervals?.slope;
  const chance = 2 * Math.sqrt((expected * (1 - expected)) / sum(events));
  const isOff =
    Math.abs(Math.log(expected / observed)) > Math.log(RISK_RATIO) && Math.abs(expected - observed) > chance;
  return [
    isOff &&
      `The risks are too ${expected > observed ? 'high' : 'low'}: their mean is ${percent(expected)}, where ${percent(observed)} was observed.`,
    slope &&
      slope.value < TOO_SURE_SLOPE &&
      slope.high < 1 &&
      `The risks are too sure: the calibration slope is ${slope.value.toFixed(2)}, where 1 is ideal.`,
    brier > brierOfPrevalence &&
      `The risks are no better than giving every case the same one: the Brier score is ${brier.toFixed(3)}, against ${brierOfPrevalence.toFixed(3)}.`,
  ];
}

export function performanceCautions(
  found: Performance,
  cases: readonly ScoredCase[],
  classes: readonly string[],
  unit = 'case',
): Caution[] {
  const events = eventsPerClass(cases);
  const chance = cautioned('chance', nearChance(found));
  return [
    ...cautioned('few-events', fewEvents(found, events, classes, unit)),
    // The risks of a model that tells nothing need no words of their own.
    ...(chance.length > 0 ? chance : cautioned('miscalibrated', ...miscalibrated(found, events))),
  ];
}
