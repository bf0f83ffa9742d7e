// A sheet as every workbook format hands it on. Only filled cells are kept, so a far one costs nothing.
import { LIMITS } from '../../limits';
import { quantile } from '../../numbers';
import { damaged } from '../binary';
import { tooLarge } from '../raw-table';
import { occurrences } from '../text';

/** A `fraction` is shown as a percentage: 0.4 for 40%. */
export type CellValue =
  string | number | boolean | Date | { readonly fraction: number } | { readonly minutes: number };

/** Every kind of error cell is missing. */
export const ERROR_CELL = '#N/A';

/** Rows and columns count from 1, as a spreadsheet shows them. */
export interface SheetRow {
  readonly line: number;
  readonly columns: number[];
  readonly values: CellValue[];
}

export type Span = readonly [first: number, last: number];

export interface Sheet {
  readonly name: string;
  readonly hidden: boolean;
  read(): SheetCells;
}

/** Titles and notes may take a sheet this far past the limit on cases. */
const SPARE_ROWS = 1000;

export class SheetCells {
  count = 0;
  readonly hiddenRows: Span[] = [];
  readonly hiddenColumns: Span[] = [];
  readonly merged: { rows: Span; columns: Span }[] = [];
  /** The addresses of formulas that were saved without their results. */
  readonly uncalculated: string[] = [];
  private readonly byLine = new Map<number, SheetRow>();

  set(line: number, column: number, value: CellValue): void {
    if (!(line >= 1 && column >= 1)) throw damaged('a cell has no address');
    if (typeof value === 'string' && value.trim() === '') return;
    let row = this.byLine.get(line);
    if (!row) {
      row = { line, columns: [], values: [] };
      if (this.byLine.set(line, row).size > LIMITS.rows + SPARE_ROWS) throw tooLarge(LIMITS.rows, 'rows');
    }
    if (column <= (row.columns.at(-1) ?? 0) && row.columns.includes(column))
      throw damaged(`cell ${cellAddress(line, column)} is there twice`);
    if (row.columns.length > LIMITS.columns) throw tooLarge(LIMITS.columns, 'columns');
    if (++this.count > LIMITS.cells) throw tooLarge(LIMITS.cells, 'cells');
    row.columns.push(column);
    row.values.push(value);
  }

  /** Gives each row of a cell that is merged down, below `lastHeaderLine`, the value that the sheet shows there. */
  fillMerged(lastHeaderLine: number): boolean {
    const tall = this.merged.filter(
      ({ rows: [first, last], columns }) =>
        first > lastHeaderLine && last > first && columns[0] === columns[1],
    );
    for (const {
      rows: [first, last],
      columns: [column],
    } of tall) {
      const top = this.byLine.get(first);
      const value = top?.values[top.columns.indexOf(column)];
      for (let line = first + 1; value !== undefined && line <= last && this.byLine.has(line); line++)
        if (!this.byLine.get(line)?.columns.includes(column)) this.set(line, column, value);
    }
    return tall.length > 0;
  }

  /** Where plain numbers are on the scale of a column's fractions, its percent format is only on some cells, and is dropped. */
  dropPartialPercentages(): string[] {
    const rows = this.rows();
    const isFraction = (value: CellValue) => typeof value === 'object' && 'fraction' in value;
    const formatted = new Set(
      rows.flatMap(({ columns, values }) => columns.filter((_, i) => isFraction(values[i]))),
    );
    const typical = (numbers: number[]) =>
      quantile(Float64Array.from(numbers.filter(Boolean), Math.abs).sort(), 0.5);
    return [...formatted].flatMap((column) => {
      const cells = rows.map(({ columns, values }) => values[columns.indexOf(column)]);
      const plain = cells.filter((cell) => typeof cell === 'number');
      // Ten is half way from a fraction to its percentage.
      if (!(typical(plain) < 10 * typical(cells.filter(isFraction).map(({ fraction }) => fraction))))
        return [];
      cells.forEach(
        (cell, i) => isFraction(cell) && (rows[i].values[rows[i].columns.indexOf(column)] = cell.fraction),
      );
      return columnLetters(column);
    });
  }

