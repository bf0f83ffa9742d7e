// Second-order working-set selection (Fan, Chen and Lin 2005), in two passes over the rows.
// Each pass takes the integer maximum of bids. A bid is a float's high bits joined to the row's tag, so the
// winner names its own row, and is negative if no row with a positive float may move.
import { fallTags, gradient, riseTags, width } from './state';

/** Kᵢᵢ, raised a little so that identical rows do not divide by zero. */
export const DIAGONAL: f32 = 1.0000002;

/** The bits of a bid that hold the row. */
// @inline
export function rowBits(): i32 {
  return -1 >>> clz(<i32>width - 1);
}

// @inline
function bid(value: v128, highBits: v128, tags: v128): v128 {
  return v128.or(v128.and(value, highBits), tags);
}

// @inline
function highest(best: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.max_s(best, i32x4.max_s(i32x4.max_s(a, b), i32x4.max_s(c, d)));
}

// @inline
function winner(bids: v128): i32 {
  const pairs = i32x4.max_s(bids, v128.shuffle<i32>(bids, bids, 2, 3, 0, 1));
  return i32x4.extract_lane(i32x4.max_s(pairs, v128.shuffle<i32>(pairs, pairs, 1, 0, 3, 2)), 0);
}

// @inline
function stepped(g: v128, rising: v128, falling: v128, step: v128): v128 {
  return f32x4.sub(g, f32x4.mul(step, f32x4.sub(rising, falling)));
}

/** Applies a step to the gradient and, in the same pass, lets the rows that can rise bid g − `floor`. */
export function stepAndBidToRise(rising: usize, falling: usize, size: f32, floor: f32): i32 {
  const step = f32x4.splat(size),
    base = f32x4.splat(floor),
    high = i32x4.splat(~rowBits());
  const end = gradient + width;
  let best = i32x4.splat(-1);
  let g = gradient,
    tags = riseTags;
  do {
    const a = stepped(v128.load(g), v128.load(rising), v128.load(falling), step);
    v128.store(g, a);
    const b = stepped(v128.load(g, 16), v128.load(rising, 16), v128.load(falling, 16), step);
    v128.store(g, b, 16);
    const c = stepped(v128.load(g, 32), v128.load(rising, 32), v128.load(falling, 32), step);
    v128.store(g, c, 32);
    const d = stepped(v128.load(g, 48), v128.load(rising, 48), v128.load(falling, 48), step);
    v128.store(g, d, 48);
    best = highest(
      best,
      bid(f32x4.sub(a, base), high, v128.load(tags)),
      bid(f32x4.sub(b, base), high, v128.load(tags, 16)),
      bid(f32x4.sub(c, base), high, v128.load(tags, 32)),
      bid(f32x4.sub(d, base), high, v128.load(tags, 48)),
    );
    g += 64;
    rising += 64;
    falling += 64;
    tags += 64;
  } while (g < end);
  return winner(best);
}

/**
 * (gᵢ − gⱼ) / √(1 − Kᵢⱼ), the root of what a pair would gain. The root is taken on the bits of the
 * float, within 4%, which changes the path but not the solution.
 */
// @inline
function gain(top: v128, g: v128, kernel: v128): v128 {
  const curvature = f32x4.sub(f32x4.splat(DIAGONAL), kernel);
  return f32x4.mul(f32x4.sub(top, g), i32x4.sub(i32x4.splat(0x5f3759df), i32x4.shr_u(curvature, 1)));
}

/** Lets the rows that can fall bid their gain with the rising row, given its gradient and kernel row. */
export function bidToFall(topGradient: f32, rising: usize): i32 {
  const top = f32x4.splat(topGradient),
    high = i32x4.splat(~rowBits());
  const end = gradient + width;
  let best = i32x4.splat(-1);
  let g = gradient,
    tags = fallTags;
  do {
    best = highest(
      best,
      bid(gain(top, v128.load(g), v128.load(rising)), high, v128.load(tags)),
      bid(gain(top, v128.load(g, 16), v128.load(rising, 16)), high, v128.load(tags, 16)),
      bid(gain(top, v128.load(g, 32), v128.load(rising, 32)), high, v128.load(tags, 32)),
      bid(gain(top, v128.load(g, 48), v128.load(rising, 48)), high, v128.load(tags, 48)),
    );
    g += 64;
    rising += 64;
    tags += 64;
  } while (g < end);
  return winner(best);
}
