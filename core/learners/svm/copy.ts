// An SVM without its support vectors: a linear term and kernels on random points, fitted to its scores by ridge regression.
import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { roundSize, roundWithin } from '../../data/coarse';
import { createTable, tableColumn, tableFromRows, tableRow, type Table } from '../../data/table';
import { KernelMatrix } from '../../kernels/kernel-matrix';
import { clamp, dot, mean, range, sum, variance } from '../../numbers';
import { normal } from '../../random';
import { reweighted, type Copying } from '../copying';
import { scoreSvm, type SvmModel } from './model';

// These were chosen by agreement with the exact model, and never by labels.
const [FEWEST_POINTS, MOST_POINTS, POINTS_PER_COLUMN, MOST_CELLS] = [200, 600, 25, 3e5];
/** Wider kernels reach from the random points to the cases. */
const GAMMA_SHARE = 0.7;
const RIDGE = 1e-5;
const PROBES_FOR_SLOPE = 200;

/** Each machine's mean gradient, up to a factor. Among many columns, random points would miss this direction. */
function meanSlopes({ gamma, vectors, machines }: SvmModel, x: Table): number[][] {
  const kernel = new KernelMatrix(tableFromRows(vectors), { gamma, storeBytes: 0 });
  const rows = range(Math.min(x.rows, PROBES_FOR_SLOPE));
  const near = rows.map((row) => kernel.against(x, row).slice(0, vectors.length));
  return machines.map(({ coefficients }) => {
    const ofVectors = coefficients.map((own, i) => own * sum(near.map((values) => values[i])));
    const ofProbes = near.map((values) => dot(coefficients, values));
    return range(x.cols).map(
      (j) => sum(vectors.map((vector, i) => ofVectors[i] * vector[j])) - dot(ofProbes, tableColumn(x, j)),
    );
  });
}

/** A fit for each target. The columns of `terms` are standardised in place. */
function ridge(terms: Table, targets: readonly number[][]) {
  const columns = range(terms.cols).map((j) => tableColumn(terms, j));
  const centres = columns.map(mean);
  const spreads = columns.map((column) => Math.max(1e-12, Math.sqrt(variance(column))));
  columns.forEach((column, j) => column.set(column.map((value) => (value - centres[j]) / spreads[j])));
  const gram = Matrix.eye(terms.cols, terms.cols, RIDGE * terms.rows).to2DArray();
  columns.forEach((own, i) => {
    for (let j = 0; j <= i; j++) {
      // Not dot(), which sees every kind of array and is several times slower.
      const other = columns[j];
      let total = gram[i][j];
      for (let row = 0; row < own.length; row++) total += own[row] * other[row];
      gram[i][j] = gram[j][i] = total;
    }
  });
  const solver = new CholeskyDecomposition(gram);
  return targets.map((target) => {
    const solved = solver.solve(Matrix.columnVector(columns.map((column) => dot(column, target))));
    const weights = solved.to1DArray().map((weight, j) => weight / spreads[j]);
    return { weights, bias: mean(target) - dot(weights, centres) };
  });
}

export function copySvm(exact: SvmModel, copying: Copying): SvmModel {
  const { probes, exactProbes, random } = copying;
  const scores = scoreSvm(exact, exactProbes);
  const targets = exact.machines.map((_, m, { length }) => scores.map((own) => own[length === 1 ? 1 : m]));
  const slopes = meanSlopes(exact, exactProbes).map((own) => reweighted(own, 0, copying).coefficients);
  // Each column is drawn by itself. With the cases' correlations, the points would span the cases.
  const draws = range(probes.cols).map((j) => {
    const spread = roundSize(Math.sqrt(variance(tableColumn(probes, j))) || 1);
    const centre = roundWithin(mean(tableColumn(probes, j)), spread / 5);
    return () => Number(normal(random, centre, spread).toPrecision(4));
  });
  const wanted = Math.min(POINTS_PER_COLUMN * probes.cols, MOST_CELLS / probes.cols);
  const vectors = range(clamp(Math.round(wanted), FEWEST_POINTS, MOST_POINTS)).map(() =>
    draws.map((draw) => draw()),
  );
  const gamma = roundSize(exact.gamma * GAMMA_SHARE);
  const kernel = new KernelMatrix(tableFromRows(vectors), { gamma, storeBytes: 0 });
  const terms = createTable(probes.rows, vectors.length + slopes.length);
  for (let row = 0; row < probes.rows; row++) {
    const values = tableRow(probes, row);
    const own = [
      ...kernel.against(probes, row).subarray(0, vectors.length),
      ...slopes.map((one) => dot(one, values)),
    ];
    own.forEach((value, j) => (terms.values[j * probes.rows + row] = value));
  }
  const machines = ridge(terms, targets).map(({ weights, bias }) => ({
    coefficients: weights.slice(0, vectors.length),
    linear: range(probes.cols).map((j) => sum(slopes.map((one, m) => weights[vectors.length + m] * one[j]))),
    bias,
  }));
  return { gamma, vectors, machines, advice: null };
}
