import type { Arena } from './engine';

const MAX_ITERATIONS = 1_000_000;

/** The layout is set in assembly/state.ts. */
export const machineBytes = (paddedRows: number) => 32 * paddedRows + 64;

/** One two-class SVM on a kernel matrix. Its arrays are views, which each `solve` rewrites. */
export class Machine {
  /** yα for each row. */
  readonly coefficients: Float64Array;
  /** f(x) for each row, whether or not it was trained on. */
  readonly decisions: Float32Array;
  private readonly offset: Float64Array;

  constructor(
    private readonly arena: Arena,
    private readonly address: number,
    private readonly scratch: Float32Array,
    rows: number,
  ) {
    this.coefficients = new Float64Array(arena.buffer, address, rows);
    this.decisions = arena.floats(address + 8 * scratch.length, rows);
    this.offset = new Float64Array(arena.buffer, address + 32 * scratch.length, 1);
    this.reset();
  }

  reset(): void {
    this.arena.kernels.resetMachine(this.address);
  }

  get bias(): number {
    return this.offset[0];
  }

  /**
   * Sets the rows labelled `positive` against the other labelled ones, each at its own cost, starting
   * from the last solution. Returns false if the iteration cap was reached.
   */
  solve(labels: Int32Array, positive: number, costs: Float32Array, maxIterations = MAX_ITERATIONS): boolean {
    const { scratch } = this;
    for (let row = 0; row < labels.length; row++) {
      scratch[row] = costs[row] * (2 * +(labels[row] === positive) - +(labels[row] >= 0));
    }
    return this.arena.kernels.solve(this.address, scratch.byteOffset, maxIterations) >= 0;
  }
}
