// Finds the table in rows of cells, whether they come from text or from a workbook.
import { InputError } from '../errors';
import { CellStore } from './cell-store';
import { looksNumeric } from './numbers';
import type { Findings, ReadOptions } from './options';
import { checkNames, checkSize, type RawColumn, type RawTable } from './raw-table';
import { missingTest } from './typing';

export interface GridRow {
  /** Trimmed. */
  readonly cells: string[];
  readonly line: number;
}

export interface Grid {
  /** The first rows that are not blank. */
  readonly sample: readonly GridRow[];
  readonly unit: 'line' | 'row';
  forEachRow(visit: (row: GridRow) => void): void;
}

export const SAMPLE_ROWS = 60;

export function commonest(values: readonly number[]): number {
  const counts = new Map<number, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

const filled = (cells: readonly string[]) => cells.filter((cell) => cell !== '').length;

/** Titles and notes hold no numbers, and fill much less of a row than the table does. */
function countTitleRows(sample: readonly GridRow[]): number {
  const usual = commonest(sample.map(({ cells }) => filled(cells)));
  const isTitle = ({ cells }: GridRow) =>
    /^#(\s|#|$)/.test(cells[0]) && filled(cells) < usual
      ? true
      : filled(cells) <= Math.max(1, Math.min(2, usual / 3)) && usual > 1 && !looksNumeric(cells[0]);
  return Math.max(
    0,
    sample.findIndex((row) => !isTitle(row)),
  );
}

/** A header is a row that does not look like the ones below it. */
function startsWithHeader(
  [first, ...rest]: readonly GridRow[],
  isMissing: (cell: string) => boolean,
): boolean {
  const below = first.cells.map((_, j) =>
    rest.map(({ cells }) => cells[j] ?? '').filter((cell) => !isMissing(cell)),
  );
  const numeric = below.map(
    (cells) => cells.length > 0 && cells.filter(looksNumeric).length >= 0.8 * cells.length,
  );
  if (first.cells.some((cell, j) => numeric[j] && !isMissing(cell) && !looksNumeric(cell))) return true;
  // pandas names columns 0, 1, 2 and so on.
  const named = first.cells.filter((cell) => cell !== '');
  if (named.length > 3 && named.every((cell, j) => cell === String(j))) return true;
  const repeated = first.cells.filter((cell, j) => !numeric[j] && below[j].includes(cell)).length;
  if (!numeric.includes(true)) return repeated < first.cells.length / 2;
  // Names that are numbers (years, wavelengths) stand beside a name that is none of its column's few values.
  const isName = (cell: string, j: number) =>
    !numeric[j] &&
    !isMissing(cell) &&
    !below[j].includes(cell) &&
    new Set(below[j]).size <= below[j].length / 4;
  return repeated === 0 && new Set(named).size === named.length && first.cells.some(isName);
}

/** With samples in columns it is the rows, and not the columns, that are each all text or all numbers. */
function seemsTransposed(body: readonly GridRow[], isMissing: (cell: string) => boolean): boolean {
  const kinds = body.map(({ cells }) => {
    const values = cells.slice(Math.ceil(cells.length / 4)).filter((cell) => !isMissing(cell));
    return values.length < 3 ? NaN : values.filter(looksNumeric).length / values.length;
  });
  const names = body.map(({ cells }) => cells[0]);
  const rowsAreNamed = new Set(names).size === names.length && !names.some(looksNumeric);
  const textRows = body.filter((_, i) => kinds[i] === 0);
  const holdsClasses = textRows.some(({ cells }) => new Set(cells).size <= cells.length / 2 + 1);
  return rowsAreNamed && holdsClasses && kinds.filter((kind) => kind === 1).length > textRows.length;
}

function columnNames(header: readonly string[]): Pick<RawColumn, 'name' | 'unnamed'>[] {
  return header.map((name, j) => (name === '' ? { name: `#${j + 1}`, unnamed: true } : { name }));
}

function fitRow({ cells, line }: GridRow, shortest: number, width: number, unit: string): string[] {
  if (cells.length < shortest || cells.slice(width).some((cell) => cell !== '')) {
    const advice = 'Look for a missing or extra delimiter, or an unclosed quote.';
    throw new InputError(
      `The row at ${unit} ${line} has ${cells.length} values, but the table has ${shortest} columns. ${advice}`,
    );
  }
  while (cells.length < width) cells.push('');
  cells.length = width;
  return cells;
}

/** Leading columns of a transposed table that describe features, being text where the samples have numbers. */
function countAnnotationColumns(body: readonly GridRow[], isMissing: (cell: string) => boolean): number {
  const hasNumbers = (j: number) =>
    body.some(({ cells }) => !isMissing(cells[j] ?? '') && looksNumeric(cells[j]));
  const first = body[0].cells.findIndex((_, j) => j > 0 && hasNumbers(j));
  return Math.max(0, first - 1);
}

function readTransposed(
  grid: Grid,
  [head, ...body]: readonly GridRow[],
  header: boolean,
  options: ReadOptions,
  findings: Findings,
) {
  const skipped = body.length > 0 ? countAnnotationColumns(body, missingTest(options)) : 0;
  if (skipped > 0)
    findings.warnings.push(
      `Left out, as they are not samples: ${head.cells.slice(1, 1 + skipped).join(', ')}.`,
    );
  const width = head.cells.findLastIndex((cell) => cell !== '') + 1;
  const store = new CellStore(width, true);
  const names: string[] = [];
  const annotates: boolean[] = [];
  grid.forEachRow((row) => {
    if (row.line < head.line) return;
    const cells = fitRow(row, width, width, grid.unit);
    names.push(cells[0]);
    annotates.push(skipped > 0 && filled(cells.slice(1, 1 + skipped)) === 0);
    store.add(cells.slice(1 + skipped));
    checkSize(width, store.rows);
  });
  const columns = columnNames(names).map((column, j): RawColumn => {
    const namesSamples =
      j === 0 && header && (column.unnamed || new Set(store.column(0)).size === width - 1 - skipped);
    const role =
      namesSamples && !store.column(0).every(looksNumeric) ? 'id' : annotates[j] ? 'metadata' : undefined;
    return { ...column, role, cells: () => store.column(j) };
  });
  checkNames(
    columns.map(({ name }) => name),
    'first column',
  );
  return { rows: width - 1 - skipped, columns, place: (row: number) => `column ${row + 2 + skipped}` };
}

function readUpright(grid: Grid, [head, ...body]: readonly GridRow[], header: boolean, findings: Findings) {
  const usual = commonest(body.map(({ cells }) => cells.length));
  // R's write.table leaves the row-name column out of the header.
  const rowNames =
    header &&
    usual === head.cells.length + 1 &&
    body.some(({ cells }) => cells[usual - 1]) &&
    body.every(({ cells }) => cells.length === usual) &&
    new Set(body.map(({ cells }) => cells[0])).size === body.length;
  const titles = header ? [...(rowNames ? [''] : []), ...head.cells] : head.cells.map(() => '');
  const shortest = header
    ? titles.findLastIndex((name) => name !== '') + 1
    : Math.max(
        ...[head, ...body].map(({ cells }) =>
          Math.min(titles.length, cells.findLastIndex((cell) => cell !== '') + 1),
        ),
      );
  const store = new CellStore(titles.length);
  const lines: number[] = [];
  let notes: GridRow[] = [];
  const add = (row: GridRow) => {
    store.add(fitRow(row, shortest, titles.length, grid.unit));
    checkSize(lines.push(row.line), shortest);
  };
  grid.forEachRow((row) => {
    if (row.line < head.line + Number(header)) return;
    const [first] = row.cells;
    // A lone phrase is a footnote if no case follows it.
    if (shortest > 2 && /\p{L}.*\s/u.test(first) && filled(row.cells) === 1) return void notes.push(row);
    if (header && first === head.cells[0] && row.cells.every((cell, j) => cell === head.cells[j])) {
      return void findings.warnings.push(`The repeated header at ${grid.unit} ${row.line} was skipped.`);
    }
    for (const note of notes) add(note);
    notes = [];
    add(row);
  });
  if (notes.length > 0)
    findings.warnings.push(`Notes below the table were skipped, from ${grid.unit} ${notes[0].line}.`);
  const all = columnNames(titles).map((column, j): RawColumn => ({
    ...column,
    cells: () => store.column(j),
  }));
  const isPadding = (column: RawColumn, j: number) =>
    column.unnamed && (header || j >= shortest) && filled(column.cells()) === 0;
  const columns = all.filter((column, j) => !isPadding(column, j));
  checkNames(
    all.map(({ name }) => name),
    `${grid.unit} ${head.line}`,
  );
  return { rows: store.rows, columns, place: (row: number) => `${grid.unit} ${lines[row]}` };
}

export function tableOfGrid(grid: Grid, options: ReadOptions, findings: Findings): Omit<RawTable, 'format'> {
  const skipRows = options.skipRows ?? countTitleRows(grid.sample);
  const sample = grid.sample.slice(skipRows);
  if (sample.length === 0) throw new InputError('The file is empty: it holds no table.');
  if (skipRows > 0) findings.warnings.push(`${skipRows} title row(s) above the table were skipped.`);
  const isMissing = missingTest(options);
  const transpose = options.transpose ?? seemsTransposed(sample.slice(1), isMissing);
  if (transpose && options.transpose === undefined) {
    findings.warnings.push(
      'Samples are in columns, so the table was transposed (--no-transpose prevents it).',
    );
  }
  const header = options.header ?? (transpose || startsWithHeader(sample, isMissing));
  if (!header && options.header === undefined) {
    findings.warnings.push(
      'The first row looks like data, so columns are named #1, #2 and so on (--header says otherwise).',
    );
  }
  const table = transpose
    ? readTransposed(grid, sample, header, options, findings)
    : readUpright(grid, sample, header, findings);
  return { ...table, layout: { header, skipRows, transpose } };
}
