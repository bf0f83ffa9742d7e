import type { Database } from 'better-sqlite3';
import { fairOrder } from '@core/resampling/fair-sample';
import { bytesOf } from '@core/stored';
import { datasetRecord } from './datasets';
import { selectValue, selectValues } from './sql';
import { bufferOf } from './tables';

/** The orders in which a dataset's cases were offered at random, one for each size that it has had. The last is today's. */
export function fairOrders(db: Database, datasetId: number): number[][] {
  const { rows } = datasetRecord(db, datasetId);
  const sql = 'SELECT rows FROM fair_order WHERE dataset_id = ? ORDER BY size';
  const orders = selectValues<Buffer>(db, sql, datasetId).map((blob) =>
    Array.from(new Int32Array(bufferOf(blob))),
  );
  return orders.at(-1)?.length === rows ? orders : [...orders, fairOrder(rows)];
}

/** Today's order. It is stored when it is first used, so that what was drawn fairly stays in the fair sample. */
export function useFairOrder(db: Database, datasetId: number): number[] {
  const { rows } = datasetRecord(db, datasetId);
  const sql = 'SELECT rows FROM fair_order WHERE dataset_id = ? AND size = ?';
  const stored = selectValue<Buffer>(db, sql, datasetId, rows);
  if (stored) return Array.from(new Int32Array(bufferOf(stored)));
  const order = fairOrder(rows);
  db.prepare('INSERT INTO fair_order VALUES (?, ?, ?)').run(datasetId, rows, bytesOf(Int32Array.from(order)));
  return order;
}
