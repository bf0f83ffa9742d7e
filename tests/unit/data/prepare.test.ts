import { describe, expect, test } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { encode } from '@core/data/encoding';
import { foldsOfGroups, stratifiedSample } from '@core/data/folds';
import { withFeatures } from '@core/data/problem';
import { tableRow } from '@core/data/table';
import { prepare, trainingCases } from '@core/data/training-cases';
import { InputError } from '@core/errors';
import { countCodes, range } from '@core/numbers';
import { createRandom } from '@core/random';

const numeric = (name, ...values) => ({
  name,
  role: 'feature',
  type: 'numeric',
  values: Float64Array.from(values),
});

describe('a training part', () => {
  // The last row is held out.
  const columns = [
    numeric('size', 0, 2, NaN, 8, 800),
    numeric('constant', 1, 1, 1, 1, 5),
    textColumn('site', 'feature', ['arm', 'leg', 'arm', null, 'ear']),
  ];
  const dataset = trainingCases({ rows: 5, columns, labels: Int32Array.of(0, 1, 0, 1, 0) }, [4]);
  const part = { labelled: [0, 1], y: [0, 1], unlabelled: [2, 3], classes: 2 };
  const near = (...values) => values.map((value) => expect.closeTo(value, 6));

  test('is imputed, encoded and scaled from its own rows alone', () => {
    const { problem, encoders } = prepare(dataset, part, 'zero-one');
    expect(encoders.map(({ name }) => name)).toEqual(['size', 'site']);
    expect(tableRow(problem.x, 2)).toEqual([0.25, 1, 0]);
    expect(tableRow(problem.x, 3)).toEqual(near(1, 2 / 3, 1 / 3));
    expect(tableRow(encode(encoders, dataset, [4]), 0)).toEqual([100, 0, 0]);
  });

  test.each([
    ['symmetric', [-1, -0.5, -0.5, 1]],
    ['standard', [-1, -1 / 3, -1 / 3, 5 / 3]],
  ])('can be scaled as %s', (scale, expected) => {
    expect([...prepare(dataset, part, scale).problem.x.values.subarray(0, 4)]).toEqual(near(...expected));
  });

  test('refuses a case that the gate withheld', () => {
    expect(() => prepare(dataset, { ...part, unlabelled: [2, 4] }, 'zero-one')).toThrow(/withheld/);
  });

  test('keeps the columns of a categorical feature together', () => {
    const { x, spans } = withFeatures(prepare(dataset, part, 'zero-one').problem, [1]);
    expect([tableRow(x, 1), [...spans]]).toEqual([
      [0, 1],
      [0, 2],
    ]);
  });

  test('is refused if nothing varies, or a column is too large to scale', () => {
    for (const column of [columns[1], numeric('huge', -1e308, 1e308, 0, 0, 0)]) {
      expect(() => prepare({ ...dataset, columns: [column] }, part, 'zero-one')).toThrow(InputError);
    }
  });
});

describe('folds and samples', () => {
  const labels = range(100).map((row) => Number(row < 20));

  test('every fold gets whole groups and its share of each class', () => {
    const groups = labels.map((_, row) => row >> 1);
    const foldOf = foldsOfGroups(labels, groups, 2, 5, createRandom(1));
    for (const fold of range(5)) {
      expect(
        countCodes(
          labels.filter((_, row) => foldOf.get(groups[row]) === fold),
          2,
        ),
      ).toEqual([16, 4]);
    }
  });

  test('a sample takes its share of each class, but at least 2', () => {
    const counts = (share) =>
      countCodes(
        stratifiedSample(range(100), labels, share, createRandom(1)).map((row) => labels[row]),
        2,
      );
    expect([counts(0.25), counts(0.05)]).toEqual([
      [20, 5],
      [4, 2],
    ]);
  });
});
