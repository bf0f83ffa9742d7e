import { isIdName, isLabelName } from '../../data/column-names';
import { looksNumeric } from '../../data/number-text';
import { remedy } from '../../notice';
import { listed } from '../../wording';
import { missingTest, type MissingTest } from '../missing';
import type { ReadOptions, Warn } from '../options';
import { CellStore, checkSize, type Layout, type RawColumn, type RawTable } from '../raw-table';
import { earlierWidth } from './by-position';
import {
  extent,
  filled,
  filterRows,
  rowFitter,
  sheetRow,
  usualLength,
  widestExtent,
  type Grid,
  type GridRow,
} from './grid';
import { distinctNames, joinedTitles } from './header';
import { locateTable, startsWithUnits, type Located } from './layout';

// Rows among or below the cases that are not cases: repeated headers, totals and footnotes.

const SUMMARY =
  /^((grand |sub-?)?totals?|totale?|sum|summe|gesamt|somme|suma|mean|average|avg|median|mittelwert|moyenne|promedio|sd|std\.?( ?dev\.?)?|st\.? ?dev|standard deviation|minimum|maximum|count)( \(.*\))?:?$/i;
/** These could be a name or a category, so they count only after another summary row. */
const SHORT_SUMMARY = /^(min|max|n|se|sem|range|iqr):?$/i;

const leadOf = ({ cells }: GridRow) => cells.find((cell) => cell !== '') ?? '';

function isSummary(row: GridRow, afterSummary: boolean, isMissing: MissingTest): boolean {
  const lead = leadOf(row);
  if (!SUMMARY.test(lead) && !(afterSummary && SHORT_SUMMARY.test(lead))) return false;
  return row.cells.every((cell) => cell === lead || isMissing(cell) || looksNumeric(cell));
}

function isNote(row: GridRow, width: number): boolean {
  const [first] = row.cells;
  const isPhrase = first.startsWith('```') || (first.includes(' ') && /\p{L}/u.test(first));
  return isPhrase && (width > 2 || row.cells.length < width) && filled(row.cells) === 1;
}

/** Set apart below the table, a row that is mostly empty and has no id or measurement is a note, wherever its cells lie. */
function isScattered({ cells }: GridRow, width: number, lastCase: GridRow): boolean {
  const hasId = /^\S*\d\S*$/.test(cells[0]) && /\d/.test(lastCase.cells[0]);
  const hasValue = cells.some((cell, j) => looksNumeric(cell) && looksNumeric(lastCase.cells[j] ?? ''));
  return !hasId && !hasValue && 2 * filled(cells) <= width + 1 && filled(cells) < filled(lastCase.cells);
}

/** The rows that are cases. Totals and notes are dropped only if no case follows them. */
export function* withoutAsides(
  rows: Iterable<GridRow>,
  table: { header: readonly (readonly string[])[]; width: number; unit: string },
  isMissing: MissingTest,
  warn: Warn,
): Generator<GridRow> {
  const { header, width, unit } = table;
  const repeats: string[] = [];
  const keptSummaries = new Map<string, number>();
  let held: GridRow[] = [];
  let last: GridRow | undefined;
  for (const row of rows) {
    if (header.some((titles) => row.cells.every((cell, j) => cell === (titles[j] ?? '')))) {
      repeats.push(String(row.line));
    } else if (
      isNote(row, width) ||
      (last && sheetRow(row) > sheetRow(last) + 1 && isScattered(row, width, last)) ||
      (isSummary(row, held.length > 0, isMissing) && !keptSummaries.has(leadOf(row)))
    ) {
      held.push(row);
    } else {
      for (const kept of held)
        if (isSummary(kept, true, isMissing)) keptSummaries.set(leadOf(kept), kept.line);
      yield* held;
      yield row;
      held = [];
      last = row;
    }
  }
  if (repeats.length > 0) warn(`The repeated header at ${unit} ${listed(repeats)} was skipped.`);
  for (const [lead, line] of keptSummaries) {
    warn(
      `The row "${lead}" at ${unit} ${line} was read as a case. If it sums up other rows, delete it and any like it.`,
    );
  }
  if (held.length > 0) {
    warn(
      `Totals or notes below the table were skipped, from ${unit} ${held[0].line} ("${leadOf(held[0])}") on.`,
      remedy('read them as cases', 'keepRows'),
    );
  }
}

