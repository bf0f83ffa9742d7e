// C-SVC in the signed form β = yα: maximise Σ yβ − ½ βᵀKβ, where Σβ = 0 and each β lies between 0 and
// its signed cost yC. SMO with second-order working-set selection (Fan, Chen and Lin 2005).
// The gradient is g = y − Kβ. A row with cost 0 takes no part, and its decision value falls out of g.
import { kernelRow, rowBytes, rows } from './gram';
import { ABSENT, largestLane, maxOfFour, spreadMax } from './lanes';

const TOLERANCE: f32 = 1e-3;
/** Kᵢᵢ, raised a little so that identical rows do not divide by zero. */
const DIAGONAL: f32 = 1.0000002;

// A machine is 8 padded rows of floats and then its bias; machine.ts reads the first three and the bias.
let betas: usize = 0;
let decisions: usize = 0;
let costs: usize = 0;
let gradient: usize = 0;
/** 0 where β can rise, and −∞ where it cannot. */
let canRise: usize = 0;
let canFall: usize = 0;
let changes: usize = 0;

function useMachine(machine: usize): void {
  betas = machine;
  decisions = machine + 2 * rowBytes;
  costs = machine + 3 * rowBytes;
  gradient = machine + 4 * rowBytes;
  canRise = machine + 5 * rowBytes;
  canFall = machine + 6 * rowBytes;
  changes = machine + 7 * rowBytes;
}

export function resetMachine(machine: usize): void {
  useMachine(machine);
  memory.fill(machine, 0, 5 * rowBytes);
  for (let at: usize = 0; at < 2 * rowBytes; at += 16) v128.store(canRise + at, f32x4.splat(ABSENT));
}

// Rows are named by `at`, their byte offset in a row of floats.
// @inline
function beta(at: usize): f64 {
  return f64.load(betas + (at << 1));
}

// @inline
function upperBound(at: usize): f64 {
  const cost = f32.load(costs + at);
  return reinterpret<f32>(select<i32>(reinterpret<i32>(cost), 0, cost > 0));
}

// @inline
function lowerBound(at: usize): f64 {
  return f32.load(costs + at) - upperBound(at);
}

// @inline
function setBeta(at: usize, value: f64): void {
  f64.store(betas + (at << 1), value);
  i32.store(canRise + at, select<i32>(0, reinterpret<i32>(ABSENT), value < upperBound(at)));
  i32.store(canFall + at, select<i32>(0, reinterpret<i32>(ABSENT), value > lowerBound(at)));
}

// @inline
function signOf(cost: f32): f32 {
  return <f32>(i32(cost > 0) - i32(cost < 0));
}

const BLOCKS = memory.data(16, 16);

/** Given each lane's best value and the block of 16 rows that held it, the first of the 4 rows it may be in. */
// @inline
function bestColumn(best: v128, blocks: v128): usize {
  const lane = largestLane(best) << 2;
  v128.store(BLOCKS, blocks);
  return <usize>i32.load(BLOCKS + lane) + lane;
}

// @inline
function gather(at: usize): v128 {
  const low = v128.load_lane<f32>(at + 16, v128.load32_zero(at), 1);
  return v128.load_lane<f32>(at + 48, v128.load_lane<f32>(at + 32, low, 2), 3);
}

// @inline
function stepped(g: usize, rising: usize, falling: usize, mask: usize, step: v128): v128 {
  const value = f32x4.sub(v128.load(g), f32x4.mul(step, f32x4.sub(v128.load(rising), v128.load(falling))));
  v128.store(g, value);
  return f32x4.add(value, v128.load(mask));
}

/** Applies a step to the gradient and, in the same pass, finds the row that most wants to rise. */
function stepAndPickRising(rising: usize, falling: usize, size: f32): usize {
  const step = f32x4.splat(size);
  const g = gradient,
    mask = canRise,
    end = rowBytes;
  let best = f32x4.splat(ABSENT);
  let blocks = i32x4.splat(0);
  for (let at: usize = 0; at < end; at += 64) {
    const p = g + at,
      q = rising + at,
      r = falling + at,
      s = mask + at;
    const top = maxOfFour(
      stepped(p, q, r, s, step),
      stepped(p + 16, q + 16, r + 16, s + 16, step),
      stepped(p + 32, q + 32, r + 32, s + 32, step),
      stepped(p + 48, q + 48, r + 48, s + 48, step),
    );
    blocks = i32x4.max_s(blocks, v128.and(f32x4.gt(top, best), i32x4.splat(<i32>at)));
    best = f32x4.pmax(best, top);
  }
  const first = bestColumn(best, blocks);
  return first + (largestLane(f32x4.add(gather(g + first), gather(mask + first))) << 4);
}

/** The gain of pairing with a row, up to a factor: (gᵢ − gⱼ)² / (1 − Kᵢⱼ), or 0 if it cannot fall. */
// @inline
function gain(top: v128, g: v128, mask: v128, kernel: v128): v128 {
  const gap = f32x4.pmax(f32x4.add(f32x4.sub(top, g), mask), f32x4.splat(0));
  return f32x4.div(f32x4.mul(gap, gap), f32x4.sub(f32x4.splat(DIAGONAL), kernel));
}

function pickFalling(topGradient: f32, rising: usize): usize {
  const top = f32x4.splat(topGradient);
  const g = gradient,
    mask = canFall,
    end = rowBytes;
  let best = f32x4.splat(0);
  let blocks = i32x4.splat(0);
  for (let at: usize = 0; at < end; at += 64) {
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
    best = f32x4.pmax(best, most);
  }
  const first = bestColumn(best, blocks);
  return (
    first + (largestLane(gain(top, gather(g + first), gather(mask + first), gather(rising + first))) << 4)
  );
}

