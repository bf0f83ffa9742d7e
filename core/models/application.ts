// What came of applying a model to some cases, as it is stored.
import { z } from 'zod';
import { caution, recordedCautions } from '../cautions';
import { characteristics } from '../data/characteristics';
import { performance } from '../evaluation/performance';
import { predictionAt, scoredRows } from '../evaluation/predictions';
import { subgroup } from '../evaluation/subgroups';
import { overlapChecks } from '../experiment/model/seen-cases';
import { predictionRecord, scoredRecords } from '../experiment/results/upgrades';
import type { Cell } from '../formats/csv';
import { groupBy } from '../group-by';
import { range } from '../numbers';
import { float64s, versionedObject, type Stored } from '../stored';
import { DRIVERS, type Driver } from './drivers';
import { featureShift } from './shift';

const texts = z.array(z.string().nullable());

/** Each list follows the predictions' rows. Those of the drivers have `DRIVERS` places for each. */
const caseNotes = z.object({
  id: texts.nullable(),
  groupName: texts.nullable(),
  /** The case's label, which may be a class that the model does not know. */
  truth: texts,
  /** The model was trained on this case or on its patient, so the figures leave it out. */
  seenInTraining: z.array(z.boolean()),
  /** Why the case is unlike the training data, so that its prediction deserves less trust. */
  unusualReason: texts,
  driver: texts,
  driverValue: z.array(z.union([z.number(), z.string(), z.null()])),
  driverEffect: float64s,
});

type Drivers = readonly (Driver & { readonly value: Cell })[];

export function driverLists(byCase: readonly Drivers[]) {
  const places = byCase.flatMap((own) => range(DRIVERS).map((place) => own.at(place)));
  return {
    driver: places.map((one) => one?.feature ?? null),
    driverValue: places.map((one) => one?.value ?? null),
    driverEffect: Float64Array.from(places, (one) => one?.effect ?? 0),
  };
}

const version1 = z.looseObject({
  classes: z.array(z.string()),
  predictions: z.array(
    predictionRecord.extend({
      seenInTraining: z.boolean(),
      unusualReason: z.string().nullable(),
      drivers: z.array(
        z.object({ feature: z.string(), value: caseNotes.shape.driverValue.element, effect: z.number() }),
      ),
    }),
  ),
});

function fromVersion1(stored: Stored): Stored {
  const { predictions: records, ...old } = version1.parse(stored);
  const list = (field: 'id' | 'groupName' | 'truth' | 'seenInTraining' | 'unusualReason') =>
    records.map((one) => one[field] ?? null);
  const notes = {
    id: records[0].id === undefined ? null : list('id'),
    groupName: records[0].groupName === undefined ? null : list('groupName'),
    ...{ truth: list('truth'), seenInTraining: list('seenInTraining'), unusualReason: list('unusualReason') },
    ...driverLists(records.map(({ drivers }) => drivers)),
  };
  return {
    ...old,
    predictions: scoredRecords(records, old.classes.length),
    notes,
    checks: null,
    cautions: recordedCautions(old.warnings),
  };
}

export const application = versionedObject(
  'validation',
  {
    classes: z.array(z.string()),
    positive: z.int().nullable(),
    calibrated: z.boolean(),
    /** Such as " within 5 years", if the positive class is an event by a time. */
    byWhen: z.string().optional(),
    /** How many cases there were, excluded ones too. */
    rows: z.int(),
    /** Of every case that is not excluded. */
    predictions: scoredRows,
    notes: caseNotes,
    /** Only where patients have several rows, and the model was made for such: each row's patient's verdict. */
    ofPatients: scoredRows.optional(),
    /** The rows' own figures, where those of `validation` are the patients'. */
    byCase: performance.optional(),
    /** The external validation; null when no new case has one of the model's classes as its label. */
    validation: performance.nullable(),
    /** How many cases the model was trained on, and how many more are of its patients. */
    overlap: z.int(),
    patientOverlap: z.int(),
    /** Null if it was not recorded. */
    checks: overlapChecks.nullable(),
    subgroups: z.array(z.object({ column: z.string(), subgroups: z.array(subgroup) })),
    shifts: z.array(featureShift),
    /** A validation's Table 1, as the cases themselves are not kept. `grouped` says whether they named their patients. */
    described: z
      .object({ byClass: characteristics, byCohort: characteristics, grouped: z.boolean() })
      .nullable(),
    cautions: z.array(caution),
  },
  [fromVersion1],
);
export type Application = z.infer<typeof application>;
export const APPLICATION_VERSION = 2;

/** One case's prediction, to show or to export. */
export function appliedAt({ predictions, ofPatients, notes, classes, positive }: Application, place: number) {
  const verdict = ofPatients && predictionAt(ofPatients, place, positive);
  const prediction = predictionAt(predictions, place, positive);
  const drivers = range(DRIVERS).flatMap((offset) => {
    const at = place * DRIVERS + offset;
    const feature = notes.driver[at];
    return feature === null ? [] : { feature, effect: notes.driverEffect[at], value: notes.driverValue[at] };
  });
  return {
    ...prediction,
    id: notes.id?.[place] ?? undefined,
    groupName: notes.groupName?.[place] ?? undefined,
    predicted: classes[prediction.predicted],
    truth: notes.truth[place] ?? undefined,
    ofPatient: verdict && { ...verdict, row: undefined, predicted: classes[verdict.predicted] },
    drivers,
    unusual: notes.unusualReason[place] !== null,
    unusualReason: notes.unusualReason[place],
    seenInTraining: notes.seenInTraining[place],
  };
}

export type AppliedPrediction = ReturnType<typeof appliedAt>;

export const appliedPredictions = (applied: Application) =>
  range(applied.predictions.rows.length).map((place) => appliedAt(applied, place));

/** Each patient once, where they are judged as a whole. */
export const patientVerdicts = (applied: Application) =>
  [
    ...groupBy(applied.ofPatients ? appliedPredictions(applied) : [], ({ groupName, id }) => groupName ?? id),
  ].flatMap(([name = '', own]) => {
    const labels = [...new Set(own.flatMap(({ truth }) => truth ?? []))];
    return own[0].ofPatient ? { name, cases: own.length, labels, ...own[0].ofPatient } : [];
  });
export type PatientVerdict = ReturnType<typeof patientVerdicts>[number];
