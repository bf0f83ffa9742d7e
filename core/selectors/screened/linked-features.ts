import { columnsOfFeatures, featureCount, type Problem } from '../../data/problem';
import { createTable, tableColumn, type Table } from '../../data/table';
import { KernelMatrix } from '../../kernels/kernel-matrix';
import { mean, range, variance } from '../../numbers';

/** The work grows with the square of the columns, and in wider tables nearly all are linked anyway. */
const MOST_COLUMNS = 3000;
const MOST_ROWS = 1000;
/** Roughly the chance that any two of a table of independent columns pass for linked. */
const FALSE_LINKS = 0.05;

/** One row for each column: its values in evenly spaced cases, centred and of length 1. */
function profiles(x: Table): Table {
  const cases = Math.min(x.rows, MOST_ROWS);
  const result = createTable(x.cols, cases);
  for (let j = 0; j < x.cols; j++) {
    const column = tableColumn(x, j);
    const values = new Float32Array(cases).map((_, i) => column[Math.floor((i * x.rows) / cases)]);
    const [centre, length] = [mean(values), Math.sqrt(variance(values) * cases) || 1];
    values.forEach((value, i) => (result.values[i * x.cols + j] = (value - centre) / length));
  }
  return result;
}

/**
 * The features that correlate with some other beyond chance, over labelled and unlabelled cases alike.
 * It takes no label to see this, and features that measure one thing in several ways stand out from noise.
 */
export function linkedFeatures(problem: Problem): number[] {
  const { x, spans } = problem;
  const features = range(featureCount(problem));
  if (x.cols > MOST_COLUMNS || x.rows < 4) return features;
  const table = profiles(x);
  // Fisher's z, with a Gaussian tail bound over all pairs.
  const chance = Math.tanh(Math.sqrt((2 * Math.log(x.cols ** 2 / 2 / FALSE_LINKS)) / (table.cols - 3)));
  // Between profiles, the RBF kernel with γ = ½ is exp(r − 1).
  const kernel = new KernelMatrix(table, { gamma: 0.5 });
  const [low, high] = [Math.exp(-chance - 1), Math.exp(chance - 1)];
  return features.filter((feature) => {
    const isLink = (value: number, other: number) =>
      (value < low || value > high) && (other < spans[feature] || other >= spans[feature + 1]);
    return columnsOfFeatures(problem, [feature]).some((column) => kernel.row(column).some(isLink));
  });
}
