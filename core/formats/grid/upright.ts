// Reads a grid that has a case in each row.
import { isIdName } from '../../data/column-names';
import { looksNumeric } from '../../data/number-text';
import { notice, remedy } from '../../notice';
import { listed } from '../../wording';
import { missingTest } from '../missing';
import type { Findings, ReadOptions } from '../options';
import { CellStore, checkSize, type RawColumn } from '../raw-table';
import { withoutAsides } from './asides';
import { earlierWidth } from './by-position';
import { extent, filled, rowFitter, usualLength, type Grid, type GridRow } from './grid';
import { distinctNames, joinedTitles } from './header';
import { startsWithUnits, type Located } from './layout';

/** R's write.table leaves the row-name column out of the header. */
function lacksCorner(head: GridRow, body: readonly GridRow[]): boolean {
  return (
    body.every(({ cells }) => cells.length === head.cells.length + 1) &&
    body.some(({ cells }) => cells.at(-1) !== '') &&
    new Set(body.map(({ cells }) => cells[0])).size === body.length &&
    (!isIdName(head.cells[0]) || body.every(({ cells }, row) => cells[0] === String(row + 1)))
  );
}

function titlesOf({ layout: { headerRows }, top, above }: Located, findings: Findings): string[] {
  if (headerRows > 1) {
    const joined = joinedTitles(top.slice(0, headerRows).map(({ cells }) => cells));
    return joined.slice(0, Math.max(extent(joined), usualLength(top.slice(headerRows))));
  }
  const [head, ...body] = top;
  if (head.cells.filter(looksNumeric).length > head.cells.length / 2) {
    findings.warnings.push(
      notice(
        'The first row is mostly numbers, but was read as column names.',
        remedy('read it as data', 'header', false),
      ),
    );
  }
  // NumPy writes its header as a comment.
  if (head.cells[0] === '#' && head.cells.length === usualLength(body) + 1) return head.cells.slice(1);
  if (lacksCorner(head, body)) {
    findings.warnings.push(
      notice('The header is one name short, so the first column was read as row names.'),
    );
    return ['', ...head.cells];
  }
  // In a header of two rows, a name that spans both is stored in the upper one.
  const spans =
    above?.line === head.line - 1 && above.cells.length === head.cells.length && filled(above.cells) > 2;
  const titles = head.cells.map((cell, j) => cell || (spans ? above.cells[j] : ''));
  return titles.slice(0, Math.max(extent(titles), usualLength(body)));
}

function* rowsAfter(grid: Grid, line: number): Generator<GridRow> {
  for (const row of grid.rows()) if (row.line > line) yield row;
}

export function readUpright(grid: Grid, located: Located, options: ReadOptions, findings: Findings) {
  const { unit } = grid;
  const isMissing = missingTest(options);
  const { header, headerRows } = located.layout;
  const heads = located.top.slice(0, headerRows);
  let body = located.top.slice(headerRows);
  let before = heads.at(-1)?.line ?? body[0].line - 1;
  const titles = header ? titlesOf(located, findings) : new Array<string>(usualLength(body)).fill('');
  const names = distinctNames(titles, findings);
  if (header && !options.keepRows && startsWithUnits(body, isMissing)) {
    before = body[0].line;
    findings.warnings.push(
      notice(
        `The units or descriptions at ${unit} ${before} (${listed(body[0].cells.filter(Boolean), 3)}) were skipped.`,
        remedy('read them as a case', 'keepRows'),
      ),
    );
    body = body.slice(1);
  }

  const needed = header
    ? extent(titles)
    : Math.min(titles.length, Math.max(...body.map(({ cells }) => extent(cells))));
  const fit = rowFitter(body, needed, titles.length, unit);
  const store = new CellStore(titles.length);
  const lines: number[] = [];
  const rows = rowsAfter(grid, before);
  const shape = { header: heads.map(({ cells }) => cells), width: needed, unit };
  for (const row of options.keepRows ? rows : withoutAsides(rows, shape, isMissing, findings)) {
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
