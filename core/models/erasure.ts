// Takes erased patients, or deleted columns, out of stored results. Their figures stay as they were reported.
import { cautioned, ranked, type Caution } from '../cautions';
import type { Characteristics } from '../data/characteristics';
import { EXCLUDED, UNLABELLED } from '../data/dataset';
import { idKey } from '../data/identity';
import { clearedCautions, redactor } from '../data/redaction';
import type { PredictionTable, ScoredRows } from '../evaluation/predictions';
import type { TrainedModel } from '../experiment/model/trained-model';
import type { ExperimentResult, HeldOutFigures } from '../experiment/results/result';
import { range } from '../numbers';
import { mapStrings } from '../strings';
import { counted } from '../wording';
import type { Application } from './application';
import { DRIVERS } from './drivers';

export const ERASED = '[erased]';

export interface Erased {
  readonly rows: readonly number[];
  readonly columns: readonly string[];
  /** The values that identify them, wherever those may have been written. */
  readonly values: readonly string[];
}

/** Of a list with `width` entries for each case. */
const atPlaces = <Item>(items: ArrayLike<Item>, places: readonly number[], width = 1) =>
  places.flatMap((place) => range(width).map((offset) => items[place * width + offset]));

function scoredAt<Scored extends ScoredRows>(scored: Scored, places: readonly number[]): Scored {
  const { classes, rows, scores, risks, aboveThreshold } = scored;
  const kept = (values: Float64Array, width: number) => Float64Array.from(atPlaces(values, places, width));
  return {
    ...scored,
    rows: Int32Array.from(atPlaces(rows, places)),
    scores: kept(scores, classes),
    risks: risks && kept(risks, classes),
    aboveThreshold: aboveThreshold && kept(aboveThreshold, 1),
  };
}

const erasureCautions = (cases: number) =>
  cautioned(
    'left-out',
    cases > 0 &&
      `Since then, ${counted(cases, 'case was', 'cases were')} erased. The stored figures still count them, but lists of cases and figures made from those do not.`,
  );

/** Only texts that came from the data, as a name may well be spelled like one of our own words. */
function erasedCautions(cautions: readonly Caution[], { values }: Erased, cases: number): Caution[] {
  return ranked(clearedCautions(cautions, redactor(values, ERASED)), erasureCautions(cases));
}

export function erasedFromModel(model: TrainedModel, { values }: Erased): TrainedModel {
  const redact = redactor(values, ERASED);
  const encoders = model.pipeline.encoders.map((one) =>
    one.type === 'numeric'
      ? one
      : {
          ...one,
          levels: one.levels.map((level, at) =>
            redact(level.name) === level.name ? level : { ...level, name: `${ERASED} ${at + 1}` },
          ),
        },
  );
  return { ...model, pipeline: { ...model.pipeline, encoders } };
}