  rows(): SheetRow[] {
    return [...this.byLine.values()].sort((a, b) => a.line - b.line);
  }
}

export function columnLetters(column: number): string {
  const before = Math.floor((column - 1) / 26);
  return (before > 0 ? columnLetters(before) : '') + String.fromCharCode(65 + ((column - 1) % 26));
}

export const cellAddress = (line: number, column: number) => `${columnLetters(column)}${line}`;

// Excel stores dates and percentages as plain numbers. Only a cell's format tells them apart.

export type NumberStyle = 'date' | 'time' | 'percentage' | 'plain' | { readonly digits: string };

const BUILT_IN_DATES = [
  [14, 22],
  [27, 36],
  [45, 47],
  [50, 58],
  [71, 81],
];
const BUILT_IN_TIMES = [18, 19, 20, 21, 32, 33, 45, 46, 47];
/** A time of so many days is a date whose day is not shown. */
const LONGEST_TIME = 10_000;
const BUILT_IN_PERCENTAGES = [9, 10];
/** Quoted and escaped text, padding, colours and locales; but not elapsed time, as in [h]. */
const LITERALS = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general/gi;

const DAY_MILLISECONDS = 86_400_000;
const DAY_ZERO = Date.UTC(1899, 11, 30);
const DAY_ZERO_1904 = Date.UTC(1904, 0, 1);

/** `code` is the workbook's own spelling of the format, if it has one. */
export function numberStyle(id: number, code: string | undefined): NumberStyle {
  if (code === undefined) {
    if (BUILT_IN_TIMES.includes(id)) return 'time';
    if (BUILT_IN_PERCENTAGES.includes(id)) return 'percentage';
    return BUILT_IN_DATES.some(([first, last]) => id >= first && id <= last) ? 'date' : 'plain';
  }
  // An id's format, such as 00000, 000-0000 or "P"000.
  if (/^("\p{L}[^"0]*"|\\\p{L})*0(0|\\?-)*0(;@)?$/u.test(code))
    return { digits: code.replace(/["\\]|;@$/g, '') };
  const symbols = code.replace(LITERALS, '');
  if (symbols.includes('%')) return 'percentage';
  // A time may end in fractions of a second, but has no other digits.
  if (!/[dmyhs]/i.test(symbols) || /[#?0]/.test(symbols.replace(/s\]?\.0+/gi, ''))) return 'plain';
  return /[hs[]/i.test(symbols) && !/[dy]/i.test(symbols) ? 'time' : 'date';
}

/** The number's digits in the places of the pattern's zeros. The first place takes any that are left over. */
function inDigits(value: number, pattern: string): string {
  let places = occurrences(pattern, '0');
  const digits = [...String(value).padStart(places, '0')];
  return pattern.replaceAll('0', () => digits.splice(0, digits.length - --places).join(''));
}

export function styledNumber(value: number, style: NumberStyle | undefined, from1904: boolean): CellValue {
  if (style === 'percentage') return { fraction: value };
  if (typeof style === 'object')
    return Number.isSafeInteger(value) && value >= 0 ? inDigits(value, style.digits) : value;
  if (style === 'time' && value < LONGEST_TIME)
    return { minutes: Math.round(value * DAY_MILLISECONDS) / 60_000 };
  if (style !== 'date' && style !== 'time') return value;
  return new Date((from1904 ? DAY_ZERO_1904 : DAY_ZERO) + Math.round(value * DAY_MILLISECONDS));
}

/** What all the sheets of an Excel workbook refer to. */
export interface Shared {
  readonly strings: string[];
  readonly styles: NumberStyle[];
  from1904: boolean;
}

export function sharedString({ strings }: Shared, index: number): string {
  if (!(index in strings)) throw damaged('a cell refers to text that is not there');
  return strings[index];
}
