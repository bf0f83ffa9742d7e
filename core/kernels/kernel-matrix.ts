import { clamp, range } from '../numbers';
import { Arena, padded, type Table } from './engine';
import { Machine, machineBytes } from './machine';

/** The whole matrix is kept up to 10,000 rows; past that, this holds the rows most recently used. */
const STORE_BYTES = 400_000_000;
/** Room for the kernel among the rows that shrinking keeps: up to 4,000 of them. */
const PACKED_BYTES = 64_000_000;
const FEWEST_SLOTS = 4;
const MOST_NEAREST = 32;
/** Added to a kernel value to leave it out or to admit it. A look-up is quicker here than a branch. */
const MASKS = Float32Array.of(-Infinity, 0);

export interface KernelOptions {
  readonly gamma: number;
  /** Default: all. */
  readonly columns?: readonly number[];
  /** How many SVMs will be trained side by side. Default: none. */
  readonly machines?: number;
  readonly storeBytes?: number;
  /** Rows are worked out when first used. That is quicker for a single fit, which uses only its support vectors'. */
  readonly isLazy?: boolean;
}

/** The RBF kernel (eq. 4) between the rows of a table. Only the newest one can be used: see `Arena`. */
export class KernelMatrix {
  readonly rows: number;
  readonly machines: readonly Machine[];
  private readonly arena: Arena;
  private readonly scratch: Float32Array;
  private readonly query: Float32Array;
  private readonly answers: Float32Array;
  /** Rows are answered four at a time, so the next may be there already. */
  private asked?: { readonly table: Table; readonly next: number };
  private readonly places: Int32Array;
  private readonly memory: Float32Array;

  constructor(
    x: Table,
    { gamma, columns = range(x.cols), machines = 0, storeBytes = STORE_BYTES, isLazy }: KernelOptions,
  ) {
    const paddedRows = padded(x.rows, 16);
    const rowBytes = 4 * paddedRows;
    const slots = clamp(Math.floor(storeBytes / rowBytes), FEWEST_SLOTS, paddedRows);
    const dataBytes = (rowBytes + 4) * columns.length;
    const sizes = [
      rowBytes,
      32 * columns.length,
      4 * rowBytes,
      dataBytes,
      4 * rowBytes,
      machines * machineBytes(paddedRows),
    ];
    const packedBytes = machines > 0 ? Math.min(PACKED_BYTES, (paddedRows * rowBytes) / 2) : 0;
    const arena = new Arena([...sizes, 8 * MOST_NEAREST, slots * rowBytes, 10 * rowBytes + packedBytes]);
    const [scratch, query, answers, data, index, firstMachine, places, store, packed] = arena.blocks;
    this.places = arena.integers(places, MOST_NEAREST);
    this.rows = x.rows;
    this.arena = arena;
    this.scratch = arena.floats(scratch, paddedRows);
    this.query = arena.floats(query, 8 * columns.length);
    this.answers = arena.floats(answers, 4 * paddedRows);
    this.memory = new Float32Array(arena.buffer);

    const { kernels } = arena;
    kernels.openKernel(x.rows, columns.length, gamma, data, index, store, slots);
    kernels.openShrinking(packed, packedBytes);
    columns.forEach((column, j) => {
      this.scratch.set(x.values.subarray(column * x.rows, (column + 1) * x.rows));
      kernels.loadColumn(j, scratch);
    });
    if (slots === paddedRows && !isLazy) kernels.completeKernel();
    // Not map(), whose kind of array changes once it is optimised, so that every reader is compiled twice.
    const made: Machine[] = [];
    for (let m = 0; m < machines; m++)
      made.push(new Machine(arena, firstMachine + m * machineBytes(paddedRows), this.scratch, x.rows));
    this.machines = made;
  }

  /** A view, good until the next call. */
  row(row: number): Float32Array {
    const start = this.arena.kernels.kernelRow(row) >>> 2;
    return this.memory.subarray(start, start + this.rows);
  }

  /** Up to `count` other rows, of at most 32, the nearest first. A view, good until the next call. */
  nearestTo(row: number, count: number): Int32Array {
    const { kernels } = this.arena;
    const found = kernels.largestFloats(
      kernels.kernelRow(row),
      this.rows,
      row,
      count,
      this.places.byteOffset,
    );
    return this.places.subarray(0, found);
  }

  /** The kernel between every row and row `row` of another table. A view, good until the next call. Rising rows are quickest. */
  against(table: Table, row: number): Float32Array {
    const { query, answers, asked, scratch } = this;
    const place = row % 4;
    const first = row - place;
    if (asked?.table !== table || asked.next !== row || place === 0) {
      for (let j = 0; j < table.cols; j++)
        for (let i = 0; i < 4; i++)
          query[8 * j + i] = table.values[j * table.rows + Math.min(first + i, table.rows - 1)];
      this.arena.kernels.queryKernel(query.byteOffset, answers.byteOffset);
    }
    this.asked = { table, next: row + 1 };
    return answers.subarray(place * scratch.length, (place + 1) * scratch.length);
  }

  /** For each of `rows`, its largest kernel value among the rows with a label other than `own`, or −∞. */
  nearestRivals(rows: readonly number[], labels: Int32Array, own: number): number[] {
    const mask = this.scratch.fill(-Infinity, labels.length);
    for (let row = 0; row < labels.length; row++)
      mask[row] = MASKS[+(labels[row] >= 0) & +(labels[row] !== own)];
    return rows.map((row) => this.arena.kernels.nearest(row, mask.byteOffset));
  }
}

/** The distance in the kernel's feature space (eq. 7). */
export function kernelDistance(kernelValue: number): number {
  return Math.sqrt(Math.max(0, 2 - 2 * kernelValue));
}
