import { disjointSets } from '../disjoint-sets';
import { groupBy } from '../group-by';
import { range } from '../numbers';
import { createRandom } from '../random';
import {
  cellsOf,
  cellValue,
  columnWithRole,
  EXCLUDED,
  featureColumns,
  rowNumber,
  rowsWhere,
  type Column,
  type Dataset,
} from './dataset';
import { findNearCopies } from './near-copies';
import { confirmedColumns } from './recipe';
import { looseKey } from './spelling';

/** A spreadsheet turns 007 into 7, pandas writes 7 as 7.0, and people type l001 for L001. */
export const idKey = (id: string | number) => looseKey(String(id)).replace(/^0*(\d+)(?:[.,]00?)?$/, '$1');

export const sameId = (first: string | number, second: string | number) => idKey(first) === idKey(second);

/** Finds the rows that have an id as it is spelled or, if there are none, in another spelling. */
export function idFinder(ids: readonly string[]): (id: string) => number[] | undefined {
  const exact = groupBy(range(ids.length), (row) => ids[row]);
  const loose = groupBy(range(ids.length), (row) => idKey(ids[row]));
  return (id) => exact.get(id) ?? loose.get(idKey(id));
}

const coded = new WeakMap<Column, Int32Array>();

/** For each row, the first that has the same id in the column. A row without one stands alone. Callers share the array. */
export function idCodes(column: Column | undefined, rows: number): Int32Array {
  const known = column && coded.get(column);
  const codes = known?.length === rows ? known : firstRowsOf(column, rows);
  if (column) coded.set(column, codes);
  return codes;
}

function firstRowsOf(column: Column | undefined, rows: number): Int32Array {
  const keys = column?.type === 'numeric' ? undefined : column?.levels.map(idKey);
  const firstRow = new Map<number | string, number>();
  return Int32Array.from({ length: rows }, (_, row) => {
    if (!column || cellValue(column, row) === null) return row;
    const key = keys?.[cellsOf(column)[row]] ?? cellsOf(column)[row];
    if (!firstRow.has(key)) firstRow.set(key, row);
    return firstRow.get(key) ?? row;
  });
}

type Named = Pick<Dataset, 'columns' | 'rows'> & Partial<Pick<Dataset, 'origin'>>;

/** The column that says whose case a row is: the group or, without one, an id that repeats. */
export function patientColumn(table: Named): Column | undefined {
  const [group, id] = [columnWithRole(table, 'group'), columnWithRole(table, 'id')];
  if (group || !id || confirmedColumns(table.origin, 'no-patient').has(id.name)) return group;
  return idCodes(id, table.rows).some((first, row) => first !== row) ? id : undefined;
}

/** A number for each row, equal within a patient or slide. */
export const groupCodes = (table: Named) => idCodes(patientColumn(table), table.rows);

/** A value that no other row has still counts for this much of a row, as it did occur. */
const UNSEEN = 0.1;

/** The sets of rows that agree in every column. A quick hash narrows them down first. */
function identicalRows(columns: readonly Column[], rows: readonly number[]): number[][] {
  const hashes = new Float64Array(rows.length);
  const random = createRandom(0, 'row hash');
  for (const cells of columns.map(cellsOf)) {
    const weight = 1 + random();
    for (let i = 0; i < rows.length; i++)
      hashes[i] += weight * (Number.isNaN(cells[rows[i]]) ? Math.PI : cells[rows[i]]);
  }
  const spelled = (row: number) => columns.map((column) => cellsOf(column)[row]).join();
  return [...groupBy(range(rows.length), (i) => hashes[i]).values()].flatMap((alike) => {
    const candidates = alike.map((i) => rows[i]);
    return candidates.length === 1 ? [candidates] : [...groupBy(candidates, spelled).values()];
  });
}

/**
 * The sets of rows that are copies of one case: equal in every feature, on values too rare for that to be chance.
 * Rows of a few coarse scores often coincide, and are not copies. Labels play no part.
 */
export function findCopies(dataset: Pick<Dataset, 'columns' | 'labels'>): number[][] {
  const columns = featureColumns(dataset);
  const distinct = identicalRows(
    columns,
    rowsWhere(dataset, (label) => label !== EXCLUDED),
  );
  const repeated = distinct.filter((rows) => rows.length > 1);
  if (repeated.length === 0) return [];
  // Features depend on one another, so a match must be unlikely even among all pairs of rows.
  const matchesByChance = repeated.map(() => distinct.length ** 2);
  for (const column of columns) {
    const counts = new Map(repeated.map(([row]) => [cellValue(column, row), 0]));
    for (const [row] of distinct) {
      const value = cellValue(column, row);
      const count = counts.get(value);
      if (count !== undefined) counts.set(value, count + 1);
    }
    repeated.forEach(([row], i) => {
      const value = cellValue(column, row);
      if (value !== null) matchesByChance[i] *= ((counts.get(value) ?? 1) - 1 + UNSEEN) / distinct.length;
    });
  }
  return repeated.filter((_, i) => matchesByChance[i] < 0.05);
}

/** A number for each row, equal among those that no split may part: a patient's cases, copies and near-copies. */
export function resamplingUnits(
  dataset: Named & Pick<Dataset, 'labels'>,
  copies = [...findCopies(dataset), ...findNearCopies(dataset)],
): Int32Array {
  const groups = groupCodes(dataset);
  if (copies.length === 0) return groups;
  const { join, sets } = disjointSets(groups.length);
  groups.forEach((group, row) => join(row, group));
  for (const rows of copies) for (const row of rows) join(row, rows[0]);
  const joined = new Int32Array(groups.length);
  for (const rows of sets()) for (const row of rows) joined[row] = rows[0];
  return joined;
}

/** A case goes by its id. In a dataset without ids, it goes by its row's number. */
export function caseIds(table: Pick<Dataset, 'columns'>): (row: number) => string {
  const ids = columnWithRole(table, 'id');
  return (row) => String(ids ? (cellValue(ids, row) ?? '') : rowNumber(row));
}

/** For a heading or a message. */
export function caseNames(table: Pick<Dataset, 'columns'>, word = 'Row'): (row: number) => string {
  const ids = columnWithRole(table, 'id');
  return (row) => String((ids && cellValue(ids, row)) ?? `${word} ${rowNumber(row)}`);
}
