// Decides whether a column holds numbers, categories, dates or free text.
import { isDateName, isNotesName } from '../data/column-names';
import { textColumn, type Column, type TextColumn } from '../data/dataset';
import {
  isAlmostNumber,
  isUnit,
  looksNumeric,
  numberIn,
  parseNumber,
  parsePlain,
  type Decimal,
} from '../data/number-text';
import { categoryKey, spellingsByKey } from '../data/spelling';
import { InputError } from '../errors';
import { missingTest, missingTestFor, takenTokens, type MissingTest } from '../formats/missing';
import type { ReadOptions, Warn } from '../formats/options';
import type { RawColumn } from '../formats/raw-table';
import { remedy } from '../notice';
import { listed } from '../wording';
import type { ColumnOptions } from './find-columns';

// Reads a column's cells as numbers, in the file's one number format.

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
  const codes = new Set(missing.map((token) => parseNumber(token, decimal) || numberIn(token)));
  return codes.size === 0 ? values : values.map((value) => (codes.has(value) ? NaN : value));
}

// Columns in which a mark means yes and an empty cell means no.

const TICK = /^[x×✓✔√☑☒✅]\uFE0F?$/iu;
const EMPTY_BOX = '☐';
/** In a column that is said to hold ticks, these count too. */
const YES = /^(y|yes|true|checked|1|\+|\*|•|✗|✘)$/i;
const NO = /^(n|no|false|unchecked|0|-|–|—)$/i;

export const isTick = (cell: string) => TICK.test(cell);

function holdsTicks(cells: readonly string[], options: ReadOptions): boolean {
  // Most columns are ruled out by their first cell.
  if (/^-?\d/.test(cells[0]) || !cells.some(isTick)) return false;
  const isMissing = missingTest(options);
  const marks = cells.filter((cell) => cell !== EMPTY_BOX && !isMissing(cell));
  return marks.every(isTick) && cells.some((cell) => cell === '' || cell === EMPTY_BOX);
}

/** "yes" or "no" for each cell, or null for a token such as NA. */
function tickColumn(name: string, cells: readonly string[], options: ReadOptions): Typed {
  const isMissing = missingTest(options);
  // Where no is spelled out, as in our exports, an empty cell is a gap.
  const empty = cells.some((cell) => /^no$/i.test(cell)) ? null : 'no';
  const answers = cells.map((cell) => {
    if (cell === '') return empty;
    if (cell === EMPTY_BOX || NO.test(cell)) return 'no';
    if (isMissing(cell)) return null;
    if (isTick(cell) || YES.test(cell)) return 'yes';
    throw new InputError(`Column "${name}" should hold ticks, but has "${cell}".`, {
      remedies: [remedy('read it as it is written', 'notTicks', name)],
    });
  });
  return { column: textColumn(name, 'feature', answers), strays: [], notes: [], ticks: true };
}

const MONTH = String.raw`\p{L}{3,9}\.?`;
const TIME = String.raw`\d\d?:\d\d`;
const DAY = String.raw`\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?([-/.])\d\d?\2\d{2,4}|\d\d?\.?[- ]?${MONTH}[- ]?\d{2,4}|${MONTH} \d\d?, \d{4}`;
const DATE = new RegExp(String.raw`^(${DAY})([T ]${TIME}.*)?$|^${TIME}:\d\d$|^(19|20)\d\d-[01]\d$`, 'u');
const MOST_CATEGORIES = 100;
/** More different numbers than this are measurements, whatever else their column holds. */
const MOST_CODES = 10;

export interface Typed extends Pick<Numbers, 'strays' | 'notes'> {
  readonly column: Column;
  readonly ticks?: boolean;
  /** Default missing tokens that were found among categories, of which they may be one. */
  readonly takenTokens?: readonly string[];
}

function textType(name: string, cells: readonly (string | null)[]): TextColumn['type'] {
  const present = cells.filter((cell) => cell !== null);
  const distinct = [...new Set(present)];
  if (distinct.length > 0 && distinct.filter((cell) => DATE.test(cell)).length >= 0.8 * distinct.length)
    return 'date';
  if (isNotesName(name) || distinct.length > MOST_CATEGORIES) return 'text';
  const wordy = distinct.filter((cell) => cell.split(' ').length > 3).length > distinct.length / 2;
  const varied =
    distinct.length > present.length / 2 &&
    (distinct.length > 10 || distinct.length === present.length || wordy);
  return varied && distinct.length > 3 ? 'text' : 'categorical';
}

