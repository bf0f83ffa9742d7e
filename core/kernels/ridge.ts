import { range } from '../numbers';
import { Arena, padded, type Table } from './engine';

/** The gradient, as a share of the cases' weight, at which a fit stops. Floats are enough for a rough one, and quicker. */
const TOLERANCE = { exact: 1e-9, rough: 1e-4 };

/** Fits ridge logistic regression to the first rows of a table, as often as wanted. The layout is set in assembly/ridge.ts. */
export class RidgeSolver {
  private readonly arena: Arena;
  private readonly rows: number;
  private readonly width: number;
  private readonly cols: number;

  constructor(
    x: Table,
    private readonly labels: Int32Array,
    private readonly equations: number,
  ) {
    const [rows, width] = [padded(labels.length, 4), padded(x.cols + 1, 4)];
    const sizes = [4 * rows * width, 4 * rows, 8 * 5 * equations * width, 8 * (2 + 3 * equations) * rows];
    const arena = new Arena(sizes, 'side');
    const [tableAt, labelsAt] = arena.blocks;
    const table = arena.floats(tableAt, rows * width).fill(0);
    for (let j = 0; j < x.cols; j++)
      table.set(x.values.subarray(j * x.rows, j * x.rows + labels.length), j * rows);
    table.fill(1, x.cols * rows, (x.cols + 1) * rows);
    arena.integers(labelsAt, rows).fill(0).set(labels);
    arena.kernels.openRidge(tableAt, labelsAt, rows, width, x.cols, equations);
    this.arena = arena;
    this.rows = rows;
    this.width = width;
    this.cols = x.cols;
  }

  /**
   * `weights` and `start` have each equation's coefficients, then its intercept. A row whose weight in `cases` is 0 takes
   * no part, but has its `sums` and its log loss too. Those are views, good until the next fit.
   */
  fit(cases: Float64Array, penalty: number, precision: keyof typeof TOLERANCE, start?: readonly number[][]) {
    const { arena, rows, width, equations } = this;
    const [, , weightsAt, casesAt] = arena.blocks;
    const isExact = precision === 'exact';
    const view = (at: number, length: number) =>
      isExact ? arena.doubles(at, length) : arena.floats(at, length);
    const weights = view(weightsAt, equations * width).fill(0);
    start?.forEach((own, k) => weights.set(own, k * width));
    const byRow = view(casesAt, (2 + equations) * rows);
    byRow.fill(0, 0, rows).set(cases);
    const tolerance = TOLERANCE[precision] * cases.reduce((total, weight) => total + weight, 0);
    const minimise = isExact ? arena.kernels.minimiseInDoubles : arena.kernels.minimiseInFloats;
    const converged = minimise(weightsAt, casesAt, penalty, tolerance) !== 0;
    const ofRows = (place: number) => byRow.subarray(place * rows, place * rows + this.labels.length);
    return {
      converged,
      weights: range(equations).map((k) =>
        Array.from(weights.subarray(k * width, k * width + this.cols + 1)),
      ),
      losses: ofRows(1),
      sums: range(equations).map((k) => ofRows(2 + k)),
    };
  }
}
