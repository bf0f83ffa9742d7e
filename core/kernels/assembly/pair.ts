// Second-order working-set selection (Fan, Chen and Lin 2005), in two passes over the rows.
import { ABSENT, largestLane, maxOfFour } from './lanes';
import { canFall, canRise, gradient, width } from './state';

/** Kᵢᵢ, raised a little so that identical rows do not divide by zero. */
export const DIAGONAL: f32 = 1.0000002;

const BLOCKS = memory.data(16, 16);

/** Given each lane's best value and the block of 16 rows that held it, the first of the 4 rows it may be in. */
// @inline
function bestColumn(best: v128, blocks: v128): usize {
  const lane = largestLane(best) << 2;
  v128.store(BLOCKS, blocks);
  return <usize>i32.load(BLOCKS + lane) + lane;
}

// @inline
function column(at: usize): v128 {
  const low = v128.load_lane<f32>(at, v128.load32_zero(at), 1, 16);
  return v128.load_lane<f32>(at, v128.load_lane<f32>(at, low, 2, 32), 3, 48);
}

// @inline
function stepped(g: v128, rising: v128, falling: v128, step: v128): v128 {
  return f32x4.sub(g, f32x4.mul(step, f32x4.sub(rising, falling)));
}

/** Applies a step to the gradient and, in the same pass, finds the row that most wants to rise. */
export function stepAndPickRising(rising: usize, falling: usize, size: f32): usize {
  const step = f32x4.splat(size);
  const g = gradient,
    mask = canRise,
    end = width;
  let best = f32x4.splat(ABSENT);
  let blocks = i32x4.splat(0);
  let at: usize = 0;
  do {
    const p = g + at,
      q = rising + at,
      r = falling + at,
      s = mask + at;
    const a = stepped(v128.load(p), v128.load(q), v128.load(r), step);
    v128.store(p, a);
    const b = stepped(v128.load(p, 16), v128.load(q, 16), v128.load(r, 16), step);
    v128.store(p, b, 16);
    const c = stepped(v128.load(p, 32), v128.load(q, 32), v128.load(r, 32), step);
    v128.store(p, c, 32);
    const d = stepped(v128.load(p, 48), v128.load(q, 48), v128.load(r, 48), step);
    v128.store(p, d, 48);
    const top = maxOfFour(
      f32x4.add(a, v128.load(s)),
      f32x4.add(b, v128.load(s, 16)),
      f32x4.add(c, v128.load(s, 32)),
      f32x4.add(d, v128.load(s, 48)),
    );
    blocks = i32x4.max_s(blocks, v128.and(f32x4.gt(top, best), i32x4.splat(<i32>at)));
    best = f32x4.pmax(top, best);
    at += 64;
  } while (at < end);
  const first = bestColumn(best, blocks);
  return first + (largestLane(f32x4.add(column(g + first), column(mask + first))) << 4);
}

/**
 * Ranks the rows to pair with by (gᵢ − gⱼ) / √(1 − Kᵢⱼ), the root of the gain; −∞ if it cannot fall.
 * The root is taken on the bits of the float, within 4%, which changes the path but not the solution.
 */
// @inline
function gain(top: v128, g: v128, mask: v128, kernel: v128): v128 {
  const curvature = f32x4.sub(f32x4.splat(DIAGONAL), kernel);
  const inverseRoot = i32x4.sub(i32x4.splat(0x5f3759df), i32x4.shr_u(curvature, 1));
  return f32x4.mul(f32x4.add(f32x4.sub(top, g), mask), inverseRoot);
}

export function pickFalling(topGradient: f32, rising: usize): usize {
  const top = f32x4.splat(topGradient);
  const g = gradient,
    mask = canFall,
    end = width;
  let best = f32x4.splat(ABSENT);
  let blocks = i32x4.splat(0);
  let at: usize = 0;
  do {
    const p = g + at,
      q = mask + at,
      r = rising + at;
    const most = maxOfFour(
      gain(top, v128.load(p), v128.load(q), v128.load(r)),
      gain(top, v128.load(p, 16), v128.load(q, 16), v128.load(r, 16)),
      gain(top, v128.load(p, 32), v128.load(q, 32), v128.load(r, 32)),
      gain(top, v128.load(p, 48), v128.load(q, 48), v128.load(r, 48)),
    );
    blocks = i32x4.max_s(blocks, v128.and(f32x4.gt(most, best), i32x4.splat(<i32>at)));
    best = f32x4.pmax(most, best);
    at += 64;
  } while (at < end);
  const first = bestColumn(best, blocks);
  const gains = gain(top, column(g + first), column(mask + first), column(rising + first));
  return first + (largestLane(gains) << 4);
}
