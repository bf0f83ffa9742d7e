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
/** A row's tag is its `at`, with the sign bit set if β cannot move that way. */
export let riseTags: usize = 0;
export let fallTags: usize = 0;
/** Changes in β that the gradient has yet to follow. */
export let changes: usize = 0;

/** A machine is 8 padded rows of floats and then its bias; kernel-matrix.ts reads the first three and the bias. */
export function useMachine(machine: usize, bytes: usize): void {
  width = bytes;
  betas = machine;
  decisions = machine + 2 * rowBytes;
  costs = machine + 3 * rowBytes;
  gradient = machine + 4 * rowBytes;
  riseTags = machine + 5 * rowBytes;
  fallTags = machine + 6 * rowBytes;
  changes = machine + 7 * rowBytes;
}

export function resetMachine(machine: usize): void {
  useMachine(machine, rowBytes);
  memory.fill(machine, 0, 8 * rowBytes + 8);
  for (let at: usize = 0; at < rowBytes; at += 4) setTags(at, false, false);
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
export function setTags(at: usize, rises: bool, falls: bool): void {
  i32.store(riseTags + at, (<i32>at) | (i32(!rises) << 31));
  i32.store(fallTags + at, (<i32>at) | (i32(!falls) << 31));
}

// @inline
export function setBeta(at: usize, value: f64): void {
  setTags(at, value < upperBound(at), value > lowerBound(at));
  f64.store(betas + (at << 1), value);
}

/** `direction` × g for the 4 rows from `at`, and −∞ for those that cannot move that way. */
// @inline
export function urges(at: usize, direction: f32): v128 {
  const blocked = i32x4.shr_s(v128.load((direction > 0 ? riseTags : fallTags) + at), 31);
  return v128.bitselect(
    f32x4.splat(ABSENT),
    f32x4.mul(v128.load(gradient + at), f32x4.splat(direction)),
    blocked,
  );
}

export function strongestUrge(direction: f32): f32 {
  let best = f32x4.splat(ABSENT);
  for (let at: usize = 0; at < width; at += 32) {
    best = f32x4.pmax(best, f32x4.pmax(urges(at, direction), urges(at + 16, direction)));
  }
  return f32x4.extract_lane(spreadMax(best), 0);
}
