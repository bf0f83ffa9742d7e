// Rows of cells, whether they come from text or from a workbook.
import { looksNumeric } from '../../data/number-text';
import { InputError } from '../../errors';
import { countCodes } from '../../numbers';
import type { RawColumn } from '../raw-table';

export interface GridRow {
  /** Trimmed, and not all empty. */
  readonly cells: string[];
  readonly line: number;
  /** Its number in a spreadsheet, where that is not `line`: a quoted cell may take several lines. */
  readonly number?: number;
  /** A quoted cell of several lines holds a row's worth of delimiters. */
  readonly swallows?: boolean;
}

export interface Grid {
  /** The first rows, from which the layout is told. */
  readonly sample: readonly GridRow[];
  readonly unit: 'line' | 'row';
  rows(): Iterable<GridRow>;
}

export const sheetRow = ({ number, line }: GridRow) => number ?? line;

/** A legend may take most of a sample, but so many rows are enough to judge a table by. */
export const LAYOUT_ROWS = 60;
const SAMPLE_ROWS = 300;
const SAMPLE_CELLS = 200_000;
const FEWEST_SAMPLE_ROWS = 6;

export function sampleOf(rows: Iterable<GridRow>): GridRow[] {
  const sample: GridRow[] = [];
  let cells = 0;
  for (const row of rows) {
    sample.push(row);
    cells += row.cells.length;
    if (sample.length === SAMPLE_ROWS || (cells > SAMPLE_CELLS && sample.length >= FEWEST_SAMPLE_ROWS)) break;
  }
  return sample;
}

/** The commonest of some counts. A tie goes to the largest. */
export function commonest(counts: readonly number[]): number {
  const tally = countCodes(counts, Math.max(0, ...counts) + 1);
  return tally.lastIndexOf(tally.reduce((most, count) => Math.max(most, count)));
}

export function* filterRows(rows: Iterable<GridRow>, test: (row: GridRow) => boolean): Generator<GridRow> {
  for (const row of rows) if (test(row)) yield row;
}

export const sampleFrom = (rows: Iterable<GridRow>, first: number) =>
  sampleOf(filterRows(rows, (row) => sheetRow(row) >= first));

export const usualLength = (rows: readonly GridRow[]) => commonest(rows.map(({ cells }) => cells.length));

export const filled = (cells: readonly string[]) => cells.filter((cell) => cell !== '').length;

/** The most cells that any row has, up to its last that is not empty. */
export const widestExtent = (rows: readonly GridRow[]) =>
  Math.max(0, ...rows.map(({ cells }) => extent(cells)));

/** The number of cells up to the last one that is not empty. */
export const extent = (cells: readonly string[]) => cells.findLastIndex((cell) => cell !== '') + 1;

/** pandas writes "Unnamed: 0" for a name that was blank, and our exports write "#1". */
export function columnNames(titles: readonly string[]): Pick<RawColumn, 'name' | 'unnamed' | 'repeats'>[] {
  return titles.map((title, j) => {
    const name = title.normalize().replace(/\s+/g, ' ') || `#${j + 1}`;
    return { name, unnamed: /^(#|Unnamed: )\d+$/.test(name) };
  });
}

/**
 * Returns a function that gives a row's cells, `width` of them, or refuses a ragged row.
 * Every row must reach the first `needed` columns; delimiters may trail beyond them.
 */
export function rowFitter(sample: readonly GridRow[], needed: number, width: number, unit: string) {
  const usual = usualLength(sample);
  const lastCells = sample
    .filter(({ cells }) => cells.length === usual)
    .map(({ cells }) => cells[needed - 1] ?? '');

  // A row with more or fewer trailing delimiters than the others may have shifted. Its last value tells.
  const endsRightly = (cells: readonly string[]) => {
    const last = cells[needed - 1];
    if (extent(cells) !== needed) return false;
    if (cells.length === needed) return true;
    return looksNumeric(last) ? lastCells.every(looksNumeric) : !lastCells.some(looksNumeric);
  };
  const isSound = (cells: readonly string[]) =>
    cells.length >= needed &&
    extent(cells) <= width &&
    (cells.length === usual || endsRightly(cells) || (cells.length === needed && usual < needed));

  return ({ cells, line }: GridRow): string[] => {
    if (!isSound(cells)) {
      const expected =
        cells.length === needed ? `the other rows have ${usual}` : `the table has ${needed} columns`;
      throw new InputError(
        `The row at ${unit} ${line} has ${cells.length} values, but ${expected}. Look for a missing or extra delimiter, or an unclosed quote.`,
      );
    }
    return cells.length === width ? cells : Array.from({ length: width }, (_, j) => cells[j] ?? '');
  };
}
