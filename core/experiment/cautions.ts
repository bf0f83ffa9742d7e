// Worked out once, stored with the result, and shown wherever its figures are.
import { cellValue, columnNamed, rowsWhere, type Dataset } from '../data/dataset';
import { giveawayWarnings } from '../data/giveaways';
import { FEWEST_TO_CALIBRATE } from '../evaluation/calibration';
import { performanceWarnings } from '../evaluation/warnings';
import { formatEventsPerFeature } from '../evaluation/wording';
import { textsOf } from '../notice';
import { checkData } from '../tables/data-check';
import { counted } from '../wording';
import { developmentTruth, finalOf, planExperiment, type LabelRecord, type Plan } from './plan';
import { experimentView } from './predictors';
import type { ExperimentResult } from './result';
import type { Spec } from './spec';

/** The usual floor for a model that does not overfit (Peduzzi et al. 1996). */
const FEWEST_EVENTS_PER_FEATURE = 10;

export const UNCALIBRATED =
  `A training part has under ${FEWEST_TO_CALIBRATE} labels of a class, too few to calibrate, ` +
  'so margins are shown and not probabilities.';

function fairSampleCaution({ fairSample }: Plan): string[] {
  if (!fairSample) return [];
  const { cases, picked, used } = fairSample;
  const others = `${counted(picked, 'label')} came from cases that a queue or a reader picked`;
  return [
    used
      ? `The figures are from the fair sample of ${counted(cases, 'case')}. Another ${others}: they were learned from, but not scored.`
      : `The fair sample, ${counted(cases, 'case')}, is still too small to score on, so the figures are from all labels. ${others}, so the figures may be far from those of new cases. Label more from the Random queue.`,
  ];
}

function baselineCaution(dataset: Dataset, { baselineScore }: Spec, truth: Int32Array): string[] {
  if (baselineScore === null) return [];
  const column = columnNamed(dataset, baselineScore);
  const missing = rowsWhere({ labels: truth }, (label) => label >= 0).filter(
    (row) => cellValue(column, row) === null,
  ).length;
  return missing > 0
    ? [
        `"${column.name}" is missing for ${counted(missing, 'labelled case')}, which took its training median. That understates the baseline.`,
      ]
    : [];
}

const SIZE_AFTER_LOOKING =
  'The number of features was chosen after looking at the held-out figures of an earlier run on these cases, so the cross-validated figures may be a little too good.';

/** What can be told before anything is fitted. A test set's labels are not looked at. */
export function cautionsBeforeRun(dataset: Dataset, spec: Spec, plan: Plan): string[] {
  const development = {
    ...experimentView(dataset, spec),
    classes: plan.classes,
    labels: developmentTruth(plan),
  };
  return [
    ...plan.warnings,
    ...textsOf(giveawayWarnings(development)),
    // The plan speaks of copies itself, and says what it does with them.
    ...textsOf(checkData({ ...development, labels: dataset.labels }, { copies: false })),
    ...fairSampleCaution(plan),
    ...(spec.sizeAfterLooking && spec.features !== 'auto' ? [SIZE_AFTER_LOOKING] : []),
    ...baselineCaution(dataset, spec, plan.truth),
  ];
}

export function overfittingCaution(events: number, features: number): string[] {
  if (events / features >= FEWEST_EVENTS_PER_FEATURE) return [];
  return [
    `The final model has ${counted(features, 'feature')} for ${counted(events, 'event')} of its rarest class, or ${formatEventsPerFeature(events / features)}. ` +
      `With under ${FEWEST_EVENTS_PER_FEATURE}, other cases may give another model: confirm it on new ones.`,
  ];
}

export function testSetCautions(
  { test, classes }: Pick<ExperimentResult, 'test' | 'classes'>,
  plan: Plan,
): string[] {
  if (!plan.testSet) return [];
  if (!test)
    return ['No case of the test set has a label yet, so it was kept out of training but not scored.'];
  const { timesScored } = test;
  return [
    ...performanceWarnings(test, test.predictions, classes).map((text) => `On the test set: ${text}`),
    ...(timesScored !== null && timesScored > 1
      ? [
          `The locked test set has now been scored ${timesScored} times. Choosing among those runs by its figures makes them too good.`,
        ]
      : []),
  ];
}

/** What a run would do, for the form to show before it starts. */
export interface RunOutlook extends Pick<Plan, 'classes' | 'positive' | 'folds' | 'repeats'> {
  readonly testCases: number;
  readonly warnings: readonly string[];
}

export function outlookOf(dataset: Dataset, spec: Spec, record?: LabelRecord): RunOutlook {
  const plan = planExperiment(dataset, spec, record);
  const { classes, positive, folds, repeats } = plan;
  return {
    classes,
    positive,
    folds,
    repeats,
    testCases: finalOf(plan).test.length,
    warnings: cautionsBeforeRun(dataset, spec, plan),
  };
}
