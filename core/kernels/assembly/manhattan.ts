import { sumOfLanes } from './lanes';

/** Minus the L1 distances from one row to each of `rows` row-major ones. `rowBytes` is a multiple of 32. */
export function manhattanRow(own: usize, data: usize, rows: usize, rowBytes: usize, target: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const other = data + row * rowBytes;
    let low = f32x4.splat(0),
      high = low;
    for (let at: usize = 0; at < rowBytes; at += 32) {
      low = f32x4.add(low, f32x4.abs(f32x4.sub(v128.load(own + at), v128.load(other + at))));
      high = f32x4.add(high, f32x4.abs(f32x4.sub(v128.load(own + at, 16), v128.load(other + at, 16))));
    }
    f32.store(target + (row << 2), -sumOfLanes(f32x4.add(low, high)));
  }
}

/** Adds `weight` × |a − b| to `totals`, column by column. */
export function addDifferences(a: usize, b: usize, rowBytes: usize, weight: f32, totals: usize): void {
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const difference = f32x4.abs(f32x4.sub(v128.load(a + at), v128.load(b + at)));
    v128.store(totals + at, f32x4.add(v128.load(totals + at), f32x4.mul(difference, f32x4.splat(weight))));
  }
}
