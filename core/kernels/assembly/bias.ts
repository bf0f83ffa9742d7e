import { ABSENT, spreadMax, sumOfLanes } from './lanes';
import { betas, costs, gradient, width } from './state';

/** The share of Σ|β| that may be left over from rounding the costs to floats. */
const ROUNDING: f32 = 2e-7;

// @inline
function fourBetas(at: usize): v128 {
  const low = f32x4.demote_f64x2_zero(v128.load(betas + (at << 1)));
  return v128.shuffle<f64>(low, f32x4.demote_f64x2_zero(v128.load(betas + (at << 1), 16)), 0, 2);
}

/**
 * As in LIBSVM: the mean gradient of the free rows, or else the middle of the range that is left.
 * Unlike there, a row is not free by rounding alone. With balanced weights and a small C every row belongs at
 * its bound, and one that rounding kept off it would pin the bias to an end, giving every case one class.
 */
export function bias(): f64 {
  const zero = f32x4.splat(0),
    absent = f32x4.splat(ABSENT);
  let sizes = zero;
  for (let at: usize = 0; at < width; at += 16) sizes = f32x4.add(sizes, f32x4.abs(fourBetas(at)));
  const slack = f32x4.splat(ROUNDING * sumOfLanes(sizes));
  let totals = zero,
    tops = absent,
    depths = absent;
  let free = 0;
  for (let at: usize = 0; at < width; at += 16) {
    const value = fourBetas(at),
      cost = v128.load(costs + at),
      g = v128.load(gradient + at);
    const rises = f32x4.gt(f32x4.sub(f32x4.pmax(cost, zero), value), slack);
    const falls = f32x4.gt(f32x4.sub(value, f32x4.pmin(cost, zero)), slack);
    const isFree = v128.and(rises, falls);
    totals = f32x4.add(totals, v128.and(isFree, g));
    free += popcnt(i32x4.bitmask(isFree));
    tops = f32x4.pmax(tops, v128.bitselect(g, absent, rises));
    depths = f32x4.pmax(depths, v128.bitselect(f32x4.neg(g), absent, falls));
  }
  if (free > 0) return sumOfLanes(totals) / <f32>free;
  const top = f32x4.extract_lane(spreadMax(tops), 0),
    bottom = -f32x4.extract_lane(spreadMax(depths), 0);
  // With one class only, one end is open.
  if (!isFinite(top)) return isFinite(bottom) ? bottom : 0;
  return isFinite(bottom) ? (top + bottom) / 2 : top;
}
