// Reads a column's cells as numbers, in the file's one number format.
import { missingTest, type MissingTest } from '../formats/missing';
import { isUnit, parseNumber, parsePlain, type Decimal } from '../data/number-text';
import type { ReadOptions } from '../formats/options';

export interface Stray {
  readonly row: number;
  readonly cell: string;
}

export interface Numbers {
  readonly values: Float64Array;
  /** How many cells held a number. */
  readonly count: number;
  /** The cells that are neither numbers nor missing. They are NaN in `values`. */
  readonly strays: readonly Stray[];
  /** What the user should know about the reading, each to follow the column's name. */
  readonly notes: readonly string[];
}

/** The unit of "12 mm", if every cell ends in the same one. */
function sharedUnit(cells: readonly Stray[], decimal: Decimal): string | undefined {
  const unit = /\d\s?([\p{L}°]\S{0,15})$/u.exec(cells[0]?.cell ?? '')?.[1];
  if (unit === undefined || !isUnit(unit)) return undefined;
  const fits = ({ cell }: Stray) =>
    cell.endsWith(unit) && !Number.isNaN(parseNumber(cell.slice(0, -unit.length).trim(), decimal));
  return cells.every(fits) ? unit : undefined;
}

/** `dressed` are the numbers that have more than a sign, a decimal mark and an exponent. */
function notesOn(
  dressed: readonly string[],
  cells: readonly string[],
  count: number,
  decimal: Decimal,
): string[] {
  const notes: string[] = [];
  const percents = dressed.filter((cell) => cell.endsWith('%'));
  if (percents.length > 0 && percents.length < count) {
    notes.push(
      `has a percent sign on only some numbers. "${percents[0]}" was read as ${parseNumber(percents[0], decimal)}, not as a fraction.`,
    );
  }
  const grouped = dressed.find((cell) => /^-?\d+[.,]\d{3}$/.test(cell));
  if (grouped && !cells.some((cell) => cell.includes(decimal) && /\d/.test(cell))) {
    notes.push(
      `has "${grouped}", which was read as ${parseNumber(grouped, decimal)}, as the file's decimal mark is "${decimal}".`,
    );
  }
  return notes;
}

export function readNumbers(cells: readonly string[], decimal: Decimal, options: ReadOptions): Numbers {
  let isMissing: MissingTest | undefined;
  const values = new Float64Array(cells.length);
  const dressed: string[] = [];
  let strays: Stray[] = [];
  let count = 0;
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    let value = parsePlain(cell, decimal);
    if (Number.isNaN(value) && cell !== '' && !(isMissing ??= missingTest(options))(cell)) {
      value = parseNumber(cell, decimal);
      if (Number.isNaN(value)) strays.push({ row, cell });
      else dressed.push(cell);
    }
    values[row] = value;
    if (!Number.isNaN(value)) count++;
  }
  const notes = notesOn(dressed, cells, count, decimal);
  const unit = count === 0 ? sharedUnit(strays, decimal) : undefined;
  if (unit !== undefined) {
    for (const { row, cell } of strays)
      values[row] = parseNumber(cell.slice(0, -unit.length).trim(), decimal);
    [count, strays] = [strays.length, []];
    notes.push(`was read as numbers, without the unit "${unit}".`);
  }
  return { values: withoutCodes(values, decimal, options), count, strays, notes };
}

/** A number given as a missing token, such as 999, matches however it is spelled. */
export function withoutCodes(
  values: Float64Array,
  decimal: Decimal,
  { missing = [] }: ReadOptions,
): Float64Array {
  const codes = new Set(missing.map((token) => parseNumber(token, decimal)));
  return codes.size === 0 ? values : values.map((value) => (codes.has(value) ? NaN : value));
}
