import { InputError } from '../errors';
import { predictorFinder, standsAlone, type Predictor } from './blocks';
import { EXCLUDED, featureColumns, type Column, type Dataset } from './dataset';
import { encode, encodedWidth, fitBanded, fitEncoder, type Encoder, type Scaling } from './encoding';
import { groupCodes, patientColumn, resamplingUnits, unitTest } from './identity';
import type { Problem } from './problem';
import { isSurroundings } from './surroundings';
import { tileColumns, type TileRef } from './tile-rows';

declare const cleared: unique symbol;

/** What a model, a queue or a suggestion may see. Only `trainingCases` makes one, and `prepare` takes nothing else. */
export type TrainingCases = Dataset & { readonly [cleared]: true };

/** The labels with `held`, and all that share a resampling unit with them, as EXCLUDED. */
export function withholding(labels: Int32Array, units: Int32Array, held: Iterable<number>): Int32Array {
  const isHeld = unitTest(units, held);
  const kept = labels.slice();
  for (let row = 0; row < kept.length; row++) if (isHeld(row)) kept[row] = EXCLUDED;
  return kept;
}

/** The training gate. It leaves out removed cases, the `held` ones with their patients and copies, and every column but the features. */
export function trainingCases(
  dataset: Dataset,
  held: readonly number[] | Int32Array,
  units?: Int32Array,
): TrainingCases {
  const labels =
    held.length > 0
      ? withholding(dataset.labels, units ?? resamplingUnits(dataset), held)
      : dataset.labels.slice();
  for (const row of dataset.removed ?? []) labels[row] = EXCLUDED;
  const patients = patientColumn(dataset);
  const columns = dataset.columns.filter(
    (column) => (column.role === 'feature' && !isSurroundings(column)) || column === patients,
  );
  return { ...dataset, columns, labels } as Dataset as TrainingCases;
}

/** The rows that may be learned from, with the only labels that may be known. */
export interface TrainingPart {
  readonly labelled: readonly number[];
  /** The class of each row in `labelled`. */
  readonly y: readonly number[];
  readonly weights?: Float64Array;
  readonly unlabelled: readonly number[];
  readonly classes: number;
}

export interface Prepared {
  readonly problem: Problem;
  /** One for each feature of `problem`. Features that are constant or empty in the part have none. */
  readonly encoders: readonly Encoder[];
  /** The column of each, with its block. */
  readonly predictors: readonly Predictor[];
}

/** Imputes, encodes and scales a training part, learning from its rows alone. */
export function prepare(
  dataset: TrainingCases,
  part: TrainingPart,
  scale: Scaling,
  groups = groupCodes(dataset),
): Prepared {
  const rows = [...part.labelled, ...part.unlabelled];
  if (rows.some((row) => dataset.labels[row] === EXCLUDED))
    throw new Error('A withheld case reached a model.');
  // A whole block's columns mean nothing one by one, so they have no bands.
  const fit = (column: Column) =>
    scale === 'banded'
      ? standsAlone(column) && fitBanded(column, rows, groups)
      : fitEncoder(column, rows, scale);
  const encoders = featureColumns(dataset).flatMap((column) => fit(column) || []);
  if (encoders.length === 0) {
    throw new InputError(
      `No feature varies ${scale === 'banded' ? 'enough for two bands of five patients ' : ''}among the training cases, so there is nothing to learn from.`,
    );
  }
  const spans = new Int32Array(encoders.length + 1);
  encoders.forEach((feature, i) => (spans[i + 1] = spans[i] + encodedWidth(feature)));
  const units = encoders.flatMap((feature) =>
    feature.type === 'numeric' ? feature.unit : feature.levels.map(() => 1),
  );

  const problem: Problem = {
    x: encode(encoders, dataset, rows),
    y: Int32Array.from(part.y),
    ...(part.weights && { weights: part.weights }),
    classes: part.classes,
    groups: Int32Array.from(rows, (row) => groups[row]),
    sourceRows: Int32Array.from(rows),
    spans,
    units: Float64Array.from(units),
  };
  const predictorNamed = predictorFinder(dataset.columns);
  return { problem, encoders, predictors: encoders.map(({ name }) => predictorNamed(name)) };
}

/** Some tiles of the cases, as cases of their own. A withheld slide's are withheld. */
export const tileCases = (cases: TrainingCases, refs: readonly TileRef[]): TrainingCases => ({
  ...cases,
  rows: refs.length,
  columns: tileColumns(cases, refs),
  labels: Int32Array.from(refs, ({ row }) => cases.labels[row]),
  tiles: undefined,
});
