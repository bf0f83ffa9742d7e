import { cautioned, ranked, type Caution } from '../cautions';
import { blockOf } from '../data/blocks';
import { classCohorts, describeCohorts, type Cohort } from '../data/characteristics';
import { currentCount } from '../data/current-cases';
import {
  cellValue,
  columnWithRole,
  EXCLUDED,
  extractorName,
  isMeasuredAlike,
  rowsWhere,
  UNLABELLED,
  type Dataset,
  type DatasetOrigin,
} from '../data/dataset';
import { isSameScale, scaleStamp } from '../data/scale';
import { encode, unbounded } from '../data/encoding';
import { groupCodes, patientColumn } from '../data/identity';
import { tableRow } from '../data/table';
import { InputError } from '../errors';
import { judgeOverTime } from '../evaluation/over-time';
import { assess } from '../evaluation/performance';
import { performanceCautions } from '../evaluation/performance-cautions';
import { poolScores } from '../evaluation/pooling';
import {
  patientsHaveLabels,
  predictionsOf,
  scoredCases,
  scoreRows,
  type ScoredRows,
} from '../evaluation/predictions';
import { metricsByColumn, reportedSubgroupColumns } from '../evaluation/subgroups';
import {
  checkTiles,
  modelPredictors,
  scoreCases,
  scoredUnit,
  type TrainedModel,
} from '../experiment/model/trained-model';
import { followedRows, reachFault, weighByCensoring, within } from '../experiment/planning/horizon';
import { namesOf } from '../formats/raw-table';
import { groupBy } from '../group-by';
import { remedy } from '../notice';
import { sum } from '../numbers';
import { counted, listed } from '../wording';
import { APPLICATION_VERSION, driverLists, type Application } from './application';
import { explainable, findDrivers } from './drivers';
import { casesAtHorizon } from './follow-up';
import { mapCases, mismatchOf, NO_MAPPING, type CaseMapping } from './mapping';
import { findOverlap, overlapCautions, type Overlap } from './overlap';
import { featureShifts, shiftCautions, unusualTest, type FeatureShift } from './shift';

/** One case in a hundred is flagged by chance; this share points to another population or other units. */
const MANY_UNUSUAL = 0.1;

function checkExtractor(model: TrainedModel, { extractor: given }: DatasetOrigin): Caution[] {
  const learned = model.origin.extractor;
  if (!learned) return [];
  if (!given)
    return cautioned(
      'other-extractor',
      `The model learned from ${extractorName(learned)}. This table does not say what measured it.`,
    );
  // Features that the model does not use may come from anywhere.
  const usesNetwork = modelPredictors(model).map(blockOf).includes('network');
  if (isMeasuredAlike(given, learned, usesNetwork)) return [];
  throw new InputError(
    `The model learned from ${extractorName(learned)}, but these features are from ${extractorName(given)}. ` +
      'They are not comparable: measure both sets of images in the same way.',
    {
      remedies: [
        ...(given.version === learned.version
          ? []
          : [remedy('extract them as the model’s were', 'extractorVersion', String(learned.version))]),
        ...(isSameScale(given, learned, usesNetwork)
          ? []
          : [remedy('extract them at the model’s scale', 'imageScale', scaleStamp(learned).slice(1))]),
      ],
    },
  );
}

/** A column's cells as texts, as they go with predictions. */
export function namesIn(
  dataset: Pick<Dataset, 'columns'>,
  role: 'id' | 'group',
  rows: readonly number[],
): string[] | null {
  const column = columnWithRole(dataset, role);
  return column ? rows.map((row) => String(cellValue(column, row) ?? '')) : null;
}

