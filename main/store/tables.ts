import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { ColumnInfo } from '@core/contract/datasets';
import {
  columnRole,
  columnType,
  datasetOrigin,
  featureInfo,
  type Column,
  type Dataset,
} from '@core/data/dataset';

/** A dataset without its labels. */
export type DataTable = Pick<Dataset, 'rows' | 'columns' | 'origin'>;

/** A large table is written in transactions of this size, so that the window is served in between. */
const BYTES_AT_ONCE = 4 * 1024 ** 2;

interface ColumnRow {
  name: string;
  role: string;
  type: string;
  info: string | null;
  levels: string | null;
  cells: Buffer;
}

export function blobOf(values: Float64Array | Int32Array): Buffer {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength);
}

/** A copy, as a blob may start at an offset that a typed array cannot. */
export function bufferOf(blob: Buffer): ArrayBuffer {
  return new Uint8Array(blob).buffer;
}

const cellsOf = (column: Column) => (column.type === 'numeric' ? column.values : column.codes);

async function writeColumns(db: Database, tableId: number, columns: readonly Column[], signal?: AbortSignal) {
  const insert = db.prepare('INSERT INTO data_column VALUES (?, ?, ?, ?, ?, ?, ?, ?)');
  let position = 0;
  const writeSome = db.transaction(() => {
    for (let bytes = 0; position < columns.length && bytes < BYTES_AT_ONCE; position++) {
      const column = columns[position];
      const info = column.info ? JSON.stringify(column.info) : null;
      const levels = column.type === 'numeric' ? null : JSON.stringify(column.levels);
      insert.run(
        tableId,
        position,
        column.name,
        column.role,
        column.type,
        info,
        levels,
        blobOf(cellsOf(column)),
      );
      bytes += cellsOf(column).byteLength;
    }
  });
  while (position < columns.length) {
    await setImmediate();
    signal?.throwIfAborted();
    writeSome();
  }
}

/**
 * Writes a table, then calls `attach` in one transaction to make a dataset refer to it. Until then it
 * belongs to nothing: a failure removes it, and after a crash `dropUnusedTables` does.
 */
export async function storeTable<Output>(
  db: Database,
  table: DataTable,
  attach: (tableId: number) => Output,
  signal?: AbortSignal,
): Promise<Output> {
  const created = db
    .prepare('INSERT INTO data_table (rows, origin) VALUES (?, ?)')
    .run(table.rows, JSON.stringify(table.origin));
  const tableId = Number(created.lastInsertRowid);
  try {
    await writeColumns(db, tableId, table.columns, signal);
    return db.transaction(attach)(tableId);
  } catch (error) {
    dropUnusedTables(db, [tableId]);
    throw error;
  }
}

/** Of the given tables, or of all, drops those that no dataset or experiment rests on. */
export function dropUnusedTables(db: Database, among?: readonly number[]): void {
  db.prepare(
    `DELETE FROM data_table WHERE (:among IS NULL OR id IN (SELECT value FROM json_each(:among)))
       AND id NOT IN (SELECT table_id FROM dataset UNION SELECT table_id FROM experiment)`,
  ).run({ among: among ? JSON.stringify(among) : null });
}

function describeColumn({ name, role, type, info }: Omit<ColumnRow, 'levels' | 'cells'>): ColumnInfo {
  return {
    name,
    role: columnRole.parse(role),
    type: columnType.parse(type),
    ...(info === null ? {} : { info: featureInfo.parse(JSON.parse(info)) }),
  };
}

const levelList = z.array(z.string());

function readColumn(row: ColumnRow): Column {
  const { type, ...described } = describeColumn(row);
  if (type === 'numeric') return { ...described, type, values: new Float64Array(bufferOf(row.cells)) };
  const levels = levelList.parse(JSON.parse(row.levels ?? '[]'));
  return { ...described, type, levels, codes: new Int32Array(bufferOf(row.cells)) };
}

export function columnInfos(db: Database, tableId: number): ColumnInfo[] {
  const sql = 'SELECT name, role, type, info FROM data_column WHERE table_id = ? ORDER BY position';
  return db.prepare<[number], ColumnRow>(sql).all(tableId).map(describeColumn);
}

/** Tables never change, so the last one read can be kept. */
const lastRead = new WeakMap<Database, { tableId: number; table: DataTable }>();

export function loadTable(db: Database, tableId: number): DataTable {
  const cached = lastRead.get(db);
  if (cached?.tableId === tableId) return cached.table;
  const head = db
    .prepare<[number], { rows: number; origin: string }>('SELECT * FROM data_table WHERE id = ?')
    .get(tableId);
  if (!head) throw new Error(`Table ${tableId} is not in the workspace.`);
  const stored = db.prepare<[number], ColumnRow>(
    'SELECT * FROM data_column WHERE table_id = ? ORDER BY position',
  );
  const columns = Array.from(stored.iterate(tableId), readColumn);
  const table = { rows: head.rows, origin: datasetOrigin.parse(JSON.parse(head.origin)), columns };
  lastRead.set(db, { tableId, table });
  return table;
}
