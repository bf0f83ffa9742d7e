import type { Database } from 'better-sqlite3';
import { listOf } from '@core/numbers';
import { fairOrder } from '@core/resampling/fair-sample';
import { bytesOf } from '@core/stored';
import { datasetRecord } from './datasets';
import { selectValue, selectValues } from './sql';
import { bufferOf } from './tables';

/** Drawing a long order takes a while, and it is asked for often before it is stored. */
let lastDrawn: readonly number[] = [];
const drawn = (rows: number) => (lastDrawn.length === rows ? lastDrawn : (lastDrawn = fairOrder(rows)));

const orderIn = (blob: Buffer): readonly number[] => listOf(new Int32Array(bufferOf(blob)));

/** The orders in which a dataset's cases were offered at random, one for each size that it has had. The last is today's. */
export function fairOrders(db: Database, datasetId: number): (readonly number[])[] {
  const { rows } = datasetRecord(db, datasetId);
  const sql = 'SELECT rows FROM fair_order WHERE dataset_id = ? ORDER BY size';
  const orders = selectValues<Buffer>(db, sql, datasetId).map(orderIn);
  return orders.at(-1)?.length === rows ? orders : [...orders, drawn(rows)];
}

/** Today's order. It is stored when it is first used, so that what was drawn fairly stays in the fair sample. */
export function useFairOrder(db: Database, datasetId: number): readonly number[] {
  const { rows } = datasetRecord(db, datasetId);
  const sql = 'SELECT rows FROM fair_order WHERE dataset_id = ? AND size = ?';
  const stored = selectValue<Buffer>(db, sql, datasetId, rows);
  if (stored) return orderIn(stored);
  const order = drawn(rows);
  db.prepare('INSERT INTO fair_order VALUES (?, ?, ?)').run(datasetId, rows, bytesOf(new Int32Array(order)));
  return order;
}
