import { describe, expect, test } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { selectFeatures } from '@core/experiment/fitting/training';
import { range } from '@core/numbers';
import { createRandom, normal } from '@core/random';
import { linkedFeatures } from '@core/selectors/near-copies';
import { eliminationOrder } from '@core/selectors/screened/elimination';
import { bestTrial, candidateSizes, usualSize } from '@core/selectors/subset-size';
import { blobs, datasetOf, finalTask, keepLabels } from '../methods/tables';

/** The class is the sign of a × b. The features are a, b, noisy copies of a and −b, then noise. */
function crossed(rows, features) {
  const random = createRandom(1, 'crossed');
  const values = range(rows).map(() => {
    const [a, b] = [normal(random), normal(random)];
    return [
      a,
      b,
      normal(random, a, 0.3),
      normal(random, -b, 0.3),
      ...range(features - 4).map(() => normal(random)),
    ];
  });
  return datasetOf(
    values,
    values.map(([a, b]) => Number(a * b > 0)),
  );
}

const problemOf = (dataset) => finalTask(dataset, {}).task.problem;

function select(dataset, settings = {}) {
  const { spec, task } = finalTask(dataset, settings);
  return selectFeatures(task.problem, spec, task.context);
}

describe('linked features', () => {
  test('are found from unlabelled cases, whatever the sign of the correlation', () => {
    expect(linkedFeatures(problemOf(keepLabels(crossed(300, 80), (row) => row < 10)))).toEqual([0, 1, 2, 3]);
  });

  test('do not include a categorical feature for the links among its own columns', () => {
    const dataset = blobs({ rows: 200 });
    const site = textColumn(
      'site',
      'feature',
      range(200).map((row) => 'abc'[row % 3]),
    );
    expect(linkedFeatures(problemOf({ ...dataset, columns: [...dataset.columns, site] }))).toEqual([]);
  });
});

test('elimination drops noise before features that matter only together', () => {
  expect(
    eliminationOrder(problemOf(crossed(200, 10)))
      .slice(0, 4)
      .toSorted(),
  ).toEqual([0, 1, 2, 3]);
});

describe('the size of the subset', () => {
  test.each([
    { rows: 40, features: 30, usual: 30 },
    { rows: 200, features: 31, usual: 15 },
    { rows: 200, features: 1, usual: 1 },
    { rows: 40, features: 500, usual: 100 },
  ])('is usually $usual with $rows labels and $features features', ({ rows, features, usual }) => {
    expect(usualSize(problemOf(blobs({ rows, features })))).toBe(usual);
  });

  test('is usually every feature when the labels are many but one class is rare', () => {
    const rare = keepLabels(blobs({ rows: 400, features: 30 }), (row) => row % 2 === 0 || row < 20);
    expect(usualSize(problemOf(rare))).toBe(30);
  });

  test('is tried finely below the usual one and coarsely above', () => {
    expect(candidateSizes(8, 40)).toEqual([1, 2, 3, 4, 6, 8, 16, 40]);
  });

  // At a fitness of 0.9 the standard error is 0.067 with 20 labels and 0.015 with 400; two halvings cost 1.5.
  test.each([
    { rows: 20, size: 8 },
    { rows: 400, size: 2 },
  ])('is $size for a gain of 3 points with $rows labels', ({ rows, size }) => {
    const trials = [
      { size: 2, fitness: 0.9 },
      { size: 8, fitness: 0.87 },
    ];
    expect(bestTrial(trials, 8, problemOf(blobs({ rows }))).size).toBe(size);
  });

  test('does not shrink to the few features that fit meaningless labels by luck', () => {
    const sizes = range(5).map(
      (seed) => select(blobs({ rows: 40, features: 1000, gap: 0, seed })).selected.length,
    );
    expect(sizes.toSorted((a, b) => a - b)[2]).toBeGreaterThanOrEqual(50);
  });
});

describe('the screened search', () => {
  test('finds an interaction among 300 features from 80 labels, by the links in the unlabelled cases', () => {
    const { selected } = select(keepLabels(crossed(400, 300), (row) => row < 80));
    expect(selected.filter((feature) => feature > 3)).toEqual([]);
    expect(new Set(selected.map((feature) => feature % 2)).size).toBe(2);
  });

  test.each([1, 7, 20])('keeps exactly %i features when told to', (features) => {
    const { selected } = select(blobs({ features: 20 }), { features });
    expect(selected).toHaveLength(features);
    expect(selected[0]).toBe(0);
  });

  test('reports F and Cr for each generation, and stops when it stalls', () => {
    const { search } = select(blobs({ features: 20, gap: 2 }), { generations: 500 });
    expect(search.length).toBeLessThan(50);
    expect(search.at(-1).bestFitness).toBe(search.at(-5).bestFitness);
    for (const { scaleFactor, crossoverRate } of search.slice(1)) {
      expect(Math.min(scaleFactor, crossoverRate)).toBeGreaterThan(0);
    }
  });

  test('copes when every label comes from one patient, so that an inner fold has none', () => {
    const { spec, task } = finalTask(blobs(), {});
    const problem = { ...task.problem, groups: task.problem.groups.map(() => 0) };
    const { scores, selected } = selectFeatures(problem, spec, task.context);
    expect(scores.every(Number.isFinite)).toBe(true);
    expect(selected).toContain(0);
  });
});
