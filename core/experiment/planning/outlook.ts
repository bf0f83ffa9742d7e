// What can be told of a run before anything is fitted. A test set's labels are not looked at.
import { cautioned, ranked, type Caution } from '../../cautions';
import { cellValue, columnNamed, rowsWhere, type Column, type Dataset } from '../../data/dataset';
import { followUpTimes, unitOfTimes } from '../../data/follow-up';
import { eventOf } from '../../data/positive-class';
import { InputError } from '../../errors';
import { wasCensored } from '../../evaluation/predictions';
import { findFollowUp } from '../../evidence/follow-up';
import { range } from '../../numbers';
import { dataCautions } from '../../tables/data-check';
import { counted } from '../../wording';
import { atHorizon, eventAskedFor, followedRows, workableHorizon } from './horizon';
import type { LabelRecord } from './label-record';
import { draftPlan, finalOf, type Plan } from './plan';
import { experimentView } from './predictors';
import type { Spec, TIME_SETTINGS } from './spec';

function fairSampleCaution({ cases, picked, used }: NonNullable<Plan['fairSample']>): string {
  const others = `${counted(picked, 'label')} came from cases that a queue or a reader picked`;
  return used
    ? `The figures are from the fair sample of ${counted(cases, 'case')}. Another ${others}: they were learned from, but not scored.`
    : `The fair sample, ${counted(cases, 'case')}, is still too small to score on, so the figures are from all labels. ${others}, so the figures may be far from those of new cases. Label more from the Random queue.`;
}

function missingScores(column: Column, { outcome }: Plan) {
  const missing = rowsWhere({ labels: outcome.truth }, (label) => label >= 0).filter(
    (row) => cellValue(column, row) === null,
  );
  return (
    missing.length > 0 &&
    `"${column.name}" is missing for ${counted(missing.length, 'labelled case')}, which took its training median. That understates the baseline.`
  );
}

const SIZE_AFTER_LOOKING =
  'The number of features was chosen after looking at the held-out figures of an earlier run on these cases, so the cross-validated figures may be a little too good.';

export function cautionsBeforeRun(dataset: Dataset, spec: Spec, plan: Plan): Caution[] {
  const view = experimentView(dataset, spec);

  return ranked(
    plan.cautions,

    dataCautions(view),
    cautioned('picked-labels', plan.fairSample && fairSampleCaution(plan.fairSample)),
    cautioned('size-after-looking', spec.sizeAfterLooking && spec.features !== 'auto' && SIZE_AFTER_LOOKING),
    cautioned(
      'missing-values',
      spec.baselineScore !== null && missingScores(columnNamed(dataset, spec.baselineScore), plan),
    ),
  );
}

/** What a run would do, for the form to show before it starts. */
export function outlookOf(dataset: Dataset, spec: Spec, record?: LabelRecord) {
  const { plan, questions } = draftPlan(dataset, spec, record);
  const { classes, positive } = plan.outcome;
  const cautions = cautionsBeforeRun(dataset, spec, plan);
  return {
    classes,
    positive,
    positiveIsGuess:
      classes.length === 2 &&
      spec.positive === null &&
      eventOf(classes, [], dataset).guessed &&
      !spec.competing,
    questions,
    folds: plan.folds,
    repeats: plan.repeats,
    testCases: finalOf(plan).test.filter((row) => !wasCensored(plan.outcome, row)).length,
    /** Of the cases that may be learned from. */
    censored: finalOf(plan).training.filter((row) => wasCensored(plan.outcome, row)).length,
    cautions,
  };
}

export type RunOutlook = ReturnType<typeof outlookOf>;

const COMPETES = /other|non.?cancer|unrelated|competing|^doc$/i;
/** Past these, a study's longest follow-up is unlikely to be in the next larger unit. */
const LONGEST = { days: 400, months: 30 };

/** The settings under which a dataset's follow-up time would be used. Null if it has none. */
export function followUpOffer(dataset: Dataset): Pick<Spec, (typeof TIME_SETTINGS)[number]> | null {
  const columns = findFollowUp(dataset);
  if (!columns) return null;
  const times = followUpTimes(dataset, columns);
  const longest = times.reduce((most, time) => (time > most ? time : most), 0);
  const unit =
    unitOfTimes(dataset, columns) ??
    (longest > LONGEST.days ? 'days' : longest > LONGEST.months ? 'months' : 'years');
  const competing =
    (dataset.classes.length > 2 && dataset.classes.find((name) => COMPETES.test(name))) || null;
  const offer = { ...columns, timeUnit: unit, competing, horizon: null };
  let horizon;
  try {
    const asked = eventAskedFor(dataset, { ...offer, positive: null });
    const followUp = asked && atHorizon(dataset, asked).followUp;
    horizon = followUp && workableHorizon(followUp, followedRows(followUp, range(dataset.rows)));
  } catch (error) {
    // The form asks which class is which.
    if (!(error instanceof InputError)) throw error;
  }
  return { ...offer, horizon: horizon ?? Math.round(longest / 2) };
}
