import { range, variance } from '../numbers';

/** Numbers ready for a learner. Feature-major: row i, column j is `values[j * rows + i]`. */
export interface Table {
  readonly rows: number;
  readonly cols: number;
  readonly values: Float32Array;
}

export function createTable(rows: number, cols: number): Table {
  return { rows, cols, values: new Float32Array(rows * cols) };
}

/** A view, not a copy. */
export function tableColumn(table: Table, column: number): Float32Array {
  return table.values.subarray(column * table.rows, (column + 1) * table.rows);
}

export function tableRow(table: Table, row: number): number[] {
  return Array.from({ length: table.cols }, (_, column) => table.values[column * table.rows + row]);
}

export function tableFromRows(rows: readonly (readonly number[])[], cols = rows[0]?.length ?? 0): Table {
  const table = createTable(rows.length, cols);
  rows.forEach((row, i) => row.forEach((value, j) => (table.values[j * rows.length + i] = value)));
  return table;
}

export function takeRows(table: Table, rows: ArrayLike<number>): Table {
  const result = createTable(rows.length, table.cols);
  for (let j = 0; j < table.cols; j++) {
    const from = j * table.rows;
    const to = j * rows.length;
    for (let i = 0; i < rows.length; i++) result.values[to + i] = table.values[from + rows[i]];
  }
  return result;
}

export function takeColumns(table: Table, columns: readonly number[]): Table {
  const result = createTable(table.rows, columns.length);
  columns.forEach((column, j) => result.values.set(tableColumn(table, column), j * table.rows));
  return result;
}

export function columnVariances(x: Table): number[] {
  return range(x.cols).map((column) => variance(tableColumn(x, column)));
}

/** In place, the columns from `start` up to `end`. */
export function scaleColumns({ rows, values }: Table, start: number, end: number, factor: number): void {
  for (let at = start * rows; at < end * rows; at++) values[at] *= factor;
}
