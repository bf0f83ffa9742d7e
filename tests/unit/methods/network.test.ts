import { describe, expect, test } from 'vitest';
import { selectFeatures } from '@core/experiment/fitting/training';
import { ellipsoid, projectedGradient } from '@core/learners/mlp/bounded-minimum';
import { networkError, norm, outputsOf, weightCount } from '@core/learners/mlp/layers';
import { nonDominated, pickSolution, sweepNetworks } from '@core/learners/mlp/pareto';
import { mean, range, sum } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { blobs, finalTask, keepLabels } from './tables';

test.each([1, 3])('the gradient of a network with %i outputs matches finite differences', (outputs) => {
  const random = createRandom(outputs);
  const draw = (length) => new Float64Array(length).map(() => normal(random));
  const shape = { inputs: 4, hidden: 3, outputs };
  const x = { rows: 21, cols: 4, values: Float32Array.from(draw(84)) };
  const y = Int32Array.from(range(21), (row) => row % Math.max(2, outputs));
  // Worked out by the code that scores new cases, in double precision, and not by the kernels.
  const errorOf = (weights) =>
    mean(
      outputsOf(shape, weights, x).map((values, row) =>
        sum(values.map((value, k) => (value - (y[row] === (outputs === 1 ? 1 : k) ? 1 : -1)) ** 2)),
      ),
    );
  const weights = draw(weightCount(shape));
  const gradient = new Float64Array(weights.length);
  expect(networkError(shape, x, y)(weights, gradient)).toBeCloseTo(errorOf(weights), 5);
  const errorAt = (i, step) => errorOf(weights.with(i, weights[i] + step));
  gradient.forEach((slope, i) => expect(slope).toBeCloseTo((errorAt(i, 1e-6) - errorAt(i, -1e-6)) / 2e-6, 5));
});

describe.each([ellipsoid, projectedGradient])('$name', (minimise) => {
  const target = [3, 0, -4];
  const distance = (weights, gradient) => {
    gradient.set(target.map((value, i) => 2 * (weights[i] - value)));
    return norm(gradient) ** 2 / 4;
  };
  test.each([
    [10, [3, 0, -4]],
    [1, [0.6, 0, -0.8]],
  ])('finds the nearest point within a bound of %i', (bound, nearest) => {
    const { weights } = minimise(distance, Float64Array.of(0.01, 0.02, 0), bound, 1000);
    nearest.forEach((value, i) => expect(weights[i]).toBeCloseTo(value, 4));
  });
});

function sweep(dataset) {
  const { task } = finalTask(dataset, { scale: 'symmetric' });
  const solutions = sweepNetworks(task.problem, 5, { ...task.context, random: createRandom(1) });
  return { solutions, notes: [...task.notes].join() };
}

test.each([
  [4, false],
  [60, true],
])('every network on %i features respects its bound', (features, projected) => {
  const { solutions, notes } = sweep(blobs({ features, rows: 30, gap: 2 }));
  expect(solutions).toHaveLength(10);
  for (const { weights, bound } of solutions) expect(Math.hypot(...weights)).toBeLessThanOrEqual(bound);
  expect(solutions[9].error).toBeLessThan(solutions[0].error / 2);
  expect(notes.includes('projected gradient')).toBe(projected);
});

test('dominated solutions are dropped', () => {
  const [a, b, c, d] = [
    [1, 5],
    [2, 5],
    [3, 1],
    [3, 2],
  ].map(([size, error]) => ({ norm: size, error }));
  expect(nonDominated([d, c, b, a])).toEqual([a, c]);
});

test('strategy 1 counts maxima, strategy 2 sums the top features, and a tie goes to the smaller norm', () => {
  const [broad, sharp] = [
    [0.7, 0.3, 0.3],
    [0.9, 0.2, 0.2],
  ];
  expect(pickSolution([broad, sharp, broad, sharp], 1, 1)).toBe(0);
  expect(pickSolution([broad, sharp, broad, sharp], 2, 1)).toBe(1);
});

describe.each(['network', 'svm'])('with a %s as the Pareto model', (paretoModel) => {
  test.each(['pearson', 'fisher', 'relieff'])('%s relevance finds the feature that matters', (relevance) => {
    const dataset = keepLabels(blobs({ gap: 3 }), (row) => row < 12);
    const { spec, task } = finalTask(dataset, { preset: 'coelho', features: 1, paretoModel, relevance });
    const { selected, pareto } = selectFeatures(task.problem, spec, task.context);
    expect(selected).toEqual([0]);
    expect(pareto.solutions.length).toBeGreaterThan(2);
    expect(nonDominated(pareto.solutions)).toEqual(pareto.solutions);
  });
});
