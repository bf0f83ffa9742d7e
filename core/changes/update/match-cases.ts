// Recognises the cases of a file that the dataset already has.
import { cellValue, type Column } from '../../data/dataset';
import { levelSpeller } from '../../data/edit-column';
import { idKey, sameId } from '../../data/identity';
import { parseNumber } from '../../data/number-text';
import { InputError } from '../../errors';
import type { Cell } from '../../formats/csv';
import { groupBy } from '../../group-by';
import { range } from '../../numbers';

// A column of the file beside the dataset's own, with its cells in the dataset's terms.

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
function textKey({ type, role }: Column, text: string): string {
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

/** Each cell as text, or null. Without a column, all are null. */
export const cellTexts = (column: Column | undefined, rows: number) =>
  range(rows).map((row) => (column && cellValue(column, row))?.toString() ?? null);

/** In `Matching.rows`: the dataset does not have this case. */
export const NEW_CASE = -1;
/** In `Matching.rows`: the file has this case more than once, and this row is not used. */
export const REPEATED = -2;

export interface Matching {
  readonly by: 'id' | 'values' | 'images';
  /** For each row of the file, the dataset's row, NEW_CASE or REPEATED. */
  readonly rows: Int32Array;
  readonly notes: string[];
}

export interface Sides {
  readonly storedRows: number;
  readonly fileRows: number;
  readonly columns: readonly PairedColumn[];
  /** By position, the columns that were corrected by hand, as their files had them. */
  readonly uncorrected: ReadonlyMap<number, Column>;
  /** Equal where the labels are. */
  storedLabel(row: number): string;
  offeredLabel(fileRow: number): string;
}

type Key = string | null;

/** Pairs rows off, each at most once, by one key after another. */
export class Pairing {
  readonly rows: Int32Array;
  private readonly claimed = new Set<number>();

  constructor(fileRows: number) {
    this.rows = new Int32Array(fileRows).fill(NEW_CASE);
  }

  get open(): number[] {
    return range(this.rows.length).filter((fileRow) => this.rows[fileRow] === NEW_CASE);
  }

  by(storedKeys: Key[], fileKeys: Key[], fits: (row: number, fileRow: number) => boolean = () => true): void {
    const free = range(storedKeys.length).filter((row) => !this.claimed.has(row));
    const waiting = groupBy(free.reverse(), (row) => storedKeys[row]);
    waiting.delete(null);
    for (const fileRow of this.open) {
      const candidates = waiting.get(fileKeys[fileRow]) ?? [];
      const at = candidates.findLastIndex((row) => fits(row, fileRow));
      if (at < 0) continue;
      [this.rows[fileRow]] = candidates.splice(at, 1);
      this.claimed.add(this.rows[fileRow]);
    }
  }
}

/** 64 bits for each row, from all its cells. Rows that are paired by them are still compared cell by cell. */
function fingerprints(
  rows: number,
  columns: readonly PairedColumn[],
  cellsOf: (column: PairedColumn) => (row: number) => Cell,
): string[] {
  const low = new Int32Array(rows);
  const high = new Int32Array(rows);
  const number = new Float64Array(1);
  const words = new Int32Array(number.buffer);
  function mix(row: number, word: number): void {
    const first = Math.imul(low[row] ^ word, 0x9e3779b1);
    const second = Math.imul(high[row] + word + 1, 0x85ebca6b);
    low[row] = first ^ (first >>> 15);
    high[row] = second ^ (second >>> 13);
  }
  for (const column of columns) {
    const cellOf = cellsOf(column);
    for (let row = 0; row < rows; row++) {
      const cell = cellOf(row);
      if (typeof cell === 'string')
        for (const letter of textKey(column.stored, cell)) mix(row, letter.charCodeAt(0));
      // Adding 0 turns −0 into 0.
      number[0] = typeof cell === 'number' ? cell + 0 : Infinity;
      mix(row, words[0]);
      mix(row, words[1]);
    }
  }
  return range(rows).map((row) => `${low[row]} ${high[row]}`);
}

function once<Value>(make: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= make());
}

