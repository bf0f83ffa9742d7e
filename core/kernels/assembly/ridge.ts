// Ridge logistic regression by truncated Newton with backtracking (Lin, Weng and Keerthi 2008), in floats or in doubles.
// The table is floats, column by column. Its rows and columns are padded to fours, and one column is the intercept's.
import { sumOfLanes } from './lanes';

const MOST_NEWTON_STEPS = 100;
const MOST_CONJUGATE_STEPS = 200;

let table: usize = 0;
let labels: usize = 0;
let rows: usize = 0;
let width: usize = 0;
let intercept: usize = 0;
/** With one equation, the first class stands at 0. */
let equations: usize = 0;
let penalty: f64 = 0;

export function openRidge(
  values: usize,
  classes: usize,
  paddedRows: usize,
  paddedColumns: usize,
  interceptColumn: usize,
  equationCount: usize,
): void {
  table = values;
  labels = classes;
  rows = paddedRows;
  width = paddedColumns;
  intercept = interceptColumn;
  equations = equationCount;
}

// @inline
function get<T>(array: usize, index: usize): f64 {
  return <f64>load<T>(array + index * sizeof<T>());
}

// @inline
function set<T>(array: usize, index: usize, value: f64): void {
  store<T>(array + index * sizeof<T>(), <T>value);
}

/** As many of the table's values as a vector of T holds. */
// @inline
function cells<T>(at: usize): v128 {
  return sizeof<T>() === 8 ? f64x2.promote_low_f32x4(v128.load64_zero(at)) : v128.load(at);
}

// @inline
function plusProduct<T>(total: v128, a: v128, b: v128): v128 {
  return v128.add<T>(total, v128.mul<T>(a, b));
}

// @inline
function lanesAdded<T>(v: v128): f64 {
  return sizeof<T>() === 8 ? f64x2.extract_lane(v, 0) + f64x2.extract_lane(v, 1) : sumOfLanes(v);
}

/** Each equation's value for every row. */
function forward<T>(weights: usize, sums: usize): void {
  const stride = rows << 2,
    bytes = rows * sizeof<T>();
  memory.fill(sums, 0, equations * bytes);
  for (let j: usize = 0; j < width; j += 4) {
    for (let k: usize = 0; k < equations; k++) {
      const own = weights + (k * width + j) * sizeof<T>();
      const a = v128.load_splat<T>(own),
        b = v128.load_splat<T>(own + sizeof<T>()),
        c = v128.load_splat<T>(own + 2 * sizeof<T>()),
        d = v128.load_splat<T>(own + 3 * sizeof<T>());
      const end = sums + (k + 1) * bytes;
      for (let to = end - bytes, at = table + j * stride; to < end; to += 16, at += 64 / sizeof<T>()) {
        const first = plusProduct<T>(v128.mul<T>(a, cells<T>(at)), b, cells<T>(at + stride));
        const second = plusProduct<T>(
          v128.mul<T>(c, cells<T>(at + 2 * stride)),
          d,
          cells<T>(at + 3 * stride),
        );
        v128.store(to, v128.add<T>(v128.load(to), v128.add<T>(first, second)));
      }
    }
  }
}

/** The transpose of `forward`, plus the penalty's pull on `weights`. */
function backward<T>(byRow: usize, weights: usize, slopes: usize): void {
  const stride = rows << 2,
    bytes = rows * sizeof<T>();
  for (let j: usize = 0; j < width; j += 4) {
    for (let k: usize = 0; k < equations; k++) {
      let a = f32x4.splat(0),
        b = a,
        c = a,
        d = a;
      const end = byRow + (k + 1) * bytes;
      for (let from = end - bytes, at = table + j * stride; from < end; from += 16, at += 64 / sizeof<T>()) {
        const own = v128.load(from);
        a = plusProduct<T>(a, own, cells<T>(at));
        b = plusProduct<T>(b, own, cells<T>(at + stride));
        c = plusProduct<T>(c, own, cells<T>(at + 2 * stride));
        d = plusProduct<T>(d, own, cells<T>(at + 3 * stride));
      }
      const to = k * width + j;
      set<T>(slopes, to, lanesAdded<T>(a) + pullOn<T>(weights, k, j));
      set<T>(slopes, to + 1, lanesAdded<T>(b) + pullOn<T>(weights, k, j + 1));
      set<T>(slopes, to + 2, lanesAdded<T>(c) + pullOn<T>(weights, k, j + 2));
      set<T>(slopes, to + 3, lanesAdded<T>(d) + pullOn<T>(weights, k, j + 3));
    }
  }
}

// @inline
function pullOn<T>(weights: usize, k: usize, j: usize): f64 {
  return j === intercept ? 0 : penalty * get<T>(weights, k * width + j);
}

function dot<T>(a: usize, b: usize): f64 {
  let total: f64 = 0;
  for (let i: usize = 0; i < equations * width; i++) total += get<T>(a, i) * get<T>(b, i);
  return total;
}

/** target = a + factor × b */
function combine<T>(target: usize, a: usize, factor: f64, b: usize): void {
  const times = v128.splat<T>(<T>factor);
  for (let at: usize = 0; at < equations * width * sizeof<T>(); at += 16)
    v128.store(target + at, plusProduct<T>(v128.load(a + at), times, v128.load(b + at)));
}

