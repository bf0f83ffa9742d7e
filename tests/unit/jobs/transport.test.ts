import { isDeepStrictEqual } from 'node:util';
import { serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { textColumn } from '@core/data/dataset';
import { range } from '@core/numbers';
import { Receiver, Sender } from '../../../main/jobs/transport';

const ROWS = 250_000;
const numbers = (seed) => ({
  name: `x${seed}`,
  role: 'feature',
  type: 'numeric',
  values: Float64Array.of(seed),
});

function link() {
  const sender = new Sender();
  const receiver = new Receiver();
  return async (value) => {
    const parcels = [];
    let arrived;
    await sender.send(
      value,
      (parcel) => {
        parcels.push(parcel.map(([, { name }]) => name));
        receiver.take(structuredClone(parcel));
      },
      (rest) => (arrived = receiver.unwrap(structuredClone(rest))),
    );
    expect(arrived).toEqual(value);
    return parcels;
  };
}

test('a table arrives whole in bounded parcels, and only its new columns travel again', async () => {
  const carry = link();
  const columns = [...range(4).map(numbers), textColumn('site', 'metadata', ['north'])];
  const request = (shown, label) => ({
    dataset: { rows: ROWS, columns: shown, labels: Int32Array.of(label) },
  });
  expect(await carry(request(columns, 0))).toEqual([['x0', 'x1'], ['x2', 'x3'], ['site']]);
  expect(await carry({ path: 'no table', columns: [{ name: 'x0' }] })).toEqual([]);
  expect(await carry(request(columns, 1))).toEqual([]);
  expect(await carry(request([columns[0], numbers(9)], 1))).toEqual([['x9']]);
  expect(await carry(request(columns.slice(0, 2), 1))).toEqual([['x1']]);
});

test('long arrays, and a table in a list, arrive whole with no large message', async () => {
  const scores = Float64Array.from(range(600_000));
  const table = {
    rows: ROWS,
    columns: [...range(3).map(numbers), textColumn('id', 'id', range(15_000).map(String))],
  };
  const lines = range(12_000).map((row) => [row, 'text']);
  const value = [
    table,
    {
      tasks: [{ scores, again: scores, part: scores.subarray(1) }],
      lines,
      none: NaN,
      marks: 'ab'.repeat(2.5e6),
    },
  ];
  const [receiver, sizes] = [new Receiver(), []];
  const carried = (message) => (sizes.push(serialize(message).length), structuredClone(message));
  let arrived;
  await new Sender().send(
    value,
    (parcel) => receiver.take(carried(parcel)),
    (rest) => (arrived = receiver.unwrap(carried(rest))),
  );
  expect(isDeepStrictEqual(arrived, value)).toBe(true);
  // Two of columns, three of each of the four long arrays and of the text, and the rest.
  expect(sizes).toHaveLength(18);
  expect(Math.max(...sizes)).toBeLessThan(2.1e6);
});