const repeats = (keys: readonly Key[]) =>
  [...groupBy(range(keys.length), (row) => keys[row])].filter(
    ([key, rows]) => key !== null && rows.length > 1,
  );

export function matchCases(sides: Sides): Matching {
  const { storedRows, fileRows, columns, uncorrected, storedLabel, offeredLabel } = sides;
  const id = columns.find(({ stored }) => stored.role === 'id');
  const others = columns.filter((column) => column !== id);
  const offeredIds = range(fileRows).map((row) => id?.offered(row)?.toString() ?? null);
  const offered = once(() => fingerprints(fileRows, others, (column) => column.offered));
  // A file that still has a typo must find the case in which it was corrected.
  const views = [new Map<number, Column>(), ...(uncorrected.size > 0 ? [uncorrected] : [])].map((view) => {
    const cellsOf = ({ position, stored }: PairedColumn) => {
      const column = view.get(position) ?? stored;
      return (row: number) => cellValue(column, row);
    };
    return {
      ids: cellTexts(id && (view.get(id.position) ?? id.stored), storedRows),
      prints: once(() => fingerprints(storedRows, others, cellsOf)),
    };
  });
  const pairing = new Pairing(fileRows);
  const notes: string[] = [];

  function pairIdentical(prints: () => string[], storedKeys: Key[], fileKeys: Key[]): void {
    for (const withLabel of [true, false]) {
      // Fingerprints are slow to make.
      if (pairing.open.length === 0) return;
      const longer = (keys: Key[], printsOf: () => string[], labelOf: (row: number) => string) =>
        keys.map((key, row) =>
          key === null ? null : `${printsOf()[row]} ${withLabel ? labelOf(row) : ''} ${key}`,
        );
      pairing.by(longer(storedKeys, prints, storedLabel), longer(fileKeys, offered, offeredLabel));
    }
  }

  const mostlyAgree = (row: number, fileRow: number) =>
    2 *
      others.filter(({ stored, offered }) => sameCell(stored, cellValue(stored, row), offered(fileRow)))
        .length >
    others.length;

  const repeatedHere = repeats(views[0].ids);
  if (id && repeatedHere.length > 0) {
    notes.push(
      `Ids repeat in the dataset (such as ${repeatedHere[0][0]}), so a row is taken for a known case only if most of its values agree too.`,
    );
    for (const { ids, prints } of views) pairIdentical(prints, ids, offeredIds);
    for (const { ids } of views) pairing.by(ids, offeredIds, mostlyAgree);
  } else if (id) {
    for (const [name, rows] of repeats(offeredIds)) {
      const agree = new Set(rows.map((row) => `${offered()[row]} ${offeredLabel(row)}`)).size === 1;
      for (const row of agree ? rows.slice(1) : rows) pairing.rows[row] = REPEATED;
      notes.push(
        agree
          ? `${name} is in the file ${rows.length} times, and is taken once.`
          : `${name} is in the file ${rows.length} times with different values, so none of them is taken. Keep one, and choose the file again.`,
      );
    }
    for (const { ids } of views) pairing.by(ids, offeredIds);
    const open = pairing.open.length;
    const loosely = (ids: readonly Key[]) => {
      const keys = ids.map((one) => (one === null ? null : idKey(one)));
      const unclear = new Set(repeats(keys).map(([key]) => key));
      return keys.map((key) => (unclear.has(key) ? null : key));
    };
    pairing.by(loosely(views[0].ids), loosely(offeredIds));
    if (pairing.open.length < open)
      notes.push('Ids that differ only in capitals, spaces or zeros were taken for the same.');
  }

  if (others.length > 0) {
    const lacking = (ids: Key[]) => ids.map((one) => (one === null ? '' : null));
    const all = (ids: Key[]) => ids.map(() => '');
    for (const { ids, prints } of views) {
      if (offeredIds.includes(null)) pairIdentical(prints, all(ids), lacking(offeredIds));
      if (id && ids.includes(null)) pairIdentical(prints, lacking(ids), all(offeredIds));
    }
  }
  return { by: id ? 'id' : 'values', rows: pairing.rows, notes };
}
