import type { Database } from 'better-sqlite3';
import { fairOrder } from '@core/resampling/fair-sample';
import { bytesOf } from '@core/stored';
import { datasetRecord } from './datasets';
import { selectValue, selectValues } from './sql';
import { bufferOf } from './tables';

/** An order never changes, and takes a while to draw or to read. */
const known = new WeakMap<Database, Map<string, readonly number[]>>();

function orderAt(db: Database, datasetId: number, size: number): readonly number[] {
  const [orders, key] = [known.get(db) ?? new Map<string, readonly number[]>(), `${datasetId} ${size}`];
  const sql = 'SELECT rows FROM fair_order WHERE dataset_id = ? AND size = ?';
  const stored = orders.has(key) ? undefined : selectValue<Buffer>(db, sql, datasetId, size);
  const order = orders.get(key) ?? (stored ? Array.from(new Int32Array(bufferOf(stored))) : fairOrder(size));
  known.set(db, orders.set(key, order));
  return order;
}

const storedSizes = (db: Database, datasetId: number) =>
  selectValues<number>(db, 'SELECT size FROM fair_order WHERE dataset_id = ? ORDER BY size', datasetId);

/** The orders in which a dataset's cases were offered at random, one for each size that it has had. The last is today's. */
export function fairOrders(db: Database, datasetId: number): (readonly number[])[] {
  const sizes = new Set([...storedSizes(db, datasetId), datasetRecord(db, datasetId).rows]);
  return [...sizes].map((size) => orderAt(db, datasetId, size));
}

/** Today's order. It is stored when it is first used, so that what was drawn fairly stays in the fair sample. */
export function useFairOrder(db: Database, datasetId: number): readonly number[] {
  const { rows } = datasetRecord(db, datasetId);
  const order = orderAt(db, datasetId, rows);
  if (!storedSizes(db, datasetId).includes(rows))
    db.prepare('INSERT INTO fair_order VALUES (?, ?, ?)').run(
      datasetId,
      rows,
      bytesOf(new Int32Array(order)),
    );
  return order;
}
