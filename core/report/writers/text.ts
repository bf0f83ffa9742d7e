// Blocks as plain text, for a terminal. Cautions go to standard error, so they are left out here.
import type { Cell } from '../../formats/csv';
import type { Chart } from '../charts/chart';
import { chartRows } from '../charts/chart-rows';
import {
  plainText,
  printed,
  sentencesOf,
  shortened,
  spansOf,
  type Blocks,
  type PrintedBlock,
  type Text,
} from '../document';
import { formatMeasure } from '../sections/cells';

const MOST_ROWS = 40;

export function textTable(rows: readonly (readonly Cell[])[]): string {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, j) => (widths[j] = Math.max(widths[j] ?? 0, `${cell ?? ''}`.length)));
  const line = (row: readonly Cell[]) => row.map((cell, j) => `${cell ?? ''}`.padEnd(widths[j])).join('  ');
  return rows.map((row) => line(row).trimEnd()).join('\n');
}

/** Of a cell's second line, only an interval has room in a terminal. */
const cellText = (cell: Text) =>
  plainText(spansOf(cell).filter(({ style, text }) => style !== 'detail' || text.length < 30));

function chartText(chart: Chart): string {
  if (chart.kind === 'matrix')
    return textTable([
      [`${chart.y.title} \\ ${chart.x.title}`, ...chart.x.labels],
      ...chart.captions.map((row, at) => [chart.y.labels[at], ...row]),
    ]);
  return textTable(
    chartRows(chart).map((row) => row.map((cell) => (typeof cell === 'number' ? formatMeasure(cell) : cell))),
  );
}

function blockText(block: PrintedBlock): string[] {
  switch (block.kind) {
    case 'heading':
      return [block.text.toUpperCase()];
    case 'paragraph':
      return [plainText(block.text)];
    case 'list':
      return [block.items.map(plainText).join('\n')];
    case 'table': {
      const { caption, header, rows, note } = shortened(block, MOST_ROWS);
      return [
        sentencesOf([caption, textTable([header, ...rows].map((row) => row.map(cellText))), note]).join('\n'),
      ];
    }
    case 'figure':
      return block.tabulated ? [`${block.chart.title}\n${chartText(block.chart)}`] : [];
    case 'cautions':
      return [];
  }
}

export const toText = (blocks: Blocks) =>
  printed(blocks)
    .filter(({ kind }, at, all) => kind !== 'heading' || at < all.length - 1)
    .flatMap(blockText);
