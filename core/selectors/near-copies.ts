import { columnsOfFeatures, featureCount, type Problem } from '../data/problem';
import { createTable, tableColumn, writeRow, type Table } from '../data/table';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { mean, range, variance } from '../numbers';

/** A column's values in evenly spaced cases, centred and of length 1, so that a dot product is a correlation. */
function standardisedSample(x: Table, column: number, cases: number): Float64Array {
  const all = tableColumn(x, column);
  const values = new Float64Array(cases);
  for (let i = 0; i < cases; i++) values[i] = all[Math.floor((i * x.rows) / cases)];
  const centre = mean(values);
  const factor = 1 / (Math.sqrt(variance(values) * cases) || 1);
  for (let i = 0; i < cases; i++) values[i] = (values[i] - centre) * factor;
  return values;
}

/** The work grows with the square of the columns, and in wider tables nearly all are linked anyway. */
const MOST_COLUMNS = 3000;
const MOST_ROWS = { links: 1000, copies: 500 };
/** Roughly the chance that any two of a table of independent columns pass for linked. */
const FALSE_LINKS = 0.05;

/**
 * The features that correlate with some other beyond chance, over labelled and unlabelled cases alike.
 * It takes no label to see this, and features that measure one thing in several ways stand out from noise.
 */
export function linkedFeatures(problem: Problem): number[] {
  const { x, spans } = problem;
  const features = range(featureCount(problem));
  if (x.cols > MOST_COLUMNS || x.rows < 4) return features;
  const cases = Math.min(x.rows, MOST_ROWS.links);
  const transposed = createTable(x.cols, cases);
  range(x.cols).forEach((j) => writeRow(transposed, j, standardisedSample(x, j, cases)));
  // Fisher's z, with a Gaussian tail bound over all pairs.
  const chance = Math.tanh(Math.sqrt((2 * Math.log(x.cols ** 2 / 2 / FALSE_LINKS)) / (cases - 3)));
  // Between standardised samples, the RBF kernel with γ = ½ is exp(r − 1).
  const kernel = new KernelMatrix(transposed, { gamma: 0.5 });
  const [low, high] = [Math.exp(-chance - 1), Math.exp(chance - 1)];
  return features.filter((feature) => {
    const isLink = (value: number, other: number) =>
      (value < low || value > high) && (other < spans[feature] || other >= spans[feature + 1]);
    return columnsOfFeatures(problem, [feature]).some((column) => kernel.row(column).some(isLink));
  });
}

/** Two features that correlate this strongly, either way, say much the same. */
const NEAR_COPY = 0.9;

/** Most pairs are soon too far apart, whichever way round, to correlate that strongly. */
function correlateStrongly(a: Float64Array, b: Float64Array): boolean {
  let product = 0;
  let squares = 0;
  for (let i = 0; i < a.length && squares / 2 - Math.abs(product) <= 1 - NEAR_COPY; i++) {
    product += a[i] * b[i];
    squares += a[i] * a[i] + b[i] * b[i];
  }
  return Math.abs(product) >= NEAR_COPY;
}

/**
 * A test of whether two features are near-copies, over labelled and unlabelled cases alike. Of two features with
 * categories, every column of the one must have its copy in the other.
 */
export function nearCopyTest(problem: Problem): (a: number, b: number) => boolean {
  const cases = Math.min(problem.x.rows, MOST_ROWS.copies);
  const sampleOf = (column: number) => standardisedSample(problem.x, column, cases);
  const samples: Float64Array[][] = [];
  const samplesOf = (feature: number) =>
    (samples[feature] ??= columnsOfFeatures(problem, [feature]).map(sampleOf));
  const covers = (a: number, b: number) =>
    samplesOf(a).every((own) => samplesOf(b).some((other) => correlateStrongly(own, other)));
  return (a, b) => a === b || (covers(a, b) && covers(b, a));
}

/** The first `most` features of a ranking that are no near-copy of an earlier one. */
export function withoutCopies(
  ranking: readonly number[],
  areCopies: ReturnType<typeof nearCopyTest>,
  most: number,
): number[] {
  const kept: number[] = [];
  for (const feature of ranking) {
    if (kept.length === most) break;
    if (!kept.some((earlier) => areCopies(earlier, feature))) kept.push(feature);
  }
  return kept;
}
