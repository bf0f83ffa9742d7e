// Loops that are too hot for JavaScript. Each copies its numbers in and out, and leaves a kernel matrix alone.
import { Arena, padded, type Table } from './engine';

/** In rising order. None may be NaN. */
export function sortedNumbers(values: ArrayLike<number>): Float64Array {
  const length = padded(values.length, 4);
  const arena = new Arena([8 * length], 'side');
  const room = arena.doubles(arena.blocks[0], length).fill(Infinity, values.length);
  room.set(values);
  arena.kernels.sortDoubles(room.byteOffset, room.byteLength);
  return room.slice(0, values.length);
}

/** For each of `own`, how many of `others` it beats. A lead of ½ counts in full, and a tie a half. */
export function softWins(own: ArrayLike<number>, others: ArrayLike<number>): Float32Array {
  const length = padded(others.length, 4);
  const arena = new Arena([4 * own.length, 4 * length], 'side');
  const [totals, opponents] = [own.length, length].map((size, at) => arena.floats(arena.blocks[at], size));
  totals.set(own);
  opponents.fill(Infinity, others.length).set(others);
  arena.kernels.rampTotals(totals.byteOffset, own.length, opponents.byteOffset, opponents.byteLength);
  return totals.slice();
}

/** For each column, Σ pull × (xᵢ − xⱼ)² over the pairs of rows. `fillPulls` gives a row's with the rows before it. */
export function pulledSquares(
  { rows, cols, values }: Table,
  fillPulls: (row: number, pulls: Float32Array) => void,
): Float64Array {
  const stride = padded(rows, 8);
  const arena = new Arena([4 * stride * cols, 4 * stride, 8 * cols], 'side');
  const [columnsAt, pullsAt, totalsAt] = arena.blocks;
  const columns = arena.floats(columnsAt, stride * cols).fill(0);
  for (let j = 0; j < cols; j++) columns.set(values.subarray(j * rows, (j + 1) * rows), j * stride);
  const pulls = arena.floats(pullsAt, stride).fill(0);
  const totals = arena.doubles(totalsAt, cols).fill(0);
  for (let row = 1; row < rows; row++) {
    fillPulls(row, pulls);
    arena.kernels.addPulledSquares(columnsAt, cols, 4 * stride, pullsAt, row, totalsAt);
  }
  return totals.slice();
}
