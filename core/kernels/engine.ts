import { KERNELS_BASE64 } from './compiled';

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
  openShrinking(space: number, bytes: number): void;
  resetMachine(machine: number): void;
  solve(machine: number, signedCosts: number, maxIterations: number): number;
}

const PAGE_BYTES = 65_536;
const CACHE_LINE_BYTES = 64;

let instance: Kernels | undefined;
let claims = 0;

function load(): Kernels {
  const bytes = Uint8Array.from(atob(KERNELS_BASE64), (character) => character.charCodeAt(0));
  return new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Kernels;
}

const aligned = (bytes: number) => Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;

/**
 * Blocks of WebAssembly memory, of the given sizes in bytes and not zeroed. Fresh memory is slow to
 * touch, so every arena reuses the same, and making one ends the life of the one before.
 */
export class Arena {
  readonly blocks: readonly number[];
  readonly buffer: ArrayBuffer;
  private readonly exports = (instance ??= load());
  private readonly claim = ++claims;

  constructor(sizes: readonly number[]) {
    const { memory, heapBase } = this.exports;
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
    if (this.claim !== claims) throw new Error('This memory has been taken over by a later computation.');
    return this.exports;
  }

  floats(address: number, length: number): Float32Array {
    return new Float32Array(this.buffer, address, length);
  }
}
