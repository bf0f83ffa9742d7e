import { tableColumn, type Table } from '../data/table';
import { clamp, range } from '../numbers';
import { Arena } from './engine';
import { Machine, machineBytes } from './machine';

/** The whole matrix is kept up to 10,000 rows; past that, this holds the rows most recently used. */
const STORE_BYTES = 400_000_000;
/** Room for the kernel among the rows that shrinking keeps: up to 4,000 of them. */
const PACKED_BYTES = 64_000_000;
const FEWEST_SLOTS = 4;
/** Added to a kernel value to leave it out or to admit it. A look-up is quicker here than a branch. */
const MASKS = Float32Array.of(-Infinity, 0);

export interface KernelOptions {
  readonly gamma: number;
  /** Default: all. */
  readonly columns?: readonly number[];
  /** How many SVMs will be trained side by side. Default: none. */
  readonly machines?: number;
  readonly storeBytes?: number;
}

/** The RBF kernel (eq. 4) between the rows of a table. Only the newest one can be used: see `Arena`. */
export class KernelMatrix {
  readonly rows: number;
  readonly machines: readonly Machine[];
  private readonly arena: Arena;
  private readonly scratch: Float32Array;
  private readonly query: Float32Array;
  private readonly memory: Float32Array;

  constructor(
    x: Table,
    { gamma, columns = range(x.cols), machines = 0, storeBytes = STORE_BYTES }: KernelOptions,
  ) {
    const padded = Math.ceil(x.rows / 16) * 16;
    const rowBytes = 4 * padded;
    const slots = clamp(Math.floor(storeBytes / rowBytes), FEWEST_SLOTS, padded);
    const dataBytes = (rowBytes + 4) * columns.length;
    const sizes = [rowBytes, 4 * columns.length, dataBytes, 4 * rowBytes, machines * machineBytes(padded)];
    const packedBytes = machines > 0 ? Math.min(PACKED_BYTES, (padded * rowBytes) / 2) : 0;
    const arena = new Arena([...sizes, slots * rowBytes, 10 * rowBytes + packedBytes]);
    const [scratch, query, data, index, firstMachine, store, packed] = arena.blocks;
    this.rows = x.rows;
    this.arena = arena;
    this.scratch = arena.floats(scratch, padded);
    this.query = arena.floats(query, columns.length);
    this.memory = new Float32Array(arena.buffer);

    const { kernels } = arena;
    kernels.openKernel(x.rows, columns.length, gamma, data, index, store, slots);
    kernels.openShrinking(packed, packedBytes);
    columns.forEach((column, j) => {
      this.scratch.set(tableColumn(x, column));
      kernels.loadColumn(j, scratch);
    });
    if (slots === padded) kernels.completeKernel();
    // Not map(), whose kind of array changes once it is optimised, so that every reader is compiled twice.
    const made: Machine[] = [];
    for (let m = 0; m < machines; m++)
      made.push(new Machine(arena, firstMachine + m * machineBytes(padded), this.scratch, x.rows));
    this.machines = made;
  }

  /** A view, good until the next call. */
  row(row: number): Float32Array {
    const start = this.arena.kernels.kernelRow(row) >>> 2;
    return this.memory.subarray(start, start + this.rows);
  }

  /** The kernel between every row and row `row` of another table. A view, good until the next call. */
  against(other: Table, row: number): Float32Array {
    for (let j = 0; j < other.cols; j++) this.query[j] = other.values[j * other.rows + row];
    this.arena.kernels.queryKernel(this.query.byteOffset, this.scratch.byteOffset);
    return this.scratch;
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
