import { KERNELS_BASE64 } from './compiled';

/** Numbers ready for a learner. Feature-major: row i, column j is `values[j * rows + i]`. */
export interface Table {
  readonly rows: number;
  readonly cols: number;
  readonly values: Float32Array;
}

type Minimiser = (weights: number, cases: number, penalty: number, tolerance: number) => number;
type LayerKernel = (
  weights: number,
  source: number,
  width: number,
  target: number,
  units: number,
  rowBytes: number,
) => void;

/** The exports of assembly/index.ts. Arrays are passed as byte addresses. */
interface Kernels {
  readonly memory: WebAssembly.Memory;
  heapBase(): number;
  openKernel(
    rows: number,
    columns: number,
    gamma: number,
    data: number,
    index: number,
    store: number,
    slots: number,
  ): void;
  loadColumn(column: number, source: number): void;
  completeKernel(): void;
  kernelRow(row: number): number;
  queryKernel(query: number, target: number): void;
  nearest(row: number, mask: number): number;
  layerOutputs: LayerKernel;
  layerSlopes: LayerKernel;
  hiddenDeltas: LayerKernel;
  outputDeltas(outputs: number, targets: number, bytes: number): number;
  manhattanRow(own: number, data: number, rows: number, rowBytes: number, target: number): void;
  addDifferences(a: number, b: number, rowBytes: number, weight: number, totals: number): void;
  breed(genes: number, stride: number, scaleFactor: number, rate: number, forced: number, seed: number): void;
  largestKeys(keys: number, features: number, heap: number, count: number): void;
  sortDoubles(values: number, bytes: number): void;
  largestFloats(values: number, length: number, skipped: number, count: number, places: number): number;
  rampTotals(own: number, count: number, others: number, otherBytes: number): void;
  addPulledSquares(
    x: number,
    columns: number,
    stride: number,
    pulls: number,
    own: number,
    totals: number,
  ): void;
  openRidge(x: number, y: number, rows: number, width: number, intercept: number, equations: number): void;
  minimiseInFloats: Minimiser;
  minimiseInDoubles: Minimiser;
  openShrinking(space: number, bytes: number): void;
  resetMachine(machine: number): void;
  solve(machine: number, signedCosts: number, maxIterations: number): number;
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

/** The `side` memory is for brief work while a kernel matrix lives in the `main` one. */
type Space = 'main' | 'side';
const spaces: Partial<Record<Space, { readonly exports: Kernels; claims: number }>> = {};
let compiled: WebAssembly.Module | undefined;

function instantiate(): Kernels {
  compiled ??= new WebAssembly.Module(Uint8Array.from(atob(KERNELS_BASE64), (one) => one.charCodeAt(0)));
  return new WebAssembly.Instance(compiled).exports as unknown as Kernels;
}

export const padded = (count: number, multiple: number) => Math.ceil(count / multiple) * multiple;
const aligned = (bytes: number) => padded(bytes, CACHE_LINE_BYTES);

/**
 * Blocks of WebAssembly memory, of the given sizes in bytes and not zeroed. Fresh memory is slow to
 * touch, so every arena of a space reuses the same, and making one ends the life of the one before.
 */
export class Arena {
  readonly blocks: readonly number[];
  readonly buffer: ArrayBuffer;
  private readonly space;
  private readonly claim: number;

  constructor(sizes: readonly number[], space: Space = 'main') {
    this.space = spaces[space] ??= { exports: instantiate(), claims: 0 };
    this.claim = ++this.space.claims;
    const { memory, heapBase } = this.space.exports;
    let end = aligned(heapBase());
    const blocks: number[] = [];
    for (const size of sizes) {
      blocks.push(end);
      end += aligned(size);
    }
    this.blocks = blocks;
    const lacking = end - memory.buffer.byteLength;
    if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE_BYTES));
    this.buffer = memory.buffer;
  }

  get kernels(): Kernels {
    if (this.claim !== this.space.claims)
      throw new Error('This memory has been taken over by a later computation.');
    return this.space.exports;
  }

  doubles(address: number, length: number): Float64Array {
    return new Float64Array(this.buffer, address, length);
  }

  integers(address: number, length: number): Int32Array {
    return new Int32Array(this.buffer, address, length);
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.buffer, address, length);
  }
}
