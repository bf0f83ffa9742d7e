import { columnsOfFeatures, featureCount, type Problem } from '../data/problem';
import { createTable, tableColumn, type Table } from '../data/table';
import { KernelMatrix } from '../kernels/kernel-matrix';
import { dot, mean, range, variance } from '../numbers';

/** A column's values in evenly spaced cases, centred and of length 1, so that a dot product is a correlation. */
function standardisedSample(x: Table, column: number, cases: number): Float32Array {
  const all = tableColumn(x, column);
  const values = new Float32Array(cases).map((_, i) => all[Math.floor((i * x.rows) / cases)]);
  const centre = mean(values);
  const length = Math.sqrt(variance(values) * cases) || 1;
  return values.map((value) => (value - centre) / length);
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
  for (let j = 0; j < x.cols; j++)
    standardisedSample(x, j, cases).forEach((value, i) => (transposed.values[i * x.cols + j] = value));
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

/**
 * A test of whether two features are near-copies, over labelled and unlabelled cases alike. Of two features with
 * categories, every column of the one must have its copy in the other.
 */
export function nearCopyTest(problem: Problem): (a: number, b: number) => boolean {
  const cases = Math.min(problem.x.rows, MOST_ROWS.copies);
  // As doubles, since `dot` is quickest while it meets one kind of array.
  const sampleOf = (column: number) => new Float64Array(standardisedSample(problem.x, column, cases));
  const samples: Float64Array[][] = [];
  const samplesOf = (feature: number) =>
    (samples[feature] ??= columnsOfFeatures(problem, [feature]).map(sampleOf));
  const covers = (a: number, b: number) =>
    samplesOf(a).every((own) => samplesOf(b).some((other) => Math.abs(dot(own, other)) >= NEAR_COPY));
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