/** The largest of `direction` × g among the rows that `mask` admits. */
function extreme(mask: usize, direction: f32): f32 {
  let best = f32x4.splat(ABSENT);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const value = f32x4.mul(v128.load(gradient + at), f32x4.splat(direction));
    best = f32x4.pmax(best, f32x4.add(value, v128.load(mask + at)));
  }
  return f32x4.extract_lane(spreadMax(best), 0);
}

function optimise(maxIterations: i32): i32 {
  let i = stepAndPickRising(costs, costs, 0);
  for (let iteration = 0; iteration < maxIterations; iteration++) {
    const top = f32.load(gradient + i) + f32.load(canRise + i);
    const rising = kernelRow(i >> 2);
    const j = pickFalling(top, rising);
    const gap = top - f32.load(gradient + j) + f32.load(canFall + j);
    if (gap < TOLERANCE && top + extreme(canFall, -1) < TOLERANCE) return iteration;
    const roomUp = upperBound(i) - beta(i);
    const roomDown = beta(j) - lowerBound(j);
    const curvature = (DIAGONAL - f32.load(rising + j)) * 2;
    const size = min<f64>(gap / curvature, min(roomUp, roomDown));
    setBeta(i, size === roomUp ? upperBound(i) : beta(i) + size);
    setBeta(j, size === roomDown ? lowerBound(j) : beta(j) - size);
    i = stepAndPickRising(rising, kernelRow(j >> 2), <f32>size);
  }
  return -1;
}

function subtractRows(first: usize, firstWeight: f32, second: usize, secondWeight: f32): void {
  const a = kernelRow(first >> 2),
    b = kernelRow(second >> 2);
  const u = f32x4.splat(firstWeight),
    v = f32x4.splat(secondWeight);
  const g = gradient,
    end = rowBytes;
  for (let at: usize = 0; at < end; at += 32) {
    const low = f32x4.add(f32x4.mul(u, v128.load(a + at)), f32x4.mul(v, v128.load(b + at)));
    const high = f32x4.add(f32x4.mul(u, v128.load(a + at, 16)), f32x4.mul(v, v128.load(b + at, 16)));
    v128.store(g + at, f32x4.sub(v128.load(g + at), low));
    v128.store(g + at, f32x4.sub(v128.load(g + at, 16), high), 16);
  }
}

function applyChanges(): void {
  let waiting: usize = rowBytes;
  for (let at: usize = 0; at < rows << 2; at += 4) {
    if (f32.load(changes + at) === 0) continue;
    if (waiting === rowBytes) {
      waiting = at;
    } else {
      subtractRows(waiting, f32.load(changes + waiting), at, f32.load(changes + at));
      waiting = rowBytes;
    }
  }
  if (waiting !== rowBytes) subtractRows(waiting, f32.load(changes + waiting), waiting, 0);
}

/** Carries the last solution over to new costs, and returns the Σβ that this leaves. */
function adoptCosts(next: usize): f64 {
  let total: f64 = 0;
  for (let at: usize = 0; at < rows << 2; at += 4) {
    const before = f32.load(costs + at),
      cost = f32.load(next + at);
    const old = beta(at);
    let value = old;
    if (cost !== before) {
      f32.store(costs + at, cost);
      f32.store(gradient + at, f32.load(gradient + at) + (signOf(cost) - signOf(before)));
      if (before * cost <= 0) value = 0;
      else if (old === before || abs(old) > abs(cost)) value = cost;
      setBeta(at, value);
    }
    f32.store(changes + at, <f32>(value - old));
    total += value;
  }
  applyChanges();
  return total;
}

/** Brings Σβ back to 0 through the rows that most want to move that way. */
function rebalance(total: f64): void {
  const direction: f32 = total > 0 ? -1 : 1;
  const mask = total > 0 ? canFall : canRise;
  for (let left = abs(total); left > 1e-12;) {
    const wanted = extreme(mask, direction);
    if (wanted === ABSENT) return;
    let at: usize = 0;
    while (at < rows << 2 && direction * f32.load(gradient + at) + f32.load(mask + at) !== wanted) at += 4;
    const bound = total > 0 ? lowerBound(at) : upperBound(at);
    const room = abs(bound - beta(at));
    const size = min(left, room);
    setBeta(at, size === room ? bound : beta(at) + direction * size);
    subtractRows(at, direction * <f32>size, at, 0);
    left -= size;
  }
}

/** As in LIBSVM: the mean gradient of the free rows, or else the middle of the range that is left. */
function bias(): f64 {
  let total: f64 = 0;
  let free = 0;
  for (let at: usize = 0; at < rows << 2; at += 4) {
    if ((i32.load(canRise + at) | i32.load(canFall + at)) !== 0) continue;
    total += f32.load(gradient + at);
    free++;
  }
  if (free > 0) return total / free;
  const top = extreme(canRise, 1),
    bottom = -extreme(canFall, -1);
  // With one class only, one end is open.
  if (!isFinite(top)) return isFinite(bottom) ? bottom : 0;
  return isFinite(bottom) ? (top + bottom) / 2 : top;
}

/** Solves for new signed costs, starting from the machine's last solution. Returns the iterations, or −1 at the cap. */
export function solve(machine: usize, signedCosts: usize, maxIterations: i32): i32 {
  useMachine(machine);
  rebalance(adoptCosts(signedCosts));
  const iterations = optimise(maxIterations);
  const offset = bias();
  f64.store(machine + 8 * rowBytes, offset);
  for (let at: usize = 0; at < rows << 2; at += 4) {
    f32.store(decisions + at, <f32>(offset + signOf(f32.load(costs + at)) - f32.load(gradient + at)));
  }
  return iterations;
}
