import { textColumn, type Column } from '../data/dataset';
import { parseNumber, type Decimal } from './numbers';
import { DEFAULT_MISSING, type ReadOptions } from './options';
import type { RawColumn } from './raw-table';

const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const DATE = new RegExp(
  String.raw`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?([-/.])\d\d?\2\d{2,4}|\d\d?[- ]?${MONTH}[- ]?\d{2,4}|${MONTH} \d\d?, \d{4})([T ]\d\d?:\d\d.*)?$`,
  'i',
);
const CENSORED = /^[<>≤≥~]=?\s*[-\d.,]+$|^[+-]?inf(inity)?$/i;

export function missingTokens({ missing = [], notMissing = [] }: ReadOptions): string[] {
  const kept = new Set(notMissing.map((token) => token.toLowerCase()));
  return [...new Set([...DEFAULT_MISSING, ...missing])].filter((token) => !kept.has(token.toLowerCase()));
}

export function missingTest(options: ReadOptions): (cell: string) => boolean {
  const tokens = new Set(['', ...missingTokens(options).map((token) => token.toLowerCase())]);
  return (cell) => tokens.has(cell.toLowerCase());
}

export interface Typed {
  readonly column: Column;
  /** In a numeric column, the cells that are neither numbers nor missing. They are read as missing. */
  readonly strays: readonly { row: number; cell: string }[];
}

function textType(present: readonly string[]): 'categorical' | 'date' | 'text' {
  const distinct = [...new Set(present)];
  if (distinct.filter((cell) => DATE.test(cell)).length >= 0.8 * distinct.length && distinct.length > 0)
    return 'date';
  const wordy = distinct.filter((cell) => cell.split(' ').length > 3).length > distinct.length / 2;
  const varied =
    distinct.length > present.length / 2 &&
    (distinct.length > 10 || distinct.length === present.length || wordy);
  return varied && distinct.length > 3 ? 'text' : 'categorical';
}

/** Categories that differ only by case are one, spelled as they first occur. */
function asText(
  name: string,
  cells: readonly (string | null)[],
  type: 'categorical' | 'date' | 'text',
): Column {
  const spelling = new Map<string, string>();
  const unified = cells.map((cell) => {
    if (cell === null || type !== 'categorical') return cell;
    if (!spelling.has(cell.toLowerCase())) spelling.set(cell.toLowerCase(), cell);
    return spelling.get(cell.toLowerCase()) ?? cell;
  });
  return textColumn(name, 'feature', unified, type);
}

/** Reads a column as the `stated` type, or else as the one that its cells suggest. Its role is set later. */
export function typeColumn(
  raw: RawColumn,
  stated: RawColumn['type'],
  decimal: Decimal,
  options: ReadOptions,
): Typed {
  const { name } = raw;
  const type = stated ?? raw.type;
  if (raw.values && type === 'numeric')
    return { column: { name, role: 'feature', type, values: raw.values }, strays: [] };
  const isMissing = missingTest(options);
  const cells = raw.cells();
  if (type === undefined || type === 'numeric') {
    const codes = new Set((options.missing ?? []).map((token) => parseNumber(token, decimal)));
    const values = new Float64Array(cells.length);
    const strays: { row: number; cell: string }[] = [];
    let numbers = 0;
    for (let row = 0; row < cells.length; row++) {
      const value = parseNumber(cells[row], decimal);
      values[row] = codes.size > 0 && codes.has(value) ? NaN : value;
      if (!Number.isNaN(value)) numbers++;
      else if (!isMissing(cells[row])) strays.push({ row, cell: cells[row] });
    }
    // Numbers in the file's other format are strays too, however many there are.
    const isNumberLike = (cell: string) =>
      CENSORED.test(cell) || !Number.isNaN(parseNumber(cell, decimal === '.' ? ',' : '.'));
    const words = strays.filter(({ cell }) => !isNumberLike(cell)).length;
    const onlyRanges = numbers === 0 && strays.some(({ cell }) => CENSORED.test(cell));
    if (type === 'numeric' || (words <= numbers / 3 && !onlyRanges)) {
      return { column: { name, role: 'feature', type: 'numeric', values }, strays };
    }
  }
  const present = cells.filter((cell) => !isMissing(cell));
  const known = cells.map((cell) => (isMissing(cell) ? null : cell));
  return { column: asText(name, known, type ?? textType(present)), strays: [] };
}
