import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { z } from 'zod';
import { roundSize, roundWithin } from '../../data/coarse';
import { cellValue, type Column } from '../../data/dataset';
import { levelFinder, type Encoder } from '../../data/encoding';
import { tableColumn, tableRow, takeRows, type Table } from '../../data/table';
import { mean, quantile, range, variance } from '../../numbers';

/** With more columns than this, their correlations are not modelled. */
const MOST_CORRELATED = 100;
const LEAST_SHRINKAGE = 0.05;
const [PARTS, SHARE_WITHIN] = [5, 0.99];

/** Where the encoded training cases lie. */
export const applicabilityDomain = z.object({
  centre: z.array(z.number()),
  spread: z.array(z.number().positive()),
  /** The Cholesky factor of the columns' correlations, as a lower triangle. */
  factor: z.array(z.array(z.number())).nullable(),
  /** A case at a greater Mahalanobis distance is unlike the training data. */
  limit: z.number().nonnegative(),
});
export type ApplicabilityDomain = z.infer<typeof applicabilityDomain>;
type Cloud = Omit<ApplicabilityDomain, 'limit'>;

function standardised({ centre, spread }: Omit<Cloud, 'factor'>, values: readonly number[]): number[] {
  return values.map((value, j) => (value - centre[j]) / spread[j]);
}

export function mahalanobis(cloud: Cloud, values: readonly number[]): number {
  const offsets = standardised(cloud, values);
  cloud.factor?.forEach((row, i) => {
    for (let j = 0; j < i; j++) offsets[i] -= row[j] * offsets[j];
    offsets[i] /= row[i];
  });
  return Math.sqrt(offsets.reduce((total, offset) => total + offset ** 2, 0));
}

function fitCloud(x: Table): Cloud {
  const columns = range(x.cols).map((column) => tableColumn(x, column));
  const scales = { centre: columns.map(mean), spread: columns.map((own) => Math.sqrt(variance(own)) || 1) };
  if (x.cols > MOST_CORRELATED) return { ...scales, factor: null };
  // Shrinking toward no correlation keeps the matrix invertible when the cases are few.
  const shrinkage = Math.max(LEAST_SHRINKAGE, x.cols / (x.cols + x.rows));
  const offsets = new Matrix(range(x.rows).map((row) => standardised(scales, tableRow(x, row))));
  const correlations = offsets
    .transpose()
    .mmul(offsets)
    .mul((1 - shrinkage) / x.rows)
    .add(Matrix.eye(x.cols, x.cols, shrinkage));
  const lower = new CholeskyDecomposition(correlations).lowerTriangularMatrix.to2DArray();
  return { ...scales, factor: lower.map((row, i) => row.slice(0, i + 1)) };
}

/** The limit comes from held-out distances, since a case is always nearer to a cloud that it helped to shape. */
export function fitApplicabilityDomain(x: Table): ApplicabilityDomain {
  const distances = range(PARTS).flatMap((part) => {
    const isHeld = (row: number) => row % PARTS === part;
    const rest = range(x.rows).filter((row) => !isHeld(row));
    const cloud = fitCloud(takeRows(x, rest));
    return range(x.rows).flatMap((row) => (isHeld(row) ? mahalanobis(cloud, tableRow(x, row)) : []));
  });
  return { ...fitCloud(x), limit: quantile(Float64Array.from(distances).sort(), SHARE_WITHIN) };
}

/** In round numbers, and without correlations: those of a rare or wild value spell out its patient's row. */
export function coarseDomain(x: Table, leastLimit: number): ApplicabilityDomain {
  const columns = range(x.cols).map((column) => tableColumn(x, column));
  const spread = columns.map((own) => roundSize(Math.sqrt(variance(own)) || 1));
  const cloud = {
    centre: columns.map((own, j) => roundWithin(mean(own), spread[j] / 10)),
    spread,
    factor: null,
  };
  const distances = Float64Array.from(range(x.rows), (row) => mahalanobis(cloud, tableRow(x, row))).sort();
  // New cases lie a little farther out than those that shaped the cloud.
  const limit = Math.max(leastLimit, quantile(distances, SHARE_WITHIN) * (1 + PARTS / x.rows));
  return { ...cloud, limit: Number(limit.toPrecision(2)) };
}

/** One feature in a set of cases: a mean and an SD in its own units, or for each category its share and that share's SD. */
export const featureProfile = z.object({
  missing: z.number().nullable(),
  /** Empty if no case has a value. */
  parts: z.array(z.object({ mean: z.number(), sd: z.number() })),
});
export type FeatureProfile = z.infer<typeof featureProfile>;

export function profileFeature(
  feature: Encoder,
  column: Column | undefined,
  rows: readonly number[],
): FeatureProfile {
  const cells = column ? rows.flatMap((row) => cellValue(column, row) ?? []) : [];
  const missing = 1 - cells.length / rows.length;
  if (cells.length === 0) return { missing, parts: [] };
  const describe = (values: number[]) => ({ mean: mean(values), sd: Math.sqrt(variance(values)) || 0 });
  if (feature.type === 'numeric') return { missing, parts: [describe(cells.map(Number))] };
  const codes = cells.map(levelFinder(feature.levels));
  return {
    missing,
    parts: feature.levels.map((_, level) => describe(codes.map((code) => Number(code === level)))),
  };
}