function predictCases(
  model: TrainedModel,
  dataset: Dataset,
  rows: number[],
  overlap: Overlap,
): Pick<Application, 'predictions' | 'notes'> {
  const { classes, encoders, pooling } = model.pipeline;
  checkTiles(model, dataset);
  const scores = scoreCases(model.pipeline, dataset, rows);
  const x = encode(encoders, dataset, rows.slice(0, explainable(model)));
  // No one row of values stands behind a slide's score.
  const drivers = pooling ? [] : findDrivers(model, x, scores);
  const byName = new Map(dataset.columns.map((column) => [column.name, column]));
  const cellOf = (name: string, row: number) => {
    const column = byName.get(name);
    return column ? cellValue(column, row) : null;
  };
  const whyUnusual = unusualTest(model);
  const asGiven = encode(unbounded(encoders), dataset, rows);
  return {
    predictions: scoreRows(rows, scores, classes.length, model),
    notes: {
      id: namesIn(dataset, 'id', rows),
      groupName: namesIn(dataset, 'group', rows),
      truth: rows.map((row) => dataset.classes[dataset.labels[row]] ?? null),
      seenInTraining: rows.map((row) => overlap.cases.has(row) || overlap.ofPatients.has(row)),
      unusualReason: rows.map((row, i) =>
        whyUnusual(
          encoders.map(({ name }) => cellOf(name, row)),
          tableRow(asGiven, i),
        ),
      ),
      ...driverLists(
        rows.map((row, i) => (drivers[i] ?? []).map((one) => ({ ...one, value: cellOf(one.feature, row) }))),
      ),
    },
  };
}

/** For each row, the verdict on its patient. Null unless the model judges patients, and some have several rows. */
function judgePatients({ byPatient, positive }: TrainedModel, predictions: ScoredRows, patients: Int32Array) {
  const own = groupBy(predictionsOf(predictions, null), ({ row }) => patients[row]);
  if (!byPatient || own.size === predictions.rows.length) return null;
  const pooled = new Map(
    [...own].map(([patient, all]) => [
      patient,
      poolScores(
        all.map(({ scores }) => scores),
        byPatient.pooling,
      ),
    ]),
  );
  const scores = Array.from(predictions.rows, (row) => pooled.get(patients[row]) ?? []);
  return scoreRows(predictions.rows, scores, predictions.classes, { ...byPatient, positive });
}

function caseCautions(
  model: TrainedModel,
  dataset: Dataset,
  { unusualReason }: Application['notes'],
): Caution[] {
  const { unknownClasses } = mismatchOf(model, dataset);
  const predicted = unusualReason.length;
  const unusual = unusualReason.filter(Boolean).length;
  const excluded = currentCount(dataset) - predicted;
  return [
    ...cautioned(
      'left-out',
      excluded > 0 && `${counted(excluded, 'case is', 'cases are')} excluded, and not predicted.`,
      unknownClasses.length > 0 &&
        `The model's classes are ${model.pipeline.classes.join(', ')}. The metrics leave out ${counted(sum(unknownClasses.map(({ cases }) => cases)), 'case')} labelled ${listed(unknownClasses.map(({ name }) => `"${name}"`))}.`,
    ),
    ...cautioned(
      'method',
      !model.pipeline.pooling &&
        explainable(model) < predicted &&
        `The driving features are given for the first ${counted(explainable(model), 'case')} only.`,
    ),
    ...cautioned(
      'shift',
      unusual > MANY_UNUSUAL * predicted &&
        `Unlike the training data: ${unusual} of ${counted(predicted, 'case')}. Check the units and the population.`,
    ),
  ];
}

function describeValidated(
  { pipeline: { classes, encoders }, eventByTime }: TrainedModel,
  dataset: Dataset,
  truth: Int32Array,
  fresh: readonly number[],
): Application['described'] {
  const features = namesOf(encoders);
  const describe = (...cohorts: Cohort[]) => describeCohorts(dataset, cohorts, features);
  const rows = fresh.filter((row) => truth[row] >= 0);
  return {
    byClass: describe({ name: 'All', rows }, ...classCohorts(classes, truth, rows)),
    byCohort: describe(
      { name: 'Scored', rows },
      {
        name: eventByTime ? 'Censored or unknown' : 'Unlabelled',
        rows: fresh.filter((row) => dataset.labels[row] === UNLABELLED),
      },
    ),
    grouped: patientColumn(dataset) !== undefined,
  };
}

