// Works out, from a grid's first rows, where its table starts and which way it runs.
import { isLabelName } from '../../data/column-names';
import { isAlmostNumber, isUnit, looksNumeric } from '../../data/number-text';
import { InputError } from '../../errors';
import { remedy } from '../../notice';
import { missingTest, type MissingTest } from '../missing';
import type { ReadOptions } from '../options';
import type { Layout } from '../raw-table';
import { hadNoHeader, isPosition } from './by-position';
import {
  commonest,
  extent,
  filled,
  LAYOUT_ROWS,
  sampleFrom,
  sheetRow,
  type Grid,
  type GridRow,
} from './grid';
import {
  areNumbers,
  areUnits,
  compareFirst,
  countLegendRows,
  headerSpan,
  startsWithNumber,
  valuesInColumn,
} from './header';

/** Where a grid's table is. */
export interface Located {
  readonly layout: Layout;
  /** The table's first rows, from its header on. */
  readonly top: readonly GridRow[];
  readonly above: GridRow | undefined;
}

const MOST_TITLE_ROWS = 30;
/** In so few rows, a value may well occur only in the first. */
const FEW_ROWS = 20;

const allDiffer = (cells: readonly string[]) => new Set(cells).size === cells.length;

/** Whether the first row, which lies under a header, gives the columns' units or describes them. */
export function startsWithUnits(body: readonly GridRow[], isMissing: MissingTest): boolean {
  if (body.length < 2) return false;
  if (body[0].cells.every((cell) => /^[-–—]*$/.test(cell))) return true;
  if (startsWithNumber(body, isMissing)) return false;
  const { words, repeated } = compareFirst(body, isMissing);
  const describes = words.length > 1 && allDiffer(words) && !/\d/.test(body[0].cells[0]);
  return repeated === 0 && (areUnits(words) || describes);
}