// Reads a grid that has a case in each row.

/** R's write.table leaves the row-name column out of the header. */
function lacksCorner(head: GridRow, body: readonly GridRow[]): boolean {
  return (
    body.every(({ cells }) => cells.length === head.cells.length + 1) &&
    body.some(({ cells }) => cells.at(-1) !== '') &&
    new Set(body.map(({ cells }) => cells[0])).size === body.length &&
    (!isIdName(head.cells[0]) || body.every(({ cells }, row) => cells[0] === String(row + 1)))
  );
}

function titlesOf({ layout: { headerRows }, top, above }: Located, warn: Warn): string[] {
  if (headerRows > 1) {
    const joined = joinedTitles(top.slice(0, headerRows).map(({ cells }) => cells));
    return joined.slice(0, Math.max(extent(joined), usualLength(top.slice(headerRows))));
  }
  const [head, ...body] = top;
  if (head.cells.filter(looksNumeric).length > head.cells.length / 2) {
    warn(
      'The first row is mostly numbers, but was read as column names.',
      remedy('read it as data', 'header', false),
    );
  }
  // NumPy writes its header as a comment.
  if (head.cells[0] === '#' && head.cells.length === usualLength(body) + 1) return head.cells.slice(1);
  if (lacksCorner(head, body)) {
    warn('The header is one name short, so the first column was read as row names.');
    return ['', ...head.cells];
  }
  // In a header of two rows, a name that spans both is stored in the upper one.
  const spans =
    above?.line === head.line - 1 && above.cells.length === head.cells.length && filled(above.cells) > 2;
  const titles = head.cells.map((cell, j) => cell || (spans ? above.cells[j] : ''));
  return titles.slice(0, Math.max(extent(titles), usualLength(body)));
}

function readUpright(grid: Grid, located: Located, options: ReadOptions, warn: Warn) {
  const { unit } = grid;
  const isMissing = missingTest(options);
  const { header, headerRows } = located.layout;
  const heads = located.top.slice(0, headerRows);
  let body = located.top.slice(headerRows);
  let before = heads.at(-1)?.line ?? body[0].line - 1;
  const titles = header ? titlesOf(located, warn) : new Array<string>(usualLength(body)).fill('');
  const names = distinctNames(titles, warn);
  if (header && !options.keepRows && startsWithUnits(body, isMissing)) {
    before = body[0].line;
    warn(
      `The units or descriptions at ${unit} ${before} (${listed(body[0].cells.filter(Boolean), 3)}) were skipped.`,
      remedy('read them as a case', 'keepRows'),
    );
    body = body.slice(1);
  }

  const needed = header ? extent(titles) : Math.min(titles.length, widestExtent(body));
  const fit = rowFitter(body, needed, titles.length, unit);
  const store = new CellStore(titles.length);
  const lines: number[] = [];
  const rows = filterRows(grid.rows(), ({ line }) => line > before);
  const shape = { header: heads.map(({ cells }) => cells), width: needed, unit };
  for (const row of options.keepRows ? rows : withoutAsides(rows, shape, isMissing, warn)) {
    store.add(fit(row));
    checkSize(lines.push(row.line), needed);
  }

  const expected = Math.max(needed, earlierWidth(options.like));
  const isPadding = (column: RawColumn, j: number) =>
    column.unnamed && (header || j >= expected) && filled(column.cells()) === 0;
  const columns = names
    .map((column, j): RawColumn => ({ ...column, cells: () => store.column(j) }))
    .filter((column, j) => !isPadding(column, j));
  return { rows: store.rows, columns, place: (row: number) => `${unit} ${lines[row]}` };
}

