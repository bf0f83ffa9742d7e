// Carries a machine's last solution over to new costs, which is how folds and batches share work.
import { kernelRow, rowBytes } from './gram';
import { ABSENT } from './lanes';
import {
  beta,
  changes,
  costs,
  gradient,
  lowerBound,
  setBeta,
  strongestUrge,
  upperBound,
  urges,
} from './state';

/** Four kernel rows' addresses, then their weights. */
const WAITING = memory.data(32, 16);

// @inline
function weighted(a: v128, u: v128, b: v128, v: v128): v128 {
  return f32x4.add(f32x4.mul(a, u), f32x4.mul(b, v));
}

function subtractWaitingRows(): void {
  const a = <usize>i32.load(WAITING),
    b = <usize>i32.load(WAITING, 4);
  const c = <usize>i32.load(WAITING, 8),
    d = <usize>i32.load(WAITING, 12);
  const u = v128.load32_splat(WAITING, 16),
    v = v128.load32_splat(WAITING, 20);
  const w = v128.load32_splat(WAITING, 24),
    x = v128.load32_splat(WAITING, 28);
  const g = gradient,
    end = rowBytes;
  for (let at: usize = 0; at < end; at += 32) {
    const low = f32x4.add(
      weighted(v128.load(a + at), u, v128.load(b + at), v),
      weighted(v128.load(c + at), w, v128.load(d + at), x),
    );
    const high = f32x4.add(
      weighted(v128.load(a + at, 16), u, v128.load(b + at, 16), v),
      weighted(v128.load(c + at, 16), w, v128.load(d + at, 16), x),
    );
    v128.store(g + at, f32x4.sub(v128.load(g + at), low));
    v128.store(g + at, f32x4.sub(v128.load(g + at, 16), high), 16);
  }
}

/** Brings the gradient up to date with `changes`, four rows to a pass, and clears them. */
export function applyChanges(): void {
  let slot: usize = 0;
  for (let block: usize = 0; block < rowBytes; block += 16) {
    let changed = i32x4.bitmask(f32x4.ne(v128.load(changes + block), f32x4.splat(0)));
    for (; changed !== 0; changed &= changed - 1) {
      const at = block + ((<usize>ctz(changed)) << 2);
      const row = <i32>kernelRow(at >> 2);
      if (slot === 0) {
        v128.store(WAITING, i32x4.splat(row));
        v128.store(WAITING, f32x4.splat(0), 16);
      }
      i32.store(WAITING + slot, row);
      f32.store(WAITING + slot, f32.load(changes + at), 16);
      slot = (slot + 4) & 15;
      if (slot === 0) subtractWaitingRows();
    }
  }
  if (slot !== 0) subtractWaitingRows();
  memory.fill(changes, 0, rowBytes);
}

/** −1, 0 or 1. */
// @inline
export function signsOf(values: v128): v128 {
  const zero = f32x4.splat(0);
  return f32x4.convert_i32x4_s(i32x4.sub(f32x4.lt(values, zero), f32x4.gt(values, zero)));
}

// @inline
function changeBeta(at: usize, value: f64): f64 {
  const change = value - beta(at);
  f32.store(changes + at, f32.load(changes + at) + <f32>change);
  setBeta(at, value);
  return change;
}

/** Returns the Σβ that the new costs leave. */
function adoptCosts(next: usize): f64 {
  let total: f64 = 0;
  for (let block: usize = 0; block < rowBytes; block += 16) {
    const before = v128.load(costs + block),
      after = v128.load(next + block);
    let changed = i32x4.bitmask(f32x4.ne(before, after));
    if (changed === 0) continue;
    v128.store(
      gradient + block,
      f32x4.add(v128.load(gradient + block), f32x4.sub(signsOf(after), signsOf(before))),
    );
    for (; changed !== 0; changed &= changed - 1) {
      const at = block + ((<usize>ctz(changed)) << 2);
      const was = f32.load(costs + at),
        cost = f32.load(next + at),
        old = beta(at);
      f32.store(costs + at, cost);
      // A row at its bound follows it, but not far: a huge passing gradient would round away the small one.
      const follows = abs(old) > abs(cost) || (old === was && abs(cost) <= 2 * abs(was));
      total += changeBeta(at, was * cost <= 0 ? 0 : follows ? cost : old);
    }
  }
  return total;
}

/** Brings Σβ back to 0 through the rows that most want to move that way. */
function rebalance(total: f64): void {
  const direction: f32 = total > 0 ? -1 : 1;
  for (let left = abs(total); left > 1e-12;) {
    const wanted = strongestUrge(direction);
    if (!(wanted > ABSENT)) return;
    let at: usize = 0;
    let found: i32;
    while ((found = i32x4.bitmask(f32x4.eq(urges(at, direction), f32x4.splat(wanted)))) === 0) at += 16;
    at += (<usize>ctz(found)) << 2;
    const bound = total > 0 ? lowerBound(at) : upperBound(at);
    const room = abs(bound - beta(at));
    const size = min(left, room);
    changeBeta(at, size === room ? bound : beta(at) + direction * size);
    applyChanges();
    left -= size;
  }
}

export function warmStart(signedCosts: usize): void {
  const total = adoptCosts(signedCosts);
  applyChanges();
  rebalance(total);
}