/** Titles and notes fill much less of a row than the table does. */
function countSparseRows(sample: readonly GridRow[]): number {
  const usual = commonest(sample.map(({ cells }) => filled(cells)));
  const isTitle = ({ cells }: GridRow) =>
    (/^#(\s|#|$)/.test(cells[0]) && filled(cells) < usual) ||
    (extent(cells) - cells.findIndex(Boolean) <= Math.max(1, Math.min(2, usual / 3)) &&
      usual > 1 &&
      !looksNumeric(cells.find(Boolean) ?? ''));
  const count = sample.findIndex((row) => !isTitle(row));
  return Math.max(0, count);
}

/** Export details and headings over groups of columns stand above a fuller row of names. */
function countTitleRows(sample: readonly GridRow[], isMissing: MissingTest): number {
  const variety = sample.slice(0, MOST_TITLE_ROWS).map(({ cells }) => new Set(cells.filter(Boolean)).size);
  const sparse = countSparseRows(sample);
  const fullest = variety.findLastIndex((count, i) => {
    if (i <= sparse) return false;
    const isFuller = variety.slice(0, i).every((earlier) => earlier < count);
    if ((!isFuller && i > sparse + 1) || startsWithNumber(sample.slice(i), isMissing)) return false;
    const { words, repeated, numeric } = compareFirst(sample.slice(i), isMissing);
    const fillsGap = sample[i].cells.some(
      (cell, j) => j > 0 && numeric[j] && cell && !sample[i - 1].cells[j],
    );
    if (!isFuller && !fillsGap) return false;
    return repeated === 0 && words.length > 1 && allDiffer(words) && !areUnits(words);
  });
  return Math.max(sparse, fullest);
}

/** A header is a row that does not look like the ones below it. */
function startsWithHeader(sample: readonly GridRow[], isMissing: MissingTest): boolean {
  const { cells } = sample[0];
  if (sample.length === 1) return cells.filter(looksNumeric).length < filled(cells) / 2;
  const namesNumbers = (cell: string, j: number) =>
    !isMissing(cell) &&
    !looksNumeric(cell) &&
    !isAlmostNumber(cell) &&
    areNumbers(valuesInColumn(sample.slice(1), j, isMissing));
  if (cells.some(namesNumbers) && !startsWithNumber(sample, isMissing)) return true;
  const { below, numeric, words, numbers, repeated } = compareFirst(sample, isMissing);
  if (repeated === 0 && cells.some(isLabelName)) return true;
  const isLong = sample.length > FEW_ROWS;
  if (words.length > 0) return repeated === 0 && (words.length > numbers || isLong);
  const named = cells.filter((cell) => cell !== '');
  // pandas names columns 0, 1, 2 and so on.
  if (named.length > 2 && named.every((cell, j) => cell === String(j))) return true;
  if (!numeric.includes(true)) return repeated < cells.length / 2 && numbers === 0;
  // Names that are numbers (years, wavelengths) stand beside a name that is none of its column's few values.
  const isName = (cell: string, j: number) =>
    !numeric[j] &&
    !isMissing(cell) &&
    below[j].length > FEW_ROWS &&
    new Set(below[j]).size <= below[j].length / 4;
  return repeated === 0 && allDiffer(named) && cells.some(isName);
}

/** With samples in columns it is the rows, and not the columns, that are each all text or all numbers. */
function seemsTransposed([head, ...body]: readonly GridRow[], isMissing: MissingTest): boolean {
  const names = body.map(({ cells }) => cells[0]);
  if (!allDiffer(names) || names.some(looksNumeric) || head.cells.slice(1).some(isLabelName)) return false;
  if (names.some(isLabelName)) return true;
  const numberShare = ({ cells }: GridRow) => {
    const values = cells.slice(Math.ceil(cells.length / 4)).filter((cell) => !isMissing(cell));
    return values.length < 3 ? NaN : values.filter(looksNumeric).length / values.length;
  };
  const holdsClasses = (row: GridRow) => {
    const kinds = new Set(row.cells.slice(1).filter((cell) => !isMissing(cell) && !isUnit(cell))).size;
    return numberShare(row) === 0 && kinds > 1 && kinds <= row.cells.length / 2;
  };
  const numberRows = body.filter((row) => numberShare(row) === 1).length;
  return (
    numberRows >= body.length / 2 &&
    (body.some(holdsClasses) || (isLabelName(head.cells[0]) && holdsClasses(head)))
  );
}

/** A few new cases say little about their layout, but the file that they follow does. */
function headerAsBefore(rows: readonly GridRow[], like: ReadOptions['like']): boolean | undefined {
  const { cells } = rows[0];
  const known = new Set(like?.columns.map(({ name }) => name));
  if (cells.filter((cell) => known.has(cell) && !looksNumeric(cell)).length > cells.length / 2) return true;
  return hadNoHeader(like) && rows.length <= FEW_ROWS && !cells.some(isPosition) ? false : undefined;
}

/** The rows that are not blank above the one that the user pointed at. */
function countRowsAbove(grid: Grid, headerRow: number): number {
  const refusal = (fault: string) =>
    new InputError(`Row ${headerRow} cannot be the header: ${fault}.`, {
      remedies: [remedy('point at another', 'headerRow')],
    });
  let count = 0;
  for (const row of grid.rows()) {
    if (sheetRow(row) === headerRow) return count;
    if (sheetRow(row) > headerRow)
      throw refusal(`it is empty, and the next row with cells is ${sheetRow(row)}`);
    count++;
  }
  throw refusal('the table ends above it');
}

function startingAt(grid: Grid, skipRows: number): Pick<Located, 'top' | 'above'> {
  if (skipRows === 0) return { top: grid.sample.slice(0, LAYOUT_ROWS), above: undefined };
  let above: GridRow | undefined;
  let count = 0;
  for (const row of grid.rows()) {
    if (count++ === skipRows)
      return { top: sampleFrom(grid.rows(), sheetRow(row)).slice(0, LAYOUT_ROWS), above };
    above = row;
  }
  throw new InputError(`At most ${count - 1} rows of this file can be skipped.`, {
    remedies: [remedy('skip fewer', 'skipRows')],
  });
}

export function locateTable(grid: Grid, options: ReadOptions): Located {
  const { sample } = grid;
  if (sample.length === 0) throw new InputError('The file is empty: it holds no table.');
  const isMissing = missingTest(options);
  const stated = options.headerRow === undefined ? options.skipRows : countRowsAbove(grid, options.headerRow);
  const start =
    stated ??
    Math.max(countTitleRows(sample.slice(0, LAYOUT_ROWS), isMissing), countLegendRows(sample, isMissing));
  const found = startingAt(grid, start);
  const asBefore = headerAsBefore(found.top, options.like);
  const transpose = options.transpose ?? (asBefore === undefined && seemsTransposed(found.top, isMissing));
  const isPointedAt = options.headerRow !== undefined || options.headerRows !== undefined;
  const header =
    options.header ?? (transpose || isPointedAt || (asBefore ?? startsWithHeader(found.top, isMissing)));

  const { up, count } =
    header && !transpose
      ? headerSpan(stated === undefined ? found.above : undefined, found.top, options.headerRows, isMissing)
      : { up: 0, count: Number(header) };
  const skipRows = Math.max(0, start - up);
  const { top, above } = skipRows === start ? found : startingAt(grid, skipRows);
  const headerRows = Math.min(count, top.length);
  return { layout: { header, transpose, skipRows, headerRow: sheetRow(top[0]), headerRows }, top, above };
}
