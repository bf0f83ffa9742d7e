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
        parcels.push(parcel.items?.length ?? parcel.map(([, { name }]) => name));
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

test('long lists travel, and are written as JSON, a piece at a time', async () => {
  const records = (length) => range(length).map((row) => ({ row, scores: [row / 3] }));
  const value = {
    tasks: [{ few: records(2) }, { many: records(9000), none: null }],
    rows: range(9000),
    last: records(4001),
  };
  const unchanged = structuredClone(value);
  expect(await link()(value)).toEqual([4000, 4000, 1000, 4000, 1]);
  expect(await link()(value.last)).toEqual([4000, 1]);
  expect(String(await jsonInTurns(value))).toBe(JSON.stringify(unchanged));
  expect(value).toEqual(unchanged);
});