// Reads a grid that has a case in each column.

/** Leading columns that describe features, having words where the samples have numbers. */
function countAnnotationColumns(body: readonly GridRow[], isMissing: MissingTest): number {
  const ofNumbers = body.filter(({ cells }) => cells.filter(looksNumeric).length > cells.length / 2);
  const describes = (j: number) => {
    const cells = ofNumbers.map((row) => row.cells[j] ?? '').filter((cell) => !isMissing(cell));
    return cells.length > 1 && !cells.some(looksNumeric);
  };
  let count = 0;
  while (describes(count + 1)) count++;
  return count;
}

function readTransposed(grid: Grid, located: Located, options: ReadOptions, warn: Warn) {
  const { header } = located.layout;
  const [head, ...body] = located.top;
  // R leaves the corner cell out.
  const lacksCorner = usualLength(body) === head.cells.length + 1 && body.some(({ cells }) => cells.at(-1));
  const top = lacksCorner ? ['', ...head.cells] : head.cells;
  const width = Math.max(extent(top), Math.min(top.length, widestExtent(body)));
  const notes = header ? countAnnotationColumns(body, missingTest(options)) : 0;
  const start = header ? 1 + notes : 0;
  if (notes > 0) warn(`Left out, as they are not samples: ${listed(top.slice(1, start))}.`);

  const fit = rowFitter(body, width, width, grid.unit);
  const store = new CellStore(width, true);
  const titles: string[] = [];
  const describesSamples: boolean[] = [];
  for (const row of grid.rows()) {
    if (row.line < head.line) continue;
    const cells = row.line === head.line ? top.slice(0, width) : fit(row);
    titles.push(header ? cells[0] : '');
    describesSamples.push(notes > 0 && filled(cells.slice(1, start)) === 0 && !isLabelName(cells[0]));
    store.add(cells.slice(start));
    checkSize(width - start, store.rows);
  }

  const samples = top.slice(start, width);
  const namesSamples = new Set(samples).size === samples.length && !samples.every(looksNumeric);
  const columns = distinctNames(titles, warn).map((column, j): RawColumn => ({
    ...column,
    role: j === 0 && namesSamples ? 'id' : describesSamples[j] ? 'metadata' : undefined,
    cells: () => store.column(j),
  }));
  return { rows: samples.length, columns, place: (row: number) => `column ${row + 1 + start}` };
}

/** Finds the table in a grid, and says what it guessed. */
export function tableOfGrid(
  grid: Grid,
  options: ReadOptions,
  warn: Warn,
  located = locateTable(grid, options),
): Omit<RawTable, 'format'> & { layout: Layout } {
  const { layout, top } = located;
  const { skipRows, transpose, header, headerRows } = layout;
  if (skipRows > 0) {
    const passesBlanks = options.skipRows === skipRows && layout.headerRow > skipRows + 1;
    const blanks = passesBlanks ? ` Blank rows were not counted among those ${skipRows}.` : '';
    warn(
      `The table starts at ${grid.unit} ${top[0].line}; the title rows above it were skipped.${blanks}`,
      remedy('point at the header', 'headerRow'),
    );
  }
  if (headerRows > 1) {
    warn(
      `The header has ${headerRows} rows, which were joined to name the columns.`,
      remedy('say how many it has', 'headerRows'),
    );
  }
  if (transpose && options.transpose === undefined)
    warn('Samples are in columns, so the table was transposed.', remedy('prevent that', 'transpose', false));
  if (!header && options.header === undefined) {
    warn(
      'The first row looks like data, so columns are named #1, #2 and so on.',
      remedy('read it as names', 'header'),
    );
  }
  return { ...(transpose ? readTransposed : readUpright)(grid, located, options, warn), layout };
}
