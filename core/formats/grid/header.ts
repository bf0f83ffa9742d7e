// From the cells of a header, which may have several rows, to names that all differ.
import { isRoleName } from '../../data/column-names';
import { isAlmostNumber, isUnit, looksNumeric } from '../../data/number-text';
import { listed } from '../../wording';
import type { MissingTest } from '../missing';
import type { Warn } from '../options';
import { columnNames, filled, LAYOUT_ROWS, sheetRow, type GridRow } from './grid';

// How the first of some rows compares with the rows below it.

export const valuesInColumn = (rows: readonly GridRow[], j: number, isMissing: MissingTest) =>
  rows.map(({ cells }) => cells[j] ?? '').filter((cell) => !isMissing(cell));

export function areNumbers(cells: readonly string[]): boolean {
  const numbers = cells.filter((cell) => looksNumeric(cell) || isAlmostNumber(cell));
  // One more row of words may lie between the header and the numbers.
  return numbers.length > 0 && numbers.length >= 0.8 * (cells.length - Number(cells[0] !== numbers[0]));
}

/** Whether the first row has a number over a column of them. On a wide table this spares `compareFirst`. */
export const startsWithNumber = ([first, ...rest]: readonly GridRow[], isMissing: MissingTest) =>
  first.cells.some(
    (cell, j) => looksNumeric(cell) && !isMissing(cell) && areNumbers(valuesInColumn(rest, j, isMissing)),
  );

export function compareFirst([first, ...rest]: readonly GridRow[], isMissing: MissingTest) {
  const below = first.cells.map((_, j) => valuesInColumn(rest, j, isMissing));
  const numeric = below.map(areNumbers);
  const overNumbers = first.cells.filter((cell, j) => numeric[j] && !isMissing(cell));
  const words = overNumbers.filter((cell) => !looksNumeric(cell) && !isAlmostNumber(cell));
  const numbers = overNumbers.filter(looksNumeric).length;
  const repeated = first.cells.filter((cell, j) => !numeric[j] && below[j].includes(cell)).length;
  return {
    below,
    numeric,
    /** What it has over the columns of numbers. */
    words,
    numbers,
    /** How many of its words occur again in their columns. Among many names, a "Smoker" over "Smoker" is chance. */
    repeated: numbers === 0 && new Set(words).size > 2 * repeated ? 0 : repeated,
  };
}

export const areUnits = (words: readonly string[]) => words.filter(isUnit).length > words.length / 2;

/** The titles that occur more than once. */
function repeatsIn(titles: readonly string[]): Set<string> {
  const seen = new Set<string>();
  return new Set(titles.filter((title) => title !== '' && seen.size === seen.add(title).size));
}

function joinTwo(upper: readonly string[], lower: readonly string[]): string[] {
  const repeats = repeatsIn(lower);
  let heading = '';
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, j) => {
    const name = lower[j] ?? '';
    // A heading that is merged over several columns is stored in the first.
    heading = upper[j] || (name ? heading : '');
    const above = upper[j] || (repeats.has(name) ? heading : '');
    // A name that tells the column's role would lose its meaning.
    if (name && (!above || above === name || (isRoleName(name) && !repeats.has(name)))) return name;
    return name ? [above, name].join(name.includes('_') ? '_' : ' ') : above;
  });
}

export const joinedTitles = (rows: readonly (readonly string[])[]) =>
  rows
    .slice(0, -1)
    .reduceRight<string[]>((lower, upper) => joinTwo(upper, lower), [...rows[rows.length - 1]]);

/** The second "Complete?" becomes "Complete? (2)". */
export function distinctNames(titles: readonly string[], warn: Warn): ReturnType<typeof columnNames> {
  const columns = columnNames(titles);
  const taken = new Set(columns.map(({ name }) => name));
  const uses = new Map<string, number>();
  const renamed: string[] = [];
  const distinct = columns.map((column, j) => {
    let use = (uses.get(column.name) ?? 0) + 1;
    while (use > 1 && taken.has(`${column.name} (${use})`)) use++;
    uses.set(column.name, use);
    if (use === 1) return column;
    const name = `${column.name} (${use})`;
    renamed.push(`column ${j + 1} is "${name}"`);
    return { ...column, name, repeats: column.name };
  });
  if (renamed.length > 0) warn(`Duplicate column names were numbered: ${listed(renamed, 5)}.`);
  return distinct;
}

