import type { Table } from '../kernels/engine';
import { range } from '../numbers';

export type { Table };

export function createTable(rows: number, cols: number): Table {
  return { rows, cols, values: new Float32Array(rows * cols) };
}

/** A view, not a copy. */
export function tableColumn(table: Table, column: number): Float32Array {
  return table.values.subarray(column * table.rows, (column + 1) * table.rows);
}

export function tableRow(table: Table, row: number): number[] {
  const values: number[] = [];
  for (let at = row; at < table.values.length; at += table.rows) values.push(table.values[at]);
  return values;
}

export function writeRow({ rows, values }: Table, row: number, own: ArrayLike<number>): void {
  for (let j = 0; j < own.length; j++) values[j * rows + row] = own[j];
}

export function tableFromRows(rows: readonly (readonly number[])[], cols = rows[0]?.length ?? 0): Table {
  const table = createTable(rows.length, cols);
  rows.forEach((row, i) => writeRow(table, i, row));
  return table;
}

export function takeRows(table: Table, given: ArrayLike<number>): Table {
  const rows = new Int32Array(given);
  const result = createTable(rows.length, table.cols);
  const source = table.values;
  const target = result.values;
  for (let from = 0, to = 0; to < target.length; from += table.rows)
    for (let i = 0; i < rows.length; i++) target[to++] = source[from + rows[i]];
  return result;
}

export function takeColumns(table: Table, columns: readonly number[]): Table {
  const result = createTable(table.rows, columns.length);
  columns.forEach((column, j) => result.values.set(tableColumn(table, column), j * table.rows));
  return result;
}

/** In one pass, about each column's first value. */
export function columnVariances({ rows, cols, values }: Table): number[] {
  return range(cols).map((column) => {
    const first = values[column * rows];
    let total = 0;
    let squares = 0;
    for (let at = column * rows, end = at + rows; at < end; at++) {
      const offset = values[at] - first;
      total += offset;
      squares += offset * offset;
    }
    return Math.max(0, squares / rows - (total / rows) ** 2);
  });
}

/** In place, the columns from `start` up to `end`. */
export function scaleColumns({ rows, values }: Table, start: number, end: number, factor: number): void {
  for (let at = start * rows; at < end * rows; at++) values[at] *= factor;
}
