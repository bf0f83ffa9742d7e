// Finds a header under a legend: a key to the codes, or any other block of notes.
import { isRoleName } from '../../data/column-names';
import type { MissingTest } from '../missing';
import { areUnits, compareFirst } from './first-row';
import { filled, LAYOUT_ROWS, sheetRow, type GridRow } from './grid';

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
