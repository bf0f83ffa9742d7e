import { cellValue, columnWithRole, type Dataset } from '../data/dataset';

/** A case goes by its id. In a dataset without ids, it goes by its row, counted from 1. */
export function caseIds(table: Pick<Dataset, 'columns'>): (row: number) => string {
  const ids = columnWithRole(table, 'id');
  return (row) => String(ids ? (cellValue(ids, row) ?? '') : row + 1);
}

/** As a heading. */
export function caseNames(table: Pick<Dataset, 'columns'>): (row: number) => string {
  const ids = columnWithRole(table, 'id');
  return (row) => String((ids && cellValue(ids, row)) ?? `Row ${row + 1}`);
}
