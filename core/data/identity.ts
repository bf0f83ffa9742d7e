import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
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
  namesCases,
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

/** For a column's `idCodes` that another process has found. */
export const rememberIdCodes = (column: Column, codes: Int32Array) => void coded.set(column, codes);

function firstRowsOf(column: Column | undefined, rows: number): Int32Array {
  if (!column) return new Int32Array(range(rows));
  const keys = column.type === 'numeric' ? undefined : column.levels.map(idKey);
  const firstRow = new Map<number | string, number>();
  return Int32Array.from({ length: rows }, (_, row) => {
    if (cellValue(column, row) === null) return row;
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

/** Whether a row has the same code as one of `rows`. `units` are such as `groupCodes` and `resamplingUnits` give. */
export function unitTest(units: Int32Array, rows: Iterable<number>): (row: number) => boolean {
  const isAmong = new Uint8Array(units.reduce((most, unit) => Math.max(most, unit + 1), 0));
  for (const row of rows) isAmong[units[row]] = 1;
  return (row) => isAmong[units[row]] === 1;
}

/** Fewer repeats than this may be slips, which any column could tell apart by chance. */
const FEWEST_REPEATS = 3;

/** A column with the rows of it that count: in the dataset, and then in a file that continues it. */
export type KeyCandidate = readonly { readonly column: Column; readonly rows: readonly number[] }[];

/** For each case that has the key's first column, how many earlier cases of its table have its whole key. */
function repeatsOf(key: readonly KeyCandidate[]): number[] {
  return key[0].flatMap(({ column, rows }, table) => {
    const codes = idCodes(column, cellsOf(column).length);
    const rest = (row: number) => key.slice(1).map((part) => cellsOf(part[table].column)[row]);
    return [...groupBy(rows, (row) => String([codes[row], ...rest(row)])).values()].flatMap((same) =>
      range(same.length),
    );
  });
}

/**
 * The columns that tell cases apart: the id or else the patient and, where that repeats, the date
 * or the short code (a visit's number, a side) that parts those rows. It may still repeat.
 */
export function caseKey(candidates: readonly KeyCandidate[]): string[] {
  const where = (test: (column: Column) => boolean) => candidates.filter(([{ column }]) => test(column));
  const [owner, ...group] = ['id', 'group'].flatMap((role) => where((column) => column.role === role));
  if (!owner) return [];
  // Beside a patient, an id that has not repeated names the case, and a file that repeats it has slipped.
  if (group.length > 0 && !repeatsOf([owner.slice(0, 1)]).some(Boolean)) return [owner[0].column.name];
  let key = [owner];
  const left = (more: KeyCandidate[] = []) => repeatsOf([...key, ...more]).filter(Boolean).length;
  function addBest(parts: KeyCandidate[], most: number): void {
    const counts = most < 0 ? [] : parts.map((part) => left([part]));
    const fewest = counts.reduce((least, count) => Math.min(least, count), most);
    if (counts.includes(fewest)) key = [...key, parts[counts.indexOf(fewest)]];
  }
  addBest(group, left() - 1);
  addBest(
    where(({ type, role }) => type === 'date' && !namesCases(role)),
    left() - 1,
  );
  if (left() >= FEWEST_REPEATS) {
    const longest = repeatsOf(key).reduce((most, count) => Math.max(most, count)) + 1;
    const isCode = (column: Column) =>
      !column.info &&
      (column.type !== 'numeric' || column.values.every(Number.isInteger)) &&
      new Set(cellsOf(column)).size <= 2 * longest;
    addBest(where(isCode), 0);
  }
  return key.map(([{ column }]) => column.name);
}

/** Stands for the cells that name a case without showing them. Only whoever has `secret` can test a guess. */
export function caseMark(secret: Uint8Array, cells: readonly (string | number | null)[]): string {
  const text = JSON.stringify(cells.map((cell) => idKey(cell ?? '')));
  return bytesToHex(hmac(sha256, secret, utf8ToBytes(text)).subarray(0, 8));
}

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
