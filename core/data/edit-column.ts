import { range } from '../numbers';
import {
  cellsOf,
  cellValue,
  columnAtRows,
  MISSING,
  textColumn,
  type Column,
  type TextColumn,
} from './dataset';
import { looksNumeric } from './number-text';
import { meaningKey } from './spelling';

type Cell = ReturnType<typeof cellValue>;

export const lengthOf = (column: Column) => cellsOf(column).length;

/** Its levels are in order of appearance, as in a file that is read, so equal cells give an equal hash. */
function withTexts(
  { name, role, info }: Column,
  cells: readonly Cell[],
  type: TextColumn['type'],
): TextColumn {
  const texts = cells.map((cell) => (cell === null ? null : String(cell)));
  return { ...textColumn(name, role, texts, type), ...(info && { info }) };
}

const valuesOf = (column: Column) => range(lengthOf(column)).map((row) => cellValue(column, row));

export const asText = (column: Column, type: TextColumn['type']) => withTexts(column, valuesOf(column), type);

/** A copy with `rows` rows and these cells set. A column of numbers that is given a text becomes text. */
export function withCells(column: Column, rows: number, changes: ReadonlyMap<number, Cell>): Column {
  if (changes.size === 0 && rows === lengthOf(column)) return column;
  if (column.type === 'numeric' && ![...changes.values()].some((cell) => typeof cell === 'string')) {
    const values = new Float64Array(rows).fill(NaN, column.values.length);
    values.set(column.values);
    changes.forEach((cell, row) => (values[row] = Number(cell ?? NaN)));
    return { ...column, values };
  }
  const cells = valuesOf(column);
  while (cells.length < rows) cells.push(null);
  changes.forEach((cell, row) => (cells[row] = cell));
  return withTexts(column, cells, column.type === 'numeric' ? 'text' : column.type);
}

/** Gives a category, a group or a number among texts the spelling that the column already has for it. */
export function levelSpeller(column: Column): (text: string) => string {
  if (column.type === 'numeric' || column.role === 'id') return (text) => text;
  const isFree = column.type !== 'categorical' && column.role !== 'group';
  const keyOf = (text: string) => (isFree && !looksNumeric(text) ? text : meaningKey(text));
  const exact = new Set(column.levels);
  const byKey = new Map(column.levels.map((level) => [keyOf(level), level]));
  return (text) => (exact.has(text) ? text : (byKey.get(keyOf(text)) ?? text));
}

export function columnOfRows(column: Column, rows: readonly number[]): Column {
  if (rows.length === lengthOf(column)) return column;
  const picked = columnAtRows(column, rows);
  return picked.type === 'numeric' ? picked : asText(picked, picked.type);
}

/** A row that the column does not have gives an empty cell. */
export function pickRows(column: Column, rows: readonly number[], role = column.role): Column {
  if (column.type === 'numeric')
    return { ...column, role, values: Float64Array.from(rows, (row) => column.values[row] ?? NaN) };
  const cells = rows.map((row) => column.levels[column.codes[row] ?? MISSING] ?? null);
  return textColumn(column.name, role, cells, column.type);
}

/** An ignored column is not stored. Its name is, so that the next file's is ignored too. */
export const unlessIgnored = (column: Column): Column =>
  column.role === 'ignored' ? pickRows(column, new Array<number>(lengthOf(column)).fill(-1)) : column;
