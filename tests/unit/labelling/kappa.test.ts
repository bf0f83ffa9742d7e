import { expect, test } from 'vitest';
import { cohenKappa } from '@core/labelling/kappa';

// A table, its kappa and the standard error, from scripts/reference/cohen-kappa.py.
const REFERENCE = [
  [
    [
      [20, 5],
      [10, 15],
    ],
    0.4,
    0.126996063,
  ],
  [
    [
      [30, 2, 1],
      [4, 12, 6],
      [0, 3, 9],
    ],
    0.61727954302,
    0.079059906,
  ],
  [
    [
      [1, 9],
      [8, 2],
    ],
    -0.7,
    0.158886752,
  ],
  [
    [
      [7, 0, 2],
      [0, 0, 0],
      [1, 3, 5],
    ],
    0.428571428571,
    0.165765686,
  ],
];

test.each(REFERENCE)('kappa and its interval match scikit-learn on %j', (table, value, error) => {
  const pairs = table.flatMap((row, a) => row.flatMap((count, b) => Array(count).fill([a, b])));
  const found = cohenKappa(
    pairs.map(([a]) => a),
    pairs.map(([, b]) => b),
    table.length,
  );
  expect(found).toMatchObject({ table, cases: pairs.length });
  expect(found.kappa.value).toBeCloseTo(value, 10);
  expect(found.kappa.low).toBeCloseTo(Math.max(-1, value - 1.959964 * error), 6);
  expect(found.kappa.high).toBeCloseTo(value + 1.959964 * error, 6);
});

test('kappa is undefined without cases or with one class, and unread cases are passed over', () => {
  expect(cohenKappa([], [], 2).kappa).toBeNull();
  expect(cohenKappa([1, 1, -1, 0], [1, 1, 0, -2], 2)).toMatchObject({ cases: 2, agreed: 2, kappa: null });
});

test('full agreement on a few cases is not shown as certain', () => {
  const { kappa } = cohenKappa([0, 0, 1, 1], [0, 0, 1, 1], 2);
  expect(kappa).toMatchObject({ value: 1, high: 1 });
  expect(kappa.low).toBeLessThan(0);
});
