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
