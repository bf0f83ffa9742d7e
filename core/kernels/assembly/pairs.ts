// Sums over every pair of cases.
import { sumOfLanes } from './lanes';

/** Turns each of `count` floats into Σ clamp(½ + it − other, 0, 1). The others are padded to fours with +∞. */
export function rampTotals(own: usize, count: usize, others: usize, otherBytes: usize): void {
  const zero = f32x4.splat(0),
    one = f32x4.splat(1);
  for (let at = own; at < own + (count << 2); at += 4) {
    const value = f32x4.splat(f32.load(at) + 0.5);
    let total = zero;
    for (let other = others; other < others + otherBytes; other += 16)
      total = f32x4.add(total, f32x4.pmin(f32x4.pmax(f32x4.sub(value, v128.load(other)), zero), one));
    f32.store(at, sumOfLanes(total));
  }
}

/** Adds Σ pull × (x − x of `own`)², over the rows before `own`, to each column's double. The later rows' pulls are 0. */
export function addPulledSquares(
  columns: usize,
  count: usize,
  stride: usize,
  pulls: usize,
  own: usize,
  totals: usize,
): void {
  for (let j: usize = 0; j < count; j++) {
    const column = columns + j * stride;
    const value = v128.load32_splat(column + (own << 2));
    let low = f32x4.splat(0),
      high = low;
    for (let at: usize = 0; at < own << 2; at += 32) {
      const a = f32x4.sub(v128.load(column + at), value),
        b = f32x4.sub(v128.load(column + at, 16), value);
      low = f32x4.add(low, f32x4.mul(v128.load(pulls + at), f32x4.mul(a, a)));
      high = f32x4.add(high, f32x4.mul(v128.load(pulls + at, 16), f32x4.mul(b, b)));
    }
    f64.store(totals + (j << 3), f64.load(totals + (j << 3)) + sumOfLanes(f32x4.add(low, high)));
  }
}