// Which rows make up a header that has more than one.

const repeatCount = (titles: readonly string[]) => filled(titles) - new Set(titles.filter(Boolean)).size;

/** The words that the first row has over columns of numbers, if it is no case. */
function namesOverNumbers(rows: readonly GridRow[], isMissing: MissingTest): string[] {
  if (rows.length < 2 || startsWithNumber(rows, isMissing)) return [];
  const { words, repeated } = compareFirst(rows, isMissing);
  return repeated === 0 ? words : [];
}

/** Whether two rows name the columns together, as one alone would give several the same name. */
function arePair(upper: GridRow | undefined, rows: readonly GridRow[], isMissing: MissingTest): boolean {
  const [lower] = rows;
  if (!upper || !lower || sheetRow(lower) !== sheetRow(upper) + 1 || filled(upper.cells) < 2) return false;
  if (repeatCount(upper.cells) + repeatCount(lower.cells) === 0) return false;
  const words = namesOverNumbers(rows, isMissing);
  const left = repeatCount(joinedTitles([upper.cells, lower.cells]));
  if (words.length < 2) return false;
  if (areUnits(words)) return left < repeatCount(upper.cells);
  return left < Math.max(repeatCount(upper.cells), repeatCount(lower.cells));
}

/**
 * `rows` start at what was taken for the header, and `above` is the row before, if the header may start there.
 * Gives how many rows up the header starts, and how many it has.
 */
export function headerSpan(
  above: GridRow | undefined,
  rows: readonly GridRow[],
  stated: number | undefined,
  isMissing: MissingTest,
): { up: number; count: number } {
  if (stated === 1) return { up: 0, count: 1 };
  if (stated !== undefined) {
    const goesOn = namesOverNumbers(rows.slice(1), isMissing).length > 0;
    return { up: above && !goesOn ? stated - 1 : 0, count: stated };
  }
  if (arePair(rows[0], rows.slice(1), isMissing)) return { up: 0, count: 2 };
  // Headings that were passed over are taken up only if the names below them need it.
  return repeatCount(rows[0].cells) > 0 && arePair(above, rows, isMissing)
    ? { up: 1, count: 2 }
    : { up: 0, count: 1 };
}

// Finds a header under a legend: a key to the codes, or any other block of notes.

/** Row names and a column of notes may go without a name. */
const MOST_UNNAMED = 2;

function headsTable(
  sample: readonly GridRow[],
  at: number,
  widestAbove: number,
  isMissing: MissingTest,
): boolean {
  const rows = sample.slice(at, at + LAYOUT_ROWS);
  const [head, next] = rows;
  const width = filled(head.cells);
  const standsApart = sheetRow(head) - sheetRow(sample[at - 1]) > sheetRow(next) - sheetRow(head);
  if (width < 2 || width < widestAbove || (width === widestAbove && !standsApart)) return false;

  const { below, words, numbers, repeated } = compareFirst(rows, isMissing);
  const unnamed = below.filter((cells, j) => cells.length > 0 && !head.cells[j]).length;
  const namesRole = head.cells.some(isRoleName);
  const isHeader = repeated === 0 && numbers === 0 && !areUnits(words) && (words.length > 0 || namesRole);
  if (!isHeader || unnamed > MOST_UNNAMED) return false;
  if (width > widestAbove)
    return standsApart || widestAbove <= (2 * width) / 3 || (namesRole && words.length > 0);
  // A block as wide as the table may be a first part of it, under a header of its own.
  const sharesName = ({ cells }: GridRow) => cells.some((cell, j) => j > 0 && cell && cell === head.cells[j]);
  return namesRole && sample.length - at > at && !sample.slice(0, at).some(sharesName);
}

/** The rows above the last row of names that is fuller than all before it, or as full and set apart from them. */
export function countLegendRows(sample: readonly GridRow[], isMissing: MissingTest): number {
  let count = 0;
  let widest = 0;
  for (let at = 1; at < sample.length - 2; at++) {
    widest = Math.max(widest, filled(sample[at - 1].cells));
    if (headsTable(sample, at, widest, isMissing)) count = at;
  }
  return count;
}
