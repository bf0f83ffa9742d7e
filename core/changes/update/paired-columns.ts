// A column of the file beside the dataset's own, with its cells in the dataset's terms.
import { cellValue, type Column } from '../../data/dataset';
import { levelSpeller } from '../../data/edit-column';
import { idKey, sameId } from '../../data/identity';
import { parseNumber } from '../../data/number-text';
import { InputError } from '../../errors';
import type { Cell } from '../../formats/csv';

export interface PairedColumn {
  /** In the dataset. */
  readonly position: number;
  readonly stored: Column;
  offered(fileRow: number): Cell;
}

/** Joins the patients whom a duplicate image has put in one group. */
export const GROUP_JOINER = ' + ';

export function pairColumn(stored: Column, position: number, offered: Column): PairedColumn {
  const spell = levelSpeller(stored);
  function inStoredTerms(cell: Cell): Cell {
    if (cell === null) return null;
    if (stored.type !== 'numeric') return spell(String(cell));
    if (typeof cell === 'number') return cell;
    const value = parseNumber(cell, /,\d{3}$/.test(cell) || !cell.includes(',') ? '.' : ',');
    if (!Number.isNaN(value)) return value;
    if (stored.role !== 'feature') return cell;
    throw new InputError(`Column "${stored.name}" holds numbers in the dataset, but "${cell}" in the file.`);
  }
  if (offered.type === 'numeric')
    return { position, stored, offered: (row) => inStoredTerms(cellValue(offered, row)) };
  const levels = offered.levels.map(inStoredTerms);
  return { position, stored, offered: (row) => levels[offered.codes[row]] ?? null };
}

/** A workbook gives 2024-01-31 where its CSV has 31.01.2024 or 1/31/2024. */
function dateParts(text: string) {
  const [, first, second, third] = /^(\d{1,4})[-/.](\d\d?)[-/.](\d{1,4})$/.exec(text) ?? [];
  if (first?.length === 4) return { year: first, pair: [Number(second), Number(third)], isIso: true };
  return third?.length === 4
    ? { year: third, pair: [Number(first), Number(second)], isIso: false }
    : undefined;
}

/** Equal for texts that `sameCell` may take for the same. */
export function textKey({ type, role }: Column, text: string): string {
  const date = type === 'date' && dateParts(text);
  if (date) return [date.year, ...date.pair.toSorted()].join();
  return role === 'id' ? text : text.replace(/(?<=\d),(?=\d)/, '.');
}

/** Whether two cells differ in no more than the way that their files write them. */
export function sameCell(column: Column, stored: Cell, offered: Cell): boolean {
  if (stored === offered) return true;
  if (typeof stored !== 'string' || typeof offered !== 'string') return false;
  if (column.role === 'group') {
    const members = stored.split(GROUP_JOINER).map(idKey);
    return offered.split(GROUP_JOINER).every((member) => members.includes(idKey(member)));
  }
  if (column.role === 'id') return sameId(stored, offered);
  if (textKey(column, stored) !== textKey(column, offered)) return false;
  const [ours, theirs] = [stored, offered].map((text) =>
    column.type === 'date' ? dateParts(text) : undefined,
  );
  return ours?.isIso !== theirs?.isIso || String(ours?.pair) === String(theirs?.pair);
}
