// C-SVC in the signed form β = yα: maximise Σ yβ − ½ βᵀKβ, where Σβ = 0 and each β lies between 0 and
// its signed cost yC. SMO with second-order working-set selection (Fan, Chen and Lin 2005).
// The gradient is g = y − Kβ. A row with cost 0 takes no part, and its decision value falls out of g.
import { bias } from './bias';
import { rowBytes, rows } from './gram';
import { DIAGONAL, bidToFall, rowBits, stepAndBidToRise } from './pair';
import { activeRow, shrink, unshrink } from './shrinking';
import {
  beta,
  costs,
  decisions,
  gradient,
  lowerBound,
  setBeta,
  strongestUrge,
  upperBound,
  useMachine,
  width,
} from './state';
import { signsOf, warmStart } from './warm-start';

const TOLERANCE: f32 = 1e-3;

const OVERSHOOT: f32 = 0.7;

/**
 * The Newton step for a pair, over-relaxed: any factor below 2 still gains. Close rows mean a long, narrow
 * valley, where overshooting saves up to half of the iterations; distant rows take the plain step.
 */
// @inline
function stepPerGap(kernel: f32): f32 {
  return (1 + OVERSHOOT * kernel * (2 - kernel)) / ((DIAGONAL - kernel) * 2);
}

/** Raises βᵢ and lowers βⱼ by `wanted`, or as far as the nearer bound allows. Returns how far. */
// @inline
function movePair(i: usize, j: usize, wanted: f64): f32 {
  const values = f64x2(beta(i), beta(j));
  const bounds = f64x2(upperBound(i), lowerBound(j));
  const rooms = f64x2.abs(f64x2.sub(bounds, values));
  const size = f64x2.pmin(f64x2.splat(wanted), f64x2.pmin(rooms, v128.shuffle<f64>(rooms, rooms, 1, 0)));
  const moved = v128.bitselect(
    bounds,
    f64x2.add(values, f64x2.mul(size, f64x2(1, -1))),
    f64x2.le(rooms, size),
  );
  setBeta(i, f64x2.extract_lane(moved, 0));
  setBeta(j, f64x2.extract_lane(moved, 1));
  return <f32>f64x2.extract_lane(size, 0);
}

/** Returns the steps taken, which are fewer than `most` only if the rows in use are at their optimum. */
function takeSteps(most: i32): i32 {
  // With no bid to go on, the exact extremes decide whether to stop, and set the floor for new bids.
  let riseBid = -1;
  for (let step = 0; step < most; step++) {
    if (riseBid < 0) {
      const bottom = -strongestUrge(-1);
      if (strongestUrge(1) - bottom < TOLERANCE) return step;
      riseBid = stepAndBidToRise(gradient, gradient, 0, bottom);
    }
    const i = <usize>(riseBid & rowBits());
    const top = f32.load(gradient + i);
    const rising = activeRow(i);
    const fallBid = bidToFall(top, rising);
    riseBid = -1;
    if (fallBid < 0) continue;
    const j = <usize>(fallBid & rowBits());
    const gap = top - f32.load(gradient + j);
    if (gap < TOLERANCE / 2 && strongestUrge(1) + strongestUrge(-1) < TOLERANCE) return step;
    const size = movePair(i, j, gap * stepPerGap(f32.load(rising + j)));
    riseBid = stepAndBidToRise(rising, activeRow(j), size, top - 2 * gap);
  }
  return most;
}

function optimise(maxIterations: i32): i32 {
  let packedAt = 0;
  for (let iterations = 0; iterations < maxIterations;) {
    const round = min(maxIterations - iterations, 32 + <i32>(width >> 5));
    const taken = takeSteps(round);
    iterations += taken;
    if (taken < round && !unshrink()) return iterations;
    if (taken < round || shrink(iterations - packedAt)) packedAt = iterations;
  }
  unshrink();
  return -1;
}

/** Solves for new signed costs, starting from the machine's last solution. Returns the iterations, or −1 at the cap. */
export function solve(machine: usize, signedCosts: usize, maxIterations: i32): i32 {
  useMachine(machine, rowBytes);
  memory.fill(signedCosts + (rows << 2), 0, rowBytes - (rows << 2));
  warmStart(signedCosts);
  const iterations = optimise(maxIterations);
  const offset = bias();
  f64.store(machine + 8 * rowBytes, offset);
  for (let at: usize = 0; at < rowBytes; at += 16) {
    const sums = f32x4.sub(signsOf(v128.load(costs + at)), v128.load(gradient + at));
    v128.store(decisions + at, f32x4.add(sums, f32x4.splat(<f32>offset)));
  }
  return iterations;
}
