// What can be told of a run only once it is measured: whether its labels were enough, and its cautions.
import { cautioned, prefixed, type Caution } from '../../cautions';
import { groupsPerClass } from '../../data/folds';
import { FEWEST_TO_CALIBRATE } from '../../evaluation/calibration';
import { performanceCautions } from '../../evaluation/performance-cautions';
import { heldOutFit, rileySize, type SampleSize } from '../../evaluation/sample-size';
import { formatEstimate, formatEventsPerFeature } from '../../evaluation/wording';
import { groupBy } from '../../group-by';
import { range, sum } from '../../numbers';
import { counted } from '../../wording';
import { leadingCalibration, scoredUnit } from '../model/trained-model';
import { followedRows, reachFault } from '../planning/horizon';
import { trainingPart } from '../planning/outcome';
import { finalOf, type Plan, type Run } from '../planning/plan';
import { heldOutCases, toLabel, type ExperimentResult } from './result';

/** The usual floor for a model that does not overfit (Peduzzi et al. 1996). */
const FEWEST_EVENTS_PER_FEATURE = 10;
/** An AUC that is lower by less does not change what a model is good for. */
const PLAIN_DRIFT = 0.1;

type Measured = Omit<ExperimentResult, 'cautions' | 'sampleSize'>;

/** It counts the patients or cases among the labels that the final model was given. */
export function judgeSampleSize({ plan, spec }: Run, result: Measured, candidates: number): SampleSize {
  const { labelled, y, classes } = trainingPart(plan.outcome, finalOf(plan), spec.labelledFraction);
  const units = labelled.map((row) => plan.outcome.units[row]);
  const events = groupsPerClass(y, units, classes);
  const fewest = Math.min(...events);
  const needed = rileySize(
    candidates,
    fewest / sum(events),
    heldOutFit(heldOutCases(result), events.indexOf(fewest)),
  );
  const {
    data,
    crossValidation: {
      metrics: { auc },
    },
  } = result;
  const narrowing = Math.sqrt(
    (result.byCase ?? result).crossValidation.cases / (data.labelled + toLabel(result)),
  );
  return {
    eventsPerFeature: fewest / candidates,
    candidates,
    needed,
    moreLabels: Math.max(0, needed - new Set(units).size),
    withRest:
      auc && toLabel(result) > 0
        ? { cases: toLabel(result), aucReach: (narrowing * (auc.high - auc.low)) / 2 }
        : null,
  };
}

function drift({ periods, crossValidation: { metrics } }: Measured): string | undefined {
  const overall = metrics.auc?.value ?? 0;
  return periods?.halves.flatMap(({ name, metrics: { auc } }) =>
    auc && auc.high < overall && auc.value < overall - PLAIN_DRIFT
      ? `It does not hold over time: within the ${name.toLowerCase()} of the cases by "${periods.column}", the AUC is ${formatEstimate(auc, 'auc')}.`
      : [],
  )[0];
}

/** One corrected tile or slide is enough to change what the figures count. */
function fewDisagree({ model, data }: Measured, { outcome: { truth, patients, followUp } }: Plan) {
  if (followUp || !['histopathology', 'slide'].includes(model.origin.extractor?.modality ?? '')) return false;
  const labelled = range(truth.length).filter((row) => truth[row] >= 0);
  const sets = [...groupBy(labelled, (row) => patients[row]).values()].filter(({ length }) => length > 1);
  const mixed = sets.filter((rows) => rows.some((row) => truth[row] !== truth[rows[0]])).length;
  return (
    !model.byPatient &&
    mixed > 0 &&
    mixed <= sets.length / 4 &&
    `The figures are by single ${scoredUnit(model)}, as the labels differ within ${counted(mixed, 'group')} of "${data.groups?.column}". If each should have one diagnosis, give it to all its cases.`
  );
}

/** `untypical` says how the labelled cases differ from the unlabelled ones. */
export function cautionsAfterRun(
  result: Measured,
  size: SampleSize,
  plan: Plan,
  untypical: string | null,
): Caution[] {
  const { crossValidation, test, classes, model, fairSample } = result;
  const { followUp } = plan.outcome;
  const looks = test?.timesScored ?? 0;
  const tested = [...finalOf(plan).test].map((row) => plan.outcome.patients[row]);
  const mixed = result.byCase ? new Set(tested).size - (test?.cases ?? 0) : 0;
  return [
    ...performanceCautions(crossValidation, heldOutCases(result), classes, scoredUnit(model)),
    ...prefixed(
      'On the test set',
      test ? performanceCautions(test, heldOutCases(result, 'final'), classes, scoredUnit(model)) : [],
    ),
    ...cautioned(
      'untypical-labels',
      untypical !== null &&
        !fairSample?.used &&
        `The labelled cases are unlike the unlabelled ones: they have ${untypical}. On the others the model may do far worse. Only a fair sample can tell.`,
    ),
    ...prefixed(
      'On the test set',
      cautioned(
        'censoring',
        followUp && test && reachFault(followUp, followedRows(followUp, finalOf(plan).test)),
      ),
    ),
    ...cautioned('drift', drift(result)),
    ...cautioned('reading', fewDisagree(result, plan)),
    ...cautioned(
      'left-out',
      plan.testSet &&
        !test &&
        'No case of the test set has a label yet, so it was kept out of training but not scored.',
    ),
    ...cautioned(
      'left-out',
      mixed > 0 &&
        `In the test set, ${counted(mixed, 'patient has', 'patients have')} cases of different classes. They count only in the figures by single case.`,
    ),
    ...cautioned(
      'test-set-seen',
      looks > 1 &&
        `The locked test set has now been scored ${looks} times. Choosing among those runs by its figures makes them too good.`,
    ),
    ...cautioned(
      'overfitting',
      size.eventsPerFeature < FEWEST_EVENTS_PER_FEATURE &&
        size.moreLabels > 0 &&
        `The rarest class has ${formatEventsPerFeature(size)}. With under ${FEWEST_EVENTS_PER_FEATURE}, other cases may give another model: confirm it on new ones.`,
    ),
    ...cautioned(
      'uncalibrated',
      !leadingCalibration(model) &&
        `A training part has under ${FEWEST_TO_CALIBRATE} labels of a class, too few to calibrate, so margins are shown and not probabilities.`,
    ),
  ];
}