/** Leaves each row's probabilities and log loss, and returns what is minimised. */
function objective<T>(weights: usize, cases: usize, sums: usize, shares: usize, losses: usize): f64 {
  forward<T>(weights, sums);
  const firstClass = <usize>(equations === 1);
  let loss: f64 = 0;
  for (let i: usize = 0; i < rows; i++) {
    let top: f64 = firstClass ? 0 : -Infinity;
    for (let k: usize = 0; k < equations; k++) top = max(top, get<T>(sums, k * rows + i));
    let total: f64 = firstClass ? oddsOf(-top) : 0;
    for (let k: usize = 0; k < equations; k++) {
      const odds = oddsOf(get<T>(sums, k * rows + i) - top);
      set<T>(shares, k * rows + i, odds);
      total += odds;
    }
    for (let k: usize = 0; k < equations; k++)
      set<T>(shares, k * rows + i, get<T>(shares, k * rows + i) / total);
    const label = <usize>i32.load(labels + (i << 2));
    const own =
      Math.log(total) + top - (label < firstClass ? 0 : get<T>(sums, (label - firstClass) * rows + i));
    set<T>(losses, i, own);
    loss += get<T>(cases, i) * own;
  }
  for (let k: usize = 0; k < equations; k++)
    for (let j: usize = 0; j < width; j++)
      loss += (pullOn<T>(weights, k, j) * get<T>(weights, k * width + j)) / 2;
  return loss;
}

/** Held above the floats that are too small to be quick. */
// @inline
function oddsOf(logOdds: f64): f64 {
  return logOdds === 0 ? 1 : Math.exp(max(logOdds, -50));
}

/** The Hessian times `direction`. */
function curve<T>(direction: usize, cases: usize, shares: usize, byRow: usize, image: usize): void {
  forward<T>(direction, byRow);
  const bytes = rows * sizeof<T>(),
    end = equations * bytes;
  for (let row: usize = 0; row < bytes; row += 16) {
    let shared = f32x4.splat(0);
    for (let at = row; at < end; at += bytes)
      shared = plusProduct<T>(shared, v128.load(shares + at), v128.load(byRow + at));
    for (let at = row; at < end; at += bytes) {
      const weight = v128.mul<T>(v128.load(cases + row), v128.load(shares + at));
      v128.store(byRow + at, v128.mul<T>(weight, v128.sub<T>(v128.load(byRow + at), shared)));
    }
  }
  backward<T>(byRow, direction, image);
}

/** Solves Hessian × `step` = the gradient by conjugate gradients, to a twentieth. `residual` starts as the gradient. */
function newtonStep<T>(step: usize, residual: usize, cases: usize, shares: usize, byRow: usize): void {
  const bytes = equations * width * sizeof<T>();
  const direction = residual + bytes,
    image = direction + bytes;
  memory.fill(step, 0, bytes);
  memory.copy(direction, residual, bytes);
  let squares = dot<T>(residual, residual);
  const enough = squares / 400;
  for (let round = 0; round < MOST_CONJUGATE_STEPS && squares > enough; round++) {
    curve<T>(direction, cases, shares, byRow, image);
    const length = squares / dot<T>(direction, image);
    if (!(length > 0 && length < Infinity)) return;
    combine<T>(step, step, length, direction);
    combine<T>(residual, residual, -length, image);
    const before = squares;
    squares = dot<T>(residual, residual);
    combine<T>(direction, residual, squares / before, direction);
  }
}

/**
 * `weights` is followed by room for 4 more of its size. `cases` has each row's weight, and is followed by each row's
 * loss and then, for each equation, its values and twice as much room. True once no slope is above `tolerance`.
 */
function minimise<T>(weights: usize, cases: usize, ridge: f64, tolerance: f64): bool {
  penalty = ridge;
  const size = equations * width * sizeof<T>(),
    bytes = rows * sizeof<T>();
  const step = weights + size,
    gradient = step + size;
  const losses = cases + bytes,
    sums = losses + bytes,
    shares = sums + equations * bytes,
    byRow = shares + equations * bytes;
  // The allowance is for rounding, which hides the gain of the last steps.
  const allowance = sizeof<T>() === 8 ? 1e-12 : 1e-6;
  let loss = objective<T>(weights, cases, sums, shares, losses);
  for (let round = 0; round < MOST_NEWTON_STEPS; round++) {
    for (let k: usize = 0; k < equations; k++) {
      for (let i: usize = 0; i < rows; i++) {
        const isOwn = <usize>i32.load(labels + (i << 2)) === k + <usize>(equations === 1);
        set<T>(byRow, k * rows + i, get<T>(cases, i) * (get<T>(shares, k * rows + i) - f64(isOwn)));
      }
    }
    backward<T>(byRow, weights, gradient);
    let steepest: f64 = 0;
    for (let i: usize = 0; i < equations * width; i++) steepest = max(steepest, abs(get<T>(gradient, i)));
    if (steepest <= tolerance) return true;
    newtonStep<T>(step, gradient, cases, shares, byRow);
    const before = loss;
    combine<T>(weights, weights, -1, step);
    for (let length = 0.5; ; length /= 2) {
      loss = objective<T>(weights, cases, sums, shares, losses);
      if (loss <= before * (1 + allowance) || length < 1e-9) break;
      combine<T>(weights, weights, length, step);
    }
  }
  return false;
}

export function minimiseInFloats(weights: usize, cases: usize, ridge: f64, tolerance: f64): bool {
  return minimise<f32>(weights, cases, ridge, tolerance);
}

export function minimiseInDoubles(weights: usize, cases: usize, ridge: f64, tolerance: f64): bool {
  return minimise<f64>(weights, cases, ridge, tolerance);
}
