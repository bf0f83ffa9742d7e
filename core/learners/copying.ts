import type { Table } from '../data/table';
import { dot } from '../numbers';
import type { Random } from '../random';

/** What a learner is given to make a model that holds no case. The copy reads fewer columns, on other scales. */
export interface Copying {
  /** Each of the copy's columns, times `scale`, is the exact model's column `from` less its `origin`. */
  readonly columns: readonly { readonly from: number; readonly scale: number }[];
  /** For each of the exact model's columns. One that the copy lacks stays at this value. */
  readonly origin: readonly number[];
  /** Made-up cases, as the copy and as the exact model read them. */
  readonly probes: Table;
  readonly exactProbes: Table;
  /** The training cases as the copy reads them, and a number for each that is equal within a patient. */
  readonly cases: Table;
  readonly patientOf: Int32Array;
  /** How many patients the model was trained on. */
  readonly patients: number;
  readonly random: Random;
}

/** The same weighted sum, of the copy's columns. */
export const reweighted = (
  weights: readonly number[],
  intercept: number,
  { columns, origin }: Pick<Copying, 'columns' | 'origin'>,
) => ({
  coefficients: columns.map(({ from, scale }) => weights[from] * scale),
  intercept: intercept + dot(weights, origin),
});
