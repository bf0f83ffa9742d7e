import fc from 'fast-check';
import { expect, test } from 'vitest';
import { range } from '@core/numbers';
import { orderedBy } from '@core/order';

test('the order is that of a stable sort, with missing values last in either direction', () => {
  const key = fc.oneof(fc.double(), fc.constantFrom(0, -0, 1, -1, NaN));
  fc.assert(
    fc.property(fc.array(key, { maxLength: 40 }), fc.boolean(), (keys, descending) => {
      const indices = range(keys.length)
        .filter((index) => index % 5 > 0)
        .reverse();
      const rise = (a, b) => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]);
      const present = indices.filter((index) => !Number.isNaN(keys[index]));
      expect([...orderedBy(keys, indices, descending)]).toEqual([
        ...present.sort((a, b) => (descending ? rise(b, a) : rise(a, b))),
        ...indices.filter((index) => Number.isNaN(keys[index])),
      ]);
    }),
    { seed: 1 },
  );
});
