import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withRows } from '@core/data/problem';
import { tableFromRows, takeRows } from '@core/data/table';
import { KernelMatrix } from '@core/kernels/kernel-matrix';
import { pulledSquares, softWins, sortedNumbers } from '@core/kernels/routines';
import { reliefOfParts, reliefScores } from '@core/learners/relevance';
import { quietContext } from '@core/method';
import { clamp, descendingOrder, range, sum } from '@core/numbers';
import { createRandom, normal } from '@core/random';

const SEEDED = { seed: 1, numRuns: 200 };

function noise(rows, cols, seed = 1) {
  const random = createRandom(seed);
  return range(rows).map(() => range(cols).map(() => Math.fround(normal(random))));
}

test('numbers of any count are sorted, ties and infinities too', () => {
  const value = fc.oneof(fc.double({ noNaN: true }), fc.integer({ min: 1, max: 4 })).map((one) => one + 0);
  fc.assert(
    fc.property(fc.array(value, { maxLength: 300, size: 'max' }), (values) => {
      expect(sortedNumbers(values)).toEqual(Float64Array.from(values).sort());
    }),
    SEEDED,
  );
});

test('soft wins are the sum of clamped leads', () => {
  const [own, others] = [noise(1, 9)[0], noise(1, 14, 2)[0]];
  softWins(own, others).forEach((wins, at) =>
    expect(wins).toBeCloseTo(sum(others.map((other) => clamp(0.5 + own[at] - other, 0, 1))), 5),
  );
});

test('pulled squares count each pair once, and leave a kernel matrix usable', () => {
  const rows = noise(21, 3);
  const kernel = new KernelMatrix(tableFromRows(rows), { gamma: 0.3 });
  const totals = pulledSquares(tableFromRows(rows), (row, pulls) =>
    pulls.set(kernel.row(row).subarray(0, row)),
  );
  totals.forEach((total, j) => {
    const terms = rows.flatMap((own, a) =>
      range(a).map((b) => kernel.row(a)[b] * (own[j] - rows[b][j]) ** 2),
    );
    expect(total).toBeCloseTo(sum(terms), 3);
  });
});

test.each([3, 21, 70])('the nearest of %i rows come in order, without the row itself', (count) => {
  const kernel = new KernelMatrix(tableFromRows(noise(count, 4)), { gamma: 0.2 });
  for (const row of range(count)) {
    const expected = descendingOrder(kernel.row(row)).filter((other) => other !== row);
    expect([...kernel.nearestTo(row, 20)]).toEqual(expected.slice(0, 20));
  }
});

test('a lazy kernel has the very values of a whole one', () => {
  const x = tableFromRows(noise(37, 5));
  const [whole, lazy] = [false, true].map((isLazy) => {
    const kernel = new KernelMatrix(x, { gamma: 0.2, isLazy });
    return range(x.rows).map((row) => [...kernel.row(row)]);
  });
  expect(lazy).toEqual(whole);
});

test('a new case has the same kernel row in any company and order, whatever was done to the last answer', () => {
  const [known, fresh] = [noise(19, 5), noise(11, 5, 2)].map((rows) => tableFromRows(rows));
  const kernel = new KernelMatrix(known, { gamma: 0.2, storeBytes: 0 });
  const ask = (table, row) => {
    const answer = kernel.against(table, row);
    const copy = [...answer.subarray(0, known.rows)];
    answer.fill(-1);
    return copy;
  };
  const alone = range(fresh.rows).map((row) => ask(takeRows(fresh, [row]), 0));
  for (const row of [...range(fresh.rows), 5, 5, 6, 2, 10, 9]) expect(ask(fresh, row)).toEqual(alone[row]);
});

test('ReliefF gives a part the scores that it has alone', () => {
  // The first two rows span every column, so the part and the whole are scaled alike.
  const rows = [range(6).map(() => -9), range(6).map(() => 9), ...noise(118, 6)];
  const y = Int32Array.from(rows, (_, row) => row % 3);
  const places = Int32Array.from(range(rows.length));
  const problem = {
    x: tableFromRows(rows),
    y,
    classes: 3,
    spans: Int32Array.from(range(7)),
    groups: places,
    sourceRows: places,
  };
  const part = range(rows.length).filter((row) => row % 5 !== 4);
  const context = quietContext(createRandom(1));
  const [shared] = reliefOfParts(problem, [part, range(rows.length)], context);
  reliefScores(withRows(problem, part), context).forEach((score, at) =>
    expect(shared[at]).toBeCloseTo(score, 6),
  );
});
