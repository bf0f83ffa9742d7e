import { expect, test } from 'vitest';
import { tableFromRows } from '@core/data/table';
import { forest } from '@core/learners/forest/forest';
import { binColumns, MOST_BINS } from '@core/learners/forest/grow';
import { predictedClass } from '@core/learners/scores';
import { mean, range } from '@core/numbers';
import { createRandom } from '@core/random';
import { createProblem } from '../../support/problem';

const grow = (rows, labels, settings) =>
  forest.train(createProblem(tableFromRows(rows), labels, 2), forest.params.parse(settings), { seed: 1 })
    .model;

test('bins keep the order of any number of values, and never part equal ones', () => {
  const values = range(3000).map((i) => Math.max(0, (i * 7919) % 1500) >> 1);
  const { codes, bounds } = binColumns(tableFromRows(values.map((value) => [value])));
  const [{ least, greatest }] = bounds;
  expect(least.length).toBeLessThanOrEqual(MOST_BINS);
  expect(values.filter((value, i) => value < least[codes[i]] || value > greatest[codes[i]])).toEqual([]);
  expect(greatest.filter((value, bin) => value >= least[bin + 1])).toEqual([]);
});

test('a tree cuts halfway between the classes', () => {
  const labels = range(40).map((row) => row % 2);
  const { trees } = grow(
    labels.map((label) => [2 + 4 * label]),
    labels,
    { trees: 1, cuts: 'best' },
  );
  expect(trees).toEqual([{ columns: [0, -1, -1], cuts: [4, 0, 0], links: [2, 0, 1] }]);
});

test.each(['best', 'random', 'mixed'])('with %s cuts it learns what no one feature tells', (cuts) => {
  const random = createRandom(1, 'quadrants');
  const rows = range(600).map(() => [random() - 0.5, random() - 0.5, random()]);
  const labels = rows.map(([a, b]) => Number(a * b > 0));
  const model = grow(rows.slice(200), labels.slice(200), { trees: 50, cuts });
  const scores = forest.score(model, tableFromRows(rows.slice(0, 200)));
  expect(mean(scores.map((own, i) => Number(predictedClass(own) === labels[i])))).toBeGreaterThan(0.92);
});

test('balanced votes give a rare class the cases in which it is commoner than usual', () => {
  const rows = range(200).map((row) => [Number(row < 50)]);
  const labels = range(200).map((row) => Number(row < 15));
  const called = (classWeight) =>
    forest
      .score(grow(rows, labels, { trees: 20, classWeight }), tableFromRows([[0], [1]]))
      .map(predictedClass);
  expect(called('balanced')).toEqual([0, 1]);
  expect(called('none')).toEqual([0, 0]);
});

test('a stored tree that loops, or reads a column that is not there, is refused', () => {
  const model = grow([[0], [0], [1], [1]], [0, 0, 1, 1], { trees: 1, cuts: 'random' });
  const accepts = (change) =>
    forest.model.safeParse({ ...model, trees: [{ ...model.trees[0], ...change }] }).success;
  expect(accepts({})).toBe(true);
  expect(accepts({ links: [0, 0, 1] })).toBe(false);
  expect(accepts({ links: [2, 0, 9] })).toBe(false);
  expect(accepts({ columns: [1, -1, -1] })).toBe(false);
});