export function erasedFromResult(result: ExperimentResult, erased: Erased): ExperimentResult {
  const { reference, features, spec, byCase } = result;
  const gone = new Set(erased.rows.filter((row) => reference.truth[row] >= UNLABELLED));
  const redact = redactor(erased.values, ERASED);
  const stays = ({ row, adviser = row }: { row: number; adviser?: number }) =>
    !gone.has(row) && !gone.has(adviser);
  const training = <Part extends ExperimentResult['final']>(part: Part): Part => ({
    ...part,
    advice: part.advice.map((batch) => ({ ...batch, overridden: batch.overridden.filter(stays) })),
    graph: part.graph && { ...part.graph, overridden: part.graph.overridden.filter(stays) },
  });
  const remaining = (table: PredictionTable) =>
    table.map((part) =>
      scoredAt(
        part,
        range(part.rows.length).filter((at) => !gone.has(part.rows[at])),
      ),
    );
  const cleared = ({ test, sites }: HeldOutFigures) => ({
    test: test && { ...test, source: redact(test.source) },
    sites: sites.map((site) => ({ ...site, name: redact(site.name) })),
  });
  return {
    ...result,
    spec: { ...spec, testWhere: spec.testWhere && redact(spec.testWhere) },
    ...cleared(result),
    ...(byCase && { byCase: { ...byCase, ...cleared(byCase) } }),
    reference: {
      ...reference,
      truth: reference.truth.map((label, row) => (gone.has(row) ? EXCLUDED : label)),
    },
    predictions: remaining(result.predictions),
    ...(result.patientPredictions && { patientPredictions: remaining(result.patientPredictions) }),
    features: {
      ...features,
      importance: features.importance.map(({ alone, ...one }) => ({
        ...one,
        alone: alone?.level ? { ...alone, level: redact(alone.level) } : alone,
      })),
      distributions: features.distributions
        .filter(({ feature }) => !erased.columns.includes(feature))
        .map((one) => ({ ...one, bins: one.bins.map(redact) })),
    },
    folds: result.folds.map(training),
    final: training(result.final),
    model: erasedFromModel(result.model, erased),
    cautions: erasedCautions(result.cautions, erased, gone.size),
  };
}

export const erasedFromStudy = (result: StudyLike, erased: Erased) => ({
  ...result,
  cautions: erasedCautions(result.cautions, erased, 0),
});
type StudyLike = { readonly cautions: readonly Caution[] };

/** `ids` are the patients' own. With `sameRows`, the validation was of the very dataset. */
export function erasedFromValidation(
  applied: Application,
  erased: Erased,
  ids: readonly string[],
  sameRows: boolean,
): Application {
  const { predictions, ofPatients, notes, described } = applied;
  const [rows, keys] = [new Set(sameRows ? erased.rows : []), new Set(ids.map(idKey))];
  const isTheirs = (at: number) =>
    [notes.id?.[at], notes.groupName?.[at]].some((name) => name && keys.has(idKey(name)));
  const places = range(predictions.rows.length).filter(
    (at) => !rows.has(predictions.rows[at]) && !(notes.seenInTraining[at] && isTheirs(at)),
  );
  const redact = redactor(erased.values, ERASED);

  const isKept = (name: string | null) => !sameRows || !erased.columns.includes(name ?? '');
  const table = (one: Characteristics) => ({
    ...one,
    variables: one.variables
      .filter(({ title }) => isKept(title))
      .map(({ summary, ...variable }) => ({
        ...variable,
        summary:
          summary.kind === 'levels' ? { ...summary, levels: mapStrings(summary.levels, redact) } : summary,
      })),
  });
  const lists = {
    id: notes.id && atPlaces(notes.id, places),
    groupName: notes.groupName && atPlaces(notes.groupName, places),
    driverValue: atPlaces(
      notes.driverValue.map((value, at) => (isKept(notes.driver[at]) ? value : null)),
      places,
      DRIVERS,
    ),
  };
  return {
    ...applied,
    predictions: scoredAt(predictions, places),
    ...(ofPatients && { ofPatients: scoredAt(ofPatients, places) }),
    notes: {
      ...mapStrings(lists, redact),
      truth: atPlaces(notes.truth, places),
      seenInTraining: atPlaces(notes.seenInTraining, places),
      unusualReason: atPlaces(notes.unusualReason, places),
      driver: atPlaces(notes.driver, places, DRIVERS),
      driverEffect: Float64Array.from(atPlaces(notes.driverEffect, places, DRIVERS)),
    },
    subgroups: mapStrings(
      applied.subgroups.filter(({ column }) => isKept(column)),
      redact,
    ),
    shifts: applied.shifts.map((one) => ({ ...one, category: one.category && redact(one.category) })),
    described: described && {
      ...described,
      byClass: table(described.byClass),
      byCohort: table(described.byCohort),
    },
    cautions: erasedCautions(applied.cautions, erased, predictions.rows.length - places.length),
  };
}