/** Predicts every case. Columns are matched by name; labels of cases that are new to the model make it an external validation. */
export function applyModel(
  model: TrainedModel,
  given: Dataset,
  mapping: CaseMapping = NO_MAPPING,
  key?: Uint8Array,
): Application {
  const { positive, labelName } = model;
  const { classes } = model.pipeline;
  const ofExtractor = checkExtractor(model, given.origin);
  const { dataset: mapped, cautions } = mapCases(model, given, mapping);
  const timed = casesAtHorizon(model, mapped);
  const { dataset = mapped, followUp } = timed ?? {};
  const rows = rowsWhere(dataset, (label) => label !== EXCLUDED);
  if (rows.length === 0) throw new InputError('Every case is excluded, so there is none to predict.');
  const overlap = findOverlap(model, dataset, rows, mapping.newPatients, key);
  const { predictions, notes } = predictCases(model, dataset, rows, overlap);

  const truth = dataset.labels.map((label) => classes.indexOf(dataset.classes[label]));
  const patients = groupCodes(dataset);
  const reference = { truth, weights: new Float64Array(dataset.rows).fill(1), patients, units: patients };
  const fresh = new Set(rows.filter((_, i) => !notes.seenInTraining[i]));
  const followed = followUp ? followedRows(followUp, fresh) : [];
  const tooShort = followUp && followed.length > 0 && reachFault(followUp, followed);
  if (followUp) weighByCensoring(reference.weights, followUp, followed);
  const marked = scoredCases(predictions, reference);
  const ofRows = tooShort ? [] : marked.filter(({ row }) => fresh.has(row));
  const ofPatients = judgePatients(model, predictions, patients);
  const leads = ofPatients && patientsHaveLabels(reference);
  const scored = leads
    ? [...groupBy(scoredCases(ofPatients, reference), ({ patient }) => patient).values()].flatMap(
        (own) => own.find(({ row }) => fresh.has(row)) ?? [],
      )
    : ofRows;
  const overTime =
    followUp &&
    judgeOverTime([predictions], { followUp, positive, units: patients, counts: (row) => fresh.has(row) });
  const validation =
    scored.length > 0 ? { ...assess(scored, { classes, positive }), ...(overTime && { overTime }) } : null;
  const dividing = validation ? reportedSubgroupColumns(dataset) : [];
  const shifts = featureShifts(model, dataset, rows);
  const isGiven = ({ feature }: FeatureShift) =>
    !mapping.columns.some(([name, column]) => name === feature && column === null);
  const isOtherLabel = marked.length > 0 && labelName && dataset.labelName && dataset.labelName !== labelName;
  return {
    version: APPLICATION_VERSION,
    classes,
    positive,
    calibrated: model.calibration !== null,
    ...(model.eventByTime && { byWhen: within(model.eventByTime) }),
    rows: currentCount(dataset),
    predictions,
    notes,
    ...(ofPatients && { ofPatients }),
    ...(leads && validation && { byCase: assess(ofRows, { classes, positive }) }),
    validation,
    overlap: overlap.cases.size,
    patientOverlap: overlap.ofPatients.size,
    checks: overlap.checks,
    subgroups: dividing.map((column) => ({
      column: column.name,
      subgroups: metricsByColumn(scored, column, positive),
    })),
    shifts,
    described: validation && describeValidated(model, dataset, truth, [...fresh]),
    cautions: ranked(
      marked.length > 0 ? overlapCautions(overlap, rows.length, ofRows.length, mapping.newPatients) : [],
      cautions,
      ofExtractor,
      shiftCautions(shifts.filter(isGiven), rows.length),
      caseCautions(model, mapped, notes),
      timed?.cautions ?? [],
      cautioned('censoring', tooShort && `${tooShort} So there are predictions, but no figures.`),
      cautioned(
        'other-label',
        isOtherLabel && `The model learned "${labelName}", but is checked against "${dataset.labelName}".`,
      ),
      validation ? performanceCautions(validation, scored, classes, leads ? scoredUnit(model) : 'case') : [],
    ),
  };
}
