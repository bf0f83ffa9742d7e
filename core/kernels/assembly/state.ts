// The variables that the solver is working on: a whole machine's, or a shrunken copy of them.
// Rows are named by `at`, their byte offset in a row of floats.
import { rowBytes } from './gram';
import { ABSENT, spreadMax } from './lanes';

/** The bytes in use in each array of floats: a multiple of 64. */
export let width: usize = 0;
/** Doubles, so that Σβ stays 0. */
export let betas: usize = 0;
export let decisions: usize = 0;
export let costs: usize = 0;
export let gradient: usize = 0;
/** 0 where β can rise, and −∞ where it cannot. */
export let canRise: usize = 0;
export let canFall: usize = 0;
/** Changes in β that the gradient has yet to follow. */
export let changes: usize = 0;

/** A machine is 8 padded rows of floats and then its bias; machine.ts reads the first three and the bias. */
export function useMachine(machine: usize, bytes: usize): void {
  width = bytes;
  betas = machine;
  decisions = machine + 2 * rowBytes;
  costs = machine + 3 * rowBytes;
  gradient = machine + 4 * rowBytes;
  canRise = machine + 5 * rowBytes;
  canFall = machine + 6 * rowBytes;
  changes = machine + 7 * rowBytes;
}

export function resetMachine(machine: usize): void {
  useMachine(machine, rowBytes);
  memory.fill(machine, 0, 8 * rowBytes + 8);
  for (let at: usize = 0; at < 2 * rowBytes; at += 16) v128.store(canRise + at, f32x4.splat(ABSENT));
}

// @inline
export function beta(at: usize): f64 {
  return f64.load(betas + (at << 1));
}

// The bounds are cut from the cost's sign bit: a branch here could not be predicted.
// @inline
export function upperBound(at: usize): f64 {
  const cost = i32.load(costs + at);
  return reinterpret<f32>(cost & ~(cost >> 31));
}

// @inline
export function lowerBound(at: usize): f64 {
  const cost = i32.load(costs + at);
  return reinterpret<f32>(cost & (cost >> 31));
}

// @inline
export function setBeta(at: usize, value: f64): void {
  const rise = (i32(value < upperBound(at)) - 1) & reinterpret<i32>(ABSENT);
  const fall = (i32(value > lowerBound(at)) - 1) & reinterpret<i32>(ABSENT);
  f64.store(betas + (at << 1), value);
  i32.store(canRise + at, rise);
  i32.store(canFall + at, fall);
}

/** The largest of `direction` × g among the rows that `mask` admits. */
export function extreme(mask: usize, direction: f32): f32 {
  const g = gradient,
    end = width,
    sign = f32x4.splat(direction);
  let best = f32x4.splat(ABSENT);
  for (let at: usize = 0; at < end; at += 32) {
    const low = f32x4.add(f32x4.mul(v128.load(g + at), sign), v128.load(mask + at));
    const high = f32x4.add(f32x4.mul(v128.load(g + at, 16), sign), v128.load(mask + at, 16));
    best = f32x4.pmax(best, f32x4.pmax(low, high));
  }
  return f32x4.extract_lane(spreadMax(best), 0);
}
