// Which of a sheet's cells belong to its table.
import { remedy } from '../../notice';
import { counted, listed } from '../../wording';
import type { ReadOptions, Warn } from '../options';
import { cellAddress, columnLetters, type SheetCells, type SheetRow, type Span } from './sheet';

/** After so many empty rows or columns, a lone cell is no part of the table. */
const FAR = 20;

const ascending = (numbers: Iterable<number>) => [...numbers].sort((a, b) => a - b);

function countByColumn(rows: readonly SheetRow[]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { columns } of rows)
    for (const column of columns) counts.set(column, (counts.get(column) ?? 0) + 1);
  return counts;
}

function withoutColumns(rows: readonly SheetRow[], dropped: ReadonlySet<number>): readonly SheetRow[] {
  if (dropped.size === 0) return rows;
  return rows
    .map(({ line, columns, values }) => ({
      line,
      columns: columns.filter((column) => !dropped.has(column)),
      values: values.filter((_, i) => !dropped.has(columns[i])),
    }))
    .filter(({ columns }) => columns.length > 0);
}

/** Those of some ascending numbers that lie in a span. */
function within(numbers: readonly number[], spans: readonly Span[]): number[] {
  const sorted = spans.toSorted(([a], [b]) => a - b);
  let next = 0;
  return numbers.filter((number) => {
    while (next < sorted.length && sorted[next][1] < number) next++;
    return next < sorted.length && sorted[next][0] <= number;
  });
}

function withHiddenSettled(sheet: SheetCells, { skipHidden }: ReadOptions, warn: Warn) {
  const rows = sheet.rows();
  const lines = within(
    rows.map(({ line }) => line),
    sheet.hiddenRows,
  );
  const columns = within(ascending(countByColumn(rows).keys()), sheet.hiddenColumns);
  const described = (noun: string, names: string[]) =>
    names.length > 0 ? [`${counted(names.length, noun)} (${listed(names)})`] : [];
  const parts = [
    ...described('hidden row', lines.map(String)),
    ...described('hidden column', columns.map(columnLetters)),
  ];
  if (parts.length === 0) return { rows, gone: [] };
  const what = parts.join(' and ');
  if (!skipHidden) {
    warn(`The sheet was read with its ${what}.`, remedy('leave out what is hidden', 'skipHidden'));
    return { rows, gone: [] };
  }
  warn(`The sheet was read without its ${what}.`);
  const hiddenLines = new Set(lines);
  const shown = rows.filter(({ line }) => !hiddenLines.has(line));
  return { rows: withoutColumns(shown, new Set(columns)), gone: columns };
}

/** Lone cells far below or beside the table, and those below it in a column of their own. */
function withoutStrays(rows: readonly SheetRow[], warn: Warn): readonly SheetRow[] {
  const counts = countByColumn(rows);
  const used = ascending(counts.keys());
  const lastFull = used.findLastIndex((column) => counts.get(column) !== 1);
  const lastWide = rows.findLastIndex(({ columns }) => columns.length > 1);
  if (lastFull < 0 || lastWide < 0) return rows;

  const firstFarColumn = used.findIndex((column, j) => j > lastFull && column - used[j - 1] > FAR);
  const farColumns = new Set(firstFarColumn < 0 ? [] : used.slice(firstFarColumn));
  const firstFarRow = rows.findIndex(({ line }, i) => i > lastWide && line - rows[i - 1].line > FAR);
  const isStrayRow = ({ columns }: SheetRow, i: number) =>
    i > lastWide && ((firstFarRow >= 0 && i >= firstFarRow) || counts.get(columns[0]) === 1);

  const strays = rows.flatMap((row, i) =>
    row.columns
      .filter((column) => isStrayRow(row, i) || farColumns.has(column))
      .map((column) => cellAddress(row.line, column)),
  );
  if (strays.length === 0) return rows;
  warn(`Stray cells away from the table were left out: ${listed(strays)}.`, remedy('read them', 'keepRows'));
  return withoutColumns(
    rows.filter((row, i) => !isStrayRow(row, i)),
    farColumns,
  );
}

/** The table's rows, and each sheet column's position in them. It need not start in column A. */
export function tableArea(sheet: SheetCells, options: ReadOptions, warn: Warn) {
  const { rows: shown, gone } = withHiddenSettled(sheet, options, warn);
  const rows = options.keepRows ? shown : withoutStrays(shown, warn);
  const used = ascending(countByColumn(rows).keys());
  const positions = new Map<number, number>();
  let width = 0;
  used.forEach((column, j) => {
    // A narrow gap stays, so that unnamed columns keep their numbers.
    const gap = j === 0 ? 0 : column - used[j - 1] - 1;
    if (gap > 0 && gap < FAR)
      width += gap - gone.filter((other) => other > used[j - 1] && other < column).length;
    positions.set(column, width++);
  });
  return { rows, positions, width };
}
