import { expect, test } from 'vitest';
import { distributionByClass } from '@core/evaluation/distributions';
import { range } from '@core/numbers';

const spread = (values) =>
  distributionByClass(
    { name: 'x', type: 'numeric', values: Float64Array.from(values) },
    new Int32Array(values.length),
    1,
  );

test('a score that is spread evenly has even bars, at its own values', () => {
  const scores = range(15).map((step) => 16 + step);
  expect(spread(scores)).toMatchObject({ bins: scores.map(String), counts: [scores.map(() => 1)] });
});

test.each([
  [
    [0, 0, 1],
    ['0', '1'],
    [2, 1],
  ],
  [[0.25, 0.25], ['0.25'], [2]],
  [
    [0.011, 0.019, 0.068],
    range(13).map((step) => String((10 + 5 * step) / 1000)),
    [1, 0, 1, ...range(9).fill(0), 1],
  ],
  [[], [], []],
])('the bars of %j stand at round values', (values, bins, counts) => {
  expect(spread(values)).toMatchObject({ bins, counts: [counts] });
});
