// Minimising a smooth error subject to ‖w‖ ≤ bound. Both methods return the best feasible point that they met.
import { norm } from './network';

/** Returns the error at `weights` and writes its gradient. */
export type Objective = (weights: Float64Array, gradient: Float64Array) => number;

export interface Minimum {
  readonly weights: Float64Array;
  readonly error: number;
}

/** The ellipsoid method: cut with the constraint's gradient when outside the bound, else with the error's. */
export function ellipsoid(objective: Objective, start: Float64Array, bound: number, steps: number): Minimum {
  const n = start.length;
  const centre = start.slice();
  const [gradient, axis] = [new Float64Array(n), new Float64Array(n)];
  // One flat array, updated in place: ml-matrix takes five to six times as long over a step.
  const shape = new Float64Array(n * n);
  for (let i = 0; i < n; i++) shape[i * n + i] = (bound + norm(start)) ** 2;
  const [growth, squeeze] = [(n * n) / (n * n - 1), 2 / (n + 1)];
  let best: Minimum = { weights: start, error: Infinity };
  for (let step = 0; step < steps; step++) {
    if (norm(centre) > bound) {
      gradient.set(centre);
    } else {
      const error = objective(centre, gradient);
      if (error < best.error) best = { weights: centre.slice(), error };
    }
    let extent = 0;
    for (let i = 0; i < n; i++) {
      let total = 0;
      for (let j = 0; j < n; j++) total += shape[i * n + j] * gradient[j];
      axis[i] = total;
      extent += total * gradient[i];
    }
    if (!(extent > 1e-200)) break;
    for (let i = 0; i < n; i++) axis[i] /= Math.sqrt(extent);
    for (let i = 0; i < n; i++) {
      centre[i] -= axis[i] / (n + 1);
      const pull = squeeze * axis[i];
      for (let j = 0; j < n; j++) shape[i * n + j] = growth * (shape[i * n + j] - pull * axis[j]);
    }
  }
  return best;
}

/** Gradient steps, each pulled back into the ball. The step grows while it helps and halves when it does not. */
export function projectedGradient(
  objective: Objective,
  start: Float64Array,
  bound: number,
  steps: number,
): Minimum {
  let [gradient, trialGradient] = [new Float64Array(start.length), new Float64Array(start.length)];
  let best: Minimum = { weights: start, error: objective(start, gradient) };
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
