// Minimising a smooth error subject to ‖w‖ ≤ bound. Both methods return the best feasible point that they met.
import { dot } from '../../numbers';
import { norm } from './layers';

/** Returns the error at `weights` and writes its gradient. */
export type Objective = (weights: Float64Array, gradient: Float64Array) => number;

/**
 * Shrinks the ellipsoid along `cut`, the axis of the step before, and writes its shape matrix times
 * `gradient` to `axis`, in one pass. `shape` is the lower triangle, row by row: ml-matrix, which has to
 * make a whole matrix for each product, is several times slower here.
 */
function shrinkAndMultiply(
  shape: Float64Array,
  cut: Float64Array,
  gradient: Float64Array,
  axis: Float64Array,
): void {
  const n = axis.length;
  const growth = (n * n) / (n * n - 1);
  for (let i = 0, at = 0; i < n; i++) {
    const pull = (2 / (n + 1)) * cut[i];
    const own = gradient[i];
    let total = 0;
    for (let j = 0; j < i; j++, at++) {
      const entry = (shape[at] = growth * (shape[at] - pull * cut[j]));
      total += entry * gradient[j];
      axis[j] += entry * own;
    }
    shape[at] = growth * (shape[at] - pull * cut[i]);
    axis[i] = total + shape[at++] * own;
  }
}

/** The ellipsoid method: cut with the constraint's gradient when outside the bound, else with the error's. */
export function ellipsoid(objective: Objective, start: Float64Array, bound: number, steps: number) {
  const n = start.length;
  const centre = start.slice();
  const [gradient, axis, cut] = [new Float64Array(n), new Float64Array(n), new Float64Array(n)];
  const shape = new Float64Array((n * (n + 1)) / 2);
  for (let i = 0; i < n; i++) shape[(i * (i + 3)) / 2] = (bound + norm(start)) ** 2;
  const best = { weights: start.slice(), error: Infinity };
  for (let step = 0; step < steps; step++) {
    if (norm(centre) > bound) {
      gradient.set(centre);
    } else {
      const error = objective(centre, gradient);
      if (error < best.error) best.weights.set(centre);
      best.error = Math.min(best.error, error);
    }
    shrinkAndMultiply(shape, cut, gradient, axis);
    const extent = dot(axis, gradient);
    if (!(extent > 1e-200)) break;
    const length = Math.sqrt(extent);
    for (let i = 0; i < n; i++) {
      cut[i] = axis[i] / length;
      centre[i] -= cut[i] / (n + 1);
    }
  }
  return best;
}

/** Gradient steps, each pulled back into the ball. The step grows while it helps and halves when it does not. */
export function projectedGradient(objective: Objective, start: Float64Array, bound: number, steps: number) {
  let [gradient, trialGradient] = [new Float64Array(start.length), new Float64Array(start.length)];
  let best = { weights: start, error: objective(start, gradient) };
  for (let step = 0, rate = 1; step < steps && rate > 1e-9; step++) {
    const weights = best.weights.map((weight, i) => weight - rate * gradient[i]);
    const shrink = Math.min(1, (bound * (1 - 1e-12)) / norm(weights));
    for (let i = 0; i < weights.length; i++) weights[i] *= shrink;
    const error = objective(weights, trialGradient);
    rate *= error < best.error ? 1.3 : 0.5;
    if (error < best.error) [best, gradient, trialGradient] = [{ weights, error }, trialGradient, gradient];
  }
  return best;
}

/** How far one whole gradient step, pulled back into the ball, would move the weights. It is 0 at a minimum. */
export function stationarity(objective: Objective, weights: Float64Array, bound: number): number {
  const gradient = new Float64Array(weights.length);
  objective(weights, gradient);
  const stepped = weights.map((weight, i) => weight - gradient[i]);
  const shrink = Math.min(1, bound / norm(stepped));
  return norm(stepped.map((weight, i) => shrink * weight - weights[i]));
}
