// Reads a grid that has a case in each column.
import { isLabelName } from '../../data/column-names';
import { looksNumeric } from '../../data/number-text';
import { notice } from '../../notice';
import { listed } from '../../wording';
import { missingTest, type MissingTest } from '../missing';
import type { Findings, ReadOptions } from '../options';
import { CellStore, checkSize, type RawColumn } from '../raw-table';
import { extent, filled, rowFitter, usualLength, type Grid, type GridRow } from './grid';
import { distinctNames } from './header';
import type { Located } from './layout';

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

export function readTransposed(
  grid: Grid,
  { layout: { header }, top: [head, ...body] }: Located,
  options: ReadOptions,
  findings: Findings,
) {
  // R leaves the corner cell out.
  const lacksCorner = usualLength(body) === head.cells.length + 1 && body.some(({ cells }) => cells.at(-1));
  const top = lacksCorner ? ['', ...head.cells] : head.cells;
  const width = Math.max(
    extent(top),
    Math.min(top.length, Math.max(0, ...body.map(({ cells }) => extent(cells)))),
  );
  const notes = header ? countAnnotationColumns(body, missingTest(options)) : 0;
  const start = header ? 1 + notes : 0;
  if (notes > 0)
    findings.warnings.push(notice(`Left out, as they are not samples: ${listed(top.slice(1, start))}.`));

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
  const columns = distinctNames(titles, findings).map((column, j): RawColumn => ({
    ...column,
    role: j === 0 && namesSamples ? 'id' : describesSamples[j] ? 'metadata' : undefined,
    cells: () => store.column(j),
  }));
  return { rows: samples.length, columns, place: (row: number) => `column ${row + 1 + start}` };
}