function holdsNumbers({ values, count, strays }: Numbers): boolean {
  // Numbers in the file's other format are strays too, however many there are.
  const words = strays.filter(({ cell }) => !isAlmostNumber(cell) && !looksNumeric(cell)).length;
  if (count === 0) return words === 0 && !strays.some(({ cell }) => isAlmostNumber(cell));
  if (words <= count / 3) return true;
  const numbers = values.filter((value) => !Number.isNaN(value));
  return new Set(numbers).size > MOST_CODES || (words <= count && !numbers.every(Number.isInteger));
}

export function presentCells(cells: readonly string[], options: ReadOptions): (string | null)[] {
  const isMissing = missingTestFor(cells, options);
  return cells.map((cell) => (isMissing(cell) ? null : cell));
}

/** Cells that differ only in spelling get the commonest one. */
export function unified(cells: readonly (string | null)[]): { cells: (string | null)[]; notes: string[] } {
  const merged = [...spellingsByKey(cells, categoryKey).values()].filter(({ length }) => length > 1);
  const usual = new Map(merged.flatMap((spelled) => spelled.map((cell) => [cell, spelled[0]])));
  return {
    cells: cells.map((cell) => (cell === null ? null : (usual.get(cell) ?? cell))),
    notes: merged
      .slice(0, 3)
      .map((spelled) => `has "${spelled.join('", "')}", which were read as one value.`),
  };
}

/** Reads a column as the `stated` type, or else as the one that its cells suggest. Its role is set later. */
export function typeColumn(
  raw: RawColumn,
  stated: RawColumn['type'],
  decimal: Decimal,
  options: ColumnOptions,
): Typed {
  const { name } = raw;
  if (options.holdsTicks) return tickColumn(name, raw.cells(), options);
  const given = stated ?? raw.type;
  const numeric = (values: Float64Array): Column => ({ name, role: 'feature', type: 'numeric', values });
  if (raw.values && given === 'numeric')
    return { column: numeric(withoutCodes(raw.values, decimal, options)), strays: [], notes: [] };

  const cells = raw.cells();
  const mayHoldTicks = options.holdsTicks === undefined && given === undefined;
  if (mayHoldTicks && holdsTicks(cells, options)) return tickColumn(name, cells, options);
  const notes: string[] = [];
  if (given === 'numeric' || given === undefined) {
    const numbers = readNumbers(cells, decimal, options);
    // Day numbers of a spreadsheet, and dates such as 20240131.
    const isDate = numbers.count > 0 && isDateName(name) && !numbers.values.some((value) => value < 10_000);
    if (given === undefined && isDate) return typeColumn(raw, 'date', decimal, options);
    if (given === 'numeric' || holdsNumbers(numbers)) return { ...numbers, column: numeric(numbers.values) };
    if (numbers.count > 0)
      notes.push(
        `mixes numbers with words such as "${numbers.strays[0].cell}", so it was not read as numbers.`,
      );
  }
  const present = presentCells(cells, options);
  const type = given ?? textType(name, present);
  // A file that declares its categories spells them as it means to.
  const read = type === 'categorical' && raw.type !== type ? unified(present) : { cells: present, notes: [] };
  return {
    column: textColumn(name, 'feature', read.cells, type),
    strays: [],
    notes: [...notes, ...read.notes],
    takenTokens: type === 'categorical' ? takenTokens(cells, options) : [],
  };
}

// Says where a column's cells were taken to mean something else than they spell.

export function warnOfTicks(columns: readonly Typed[], warn: Warn): void {
  const names = columns.filter(({ ticks }) => ticks).map(({ column }) => column.name);
  if (names.length === 0) return;
  warn(
    `A tick was read as yes and an empty cell as no in: ${listed(names)}.`,
    remedy('read an empty cell as missing', 'notTicks', names[0]),
  );
}

/** NA may be North America, or "not applicable". */
export function warnOfTakenTokens(columns: readonly Typed[], warn: Warn): void {
  for (const token of new Set(columns.flatMap(({ takenTokens = [] }) => takenTokens))) {
    const names = columns.flatMap(({ column, takenTokens }) =>
      takenTokens?.includes(token) ? column.name : [],
    );
    warn(
      `"${token}" was read as missing among the categories of: ${listed(names)}.`,
      remedy('keep it as a value in one column', 'notMissingIn', `${names[0]}=${token}`),
    );
  }
}
