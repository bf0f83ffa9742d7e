// Tables never change. A new one shares the cells of each column that it has in common with another.
import { createHash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { ColumnInfo } from '@core/contract/datasets';
import {
  cellsOf,
  columnRole,
  columnType,
  datasetOrigin,
  featureInfo,
  type Column,
  type Dataset,
} from '@core/data/dataset';
import { InputError } from '@core/errors';
import { pickFields } from '@core/pick';
import { bytesOf } from '@core/stored';
import { inTurns, nextTurn } from '../files/turns';
import { damage } from './connection';
import { insertRow, selectRow, selectRows } from './sql';
import { sweep } from './sweep';

/** A dataset without its labels. */
export type DataTable = Pick<Dataset, 'rows' | 'columns' | 'origin' | 'removed'>;

/** A column whose cells are in the workspace, and have not been read. */
export interface StoredColumn extends ColumnInfo {
  readonly cellsId: number;
}

type TableOf<Part> = Omit<DataTable, 'columns'> & { readonly columns: readonly Part[] };
export type TableOutline = TableOf<StoredColumn>;
export type TableToStore = TableOf<Column | StoredColumn>;

/** A large table is written in parts of this size, so that the window is served in between. */
const BYTES_AT_ONCE = 2 * 1024 ** 2;
/** Writing a column's record takes about as long as writing this many bytes of cells. */
const BYTES_IN_A_RECORD = 1024;

/** A copy, unless the blob has its memory to itself: it may start at an offset that a typed array cannot. */
export function bufferOf(blob: Buffer): ArrayBufferLike {
  return blob.byteLength === blob.buffer.byteLength ? blob.buffer : new Uint8Array(blob).buffer;
}

export const cellsDigest = (levels: string | null, cells: Uint8Array) =>
  createHash('sha256').update(String(levels)).update(cells).digest();

/** A column's cells, unless they differ from what was stored. */
export function readCells(db: Database, cellsId: number): { levels: string | null; cells: Buffer } {
  type Row = { digest: Buffer | null; levels: string | null; cells: Buffer };
  const found = selectRow<Row>(db, 'SELECT digest, levels, cells FROM column_cells WHERE id = ?', cellsId);
  if (!found) throw new InputError('The dataset changed while it was being read. Try again.');
  const { digest, levels, cells } = found;
  // Damage can change a field's type too.
  if (!Buffer.isBuffer(digest) || !Buffer.isBuffer(cells) || !digest.equals(cellsDigest(levels, cells)))
    throw damage("a column's values are");
  return found;
}

/** Gives the id of a column's cells, which are stored unless they are there already. */
export function cellsWriter(db: Database): (levels: string | null, cells: Uint8Array) => number {
  const find = db.prepare<[Buffer], number>('SELECT id FROM column_cells WHERE digest = ?').pluck();
  const insert = db.prepare('INSERT INTO column_cells (digest, levels, cells) VALUES (?, ?, ?)');
  return (levels, cells) => {
    const digest = cellsDigest(levels, cells);
    return find.get(digest) ?? Number(insert.run(digest, levels, cells).lastInsertRowid);
  };
}

async function writeColumns(db: Database, tableId: number, { columns }: TableToStore, signal?: AbortSignal) {
  const insert = db.prepare('INSERT INTO data_column VALUES (?, ?, ?, ?, ?, ?, ?)');
  const write = cellsWriter(db);
  const writeCells = (column: Column) =>
    write(column.type === 'numeric' ? null : JSON.stringify(column.levels), bytesOf(cellsOf(column)));
  let position = 0;
  const writeSome = db.transaction(() => {
    for (let bytes = 0; position < columns.length && bytes < BYTES_AT_ONCE; position++) {
      const column = columns[position];
      const info = column.info ? JSON.stringify(column.info) : null;
      const cellsId = 'cellsId' in column ? column.cellsId : writeCells(column);
      insert.run(tableId, position, column.name, column.role, column.type, info, cellsId);
      bytes += BYTES_IN_A_RECORD + ('cellsId' in column ? 0 : cellsOf(column).byteLength);
    }
  });
  while (position < columns.length) {
    await nextTurn();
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
  table: TableToStore,
  attach: (tableId: number) => Output,
  signal?: AbortSignal,
): Promise<Output> {
  const sql = 'INSERT INTO data_table (rows, origin, removed) VALUES (?, ?, ?)';
  const removed = JSON.stringify(table.removed ?? []);
  const tableId = insertRow(db, sql, table.rows, JSON.stringify(table.origin), removed);
  try {
    await writeColumns(db, tableId, table, signal);
    await nextTurn();
    signal?.throwIfAborted();
    return db.transaction(attach)(tableId);
  } catch (error) {
    dropUnusedTables(db, [tableId]);
    await sweep(db);
    throw error;
  }
}

/** Of the given tables, or of all, drops those that no dataset, experiment, pack or undo rests on. Their cells await `sweep`. */
export function dropUnusedTables(db: Database, among?: readonly number[]): void {
  const dropTables = db.prepare(
    `DELETE FROM data_table WHERE (:among IS NULL OR id IN (SELECT value FROM json_each(:among)))
       AND id NOT IN (SELECT table_id FROM dataset UNION SELECT table_id FROM experiment UNION SELECT table_id FROM sent_pack
                      UNION SELECT table_before FROM dataset_change WHERE table_before IS NOT NULL)`,
  );
  dropTables.run({ among: among ? JSON.stringify(among) : null });
}

type ColumnRow = Record<'name' | 'role' | 'type', string> & { info: string | null; cellsId: number };

function storedColumn({ name, role, type, info, cellsId }: ColumnRow): StoredColumn {
  return {
    name,
    role: columnRole.parse(role),
    type: columnType.parse(type),
    ...(info === null ? {} : { info: featureInfo.parse(JSON.parse(info)) }),
    cellsId,
  };
}

function readOutline(db: Database, tableId: number): TableOutline {
  type Head = { rows: number; origin: string; removed: string };
  const head = selectRow<Head>(db, 'SELECT * FROM data_table WHERE id = ?', tableId);
  if (!head) throw new Error(`Table ${tableId} is not in the workspace.`);
  const sql =
    'SELECT name, role, type, info, cells_id AS cellsId FROM data_column WHERE table_id = ? ORDER BY position';
  const removed = z.array(z.int()).parse(JSON.parse(head.removed));
  return {
    rows: head.rows,
    origin: datasetOrigin.parse(JSON.parse(head.origin)),
    columns: selectRows<ColumnRow>(db, sql, tableId).map(storedColumn),
    ...(removed.length > 0 && { removed }),
  };
}

interface OpenTable {
  readonly tableId: number;
  readonly outline: TableOutline;
  /** The columns that have been read, by the id of their cells. */
  readonly read: Map<number, Column>;
  whole?: DataTable;
}

/** The last table that was looked at. The next one inherits the columns that they share. */
const lastOpened = new WeakMap<Database, OpenTable>();

function openTable(db: Database, tableId: number): OpenTable {
  const last = lastOpened.get(db);
  if (last?.tableId === tableId) return last;
  const outline = readOutline(db, tableId);
  const read = new Map<number, Column>();
  for (const { cellsId } of outline.columns) {
    const shared = last?.read.get(cellsId);
    if (shared) read.set(cellsId, shared);
  }
  const opened = { tableId, outline, read };
  lastOpened.set(db, opened);
  return opened;
}

export const tableOutline = (db: Database, tableId: number): TableOutline => openTable(db, tableId).outline;

export const columnInfos = (db: Database, tableId: number): ColumnInfo[] =>
  tableOutline(db, tableId).columns.map((column) => pickFields(column, ['name', 'role', 'type', 'info']));

/** Reads a field when it is first used, and from then on holds it as any other. */
export function readOnUse(column: object, field: string, read: () => unknown): void {
  const get = () => {
    const value = read();
    Object.defineProperty(column, field, { value });
    return value;
  };
  Object.defineProperty(column, field, { get, enumerable: true, configurable: true });
}

/** A column's cells are read when they are first used, so a request pays only for the columns that it looks at. */
export function columnReader(db: Database, tableId: number): (stored: StoredColumn) => Column {
  const { read } = openTable(db, tableId);
  return ({ cellsId, ...described }) => {
    const known = read.get(cellsId);
    // The very same object, as a worker is not sent a column that it already holds.
    if (known?.name === described.name && known.role === described.role && known.type === described.type)
      return known;
    const column = described as Column;
    let checked: ReturnType<typeof readCells> | undefined;
    const stored = () => (checked ??= readCells(db, cellsId));
    const cells = () => bufferOf(stored().cells);
    if (described.type === 'numeric') readOnUse(column, 'values', () => new Float64Array(cells()));
    else {
      readOnUse(column, 'levels', () => JSON.parse(String(stored().levels)) as string[]);
      readOnUse(column, 'codes', () => new Int32Array(cells()));
    }
    read.set(cellsId, column);
    return column;
  };
}

/** Reads in turns the columns that are about to be used together. */
export const readAhead = (columns: readonly Column[]) =>
  inTurns(columns, (column) => cellsOf(column) && column.type !== 'numeric' && column.levels);

export function loadTable(db: Database, tableId: number): DataTable {
  const opened = openTable(db, tableId);
  opened.whole ??= { ...opened.outline, columns: opened.outline.columns.map(columnReader(db, tableId)) };
  return opened.whole;
}
