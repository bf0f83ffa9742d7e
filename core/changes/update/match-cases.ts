// Recognises the cases of a file that the dataset already has.
import { cellValue, type Column } from '../../data/dataset';
import { idKey } from '../../data/identity';
import type { Cell } from '../../formats/csv';
import { groupBy } from '../../group-by';
import { range } from '../../numbers';
import { sameCell, textKey, type PairedColumn } from './paired-columns';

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

  constructor(
    private readonly storedRows: number,
    fileRows: number,
  ) {
    this.rows = new Int32Array(fileRows).fill(NEW_CASE);
  }

  get open(): number[] {
    return range(this.rows.length).filter((fileRow) => this.rows[fileRow] === NEW_CASE);
  }

  by(
    storedKey: (row: number) => Key,
    fileKey: (fileRow: number) => Key,
    fits: (row: number, fileRow: number) => boolean = () => true,
  ): void {
    const { open } = this;
    if (open.length === 0) return;
    const free = range(this.storedRows).filter((row) => !this.claimed.has(row));
    const waiting = groupBy(free.reverse(), storedKey);
    waiting.delete(null);
    for (const fileRow of open) {
      const candidates = waiting.get(fileKey(fileRow)) ?? [];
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
  const idsOf = (rows: number, cellOf: (row: number) => Cell) =>
    range(rows).map((row) => cellOf(row)?.toString() ?? null);
  const offeredIds = idsOf(fileRows, (row) => id?.offered(row) ?? null);
  const offered = once(() => fingerprints(fileRows, others, (column) => column.offered));
  // A file that still has a typo must find the case in which it was corrected.
  const views = [new Map<number, Column>(), ...(uncorrected.size > 0 ? [uncorrected] : [])].map((view) => {
    const cellsOf = ({ position, stored }: PairedColumn) => {
      const column = view.get(position) ?? stored;
      return (row: number) => cellValue(column, row);
    };
    return {
      ids: idsOf(storedRows, id ? cellsOf(id) : () => null),
      prints: once(() => fingerprints(storedRows, others, cellsOf)),
    };
  });
  const pairing = new Pairing(storedRows, fileRows);
  const notes: string[] = [];

  function pairIdentical(
    prints: () => string[],
    storedKey: (row: number) => Key,
    fileKey: (fileRow: number) => Key,
  ): void {
    for (const withLabel of [true, false]) {
      const key = (own: Key, print: () => string, label: string) =>
        own === null ? null : `${print()} ${withLabel ? label : ''} ${own}`;
      pairing.by(
        (row) => key(storedKey(row), () => prints()[row], storedLabel(row)),
        (row) => key(fileKey(row), () => offered()[row], offeredLabel(row)),
      );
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
    for (const { ids, prints } of views)
      pairIdentical(
        prints,
        (row) => ids[row],
        (row) => offeredIds[row],
      );
    for (const { ids } of views)
      pairing.by(
        (row) => ids[row],
        (row) => offeredIds[row],
        mostlyAgree,
      );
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
    for (const { ids } of views)
      pairing.by(
        (row) => ids[row],
        (row) => offeredIds[row],
      );
    const open = pairing.open.length;
    const loosely = (ids: readonly Key[]) => {
      const keys = ids.map((one) => (one === null ? null : idKey(one)));
      const unclear = new Set(repeats(keys).map(([key]) => key));
      return (row: number) => (unclear.has(keys[row]) ? null : keys[row]);
    };
    pairing.by(loosely(views[0].ids), loosely(offeredIds));
    if (pairing.open.length < open)
      notes.push('Ids that differ only in capitals, spaces or zeros were taken for the same.');
  }

  if (others.length > 0) {
    const lacking = (ids: readonly Key[]) => (row: number) => (ids[row] === null ? '' : null);
    for (const { ids, prints } of views) {
      if (offeredIds.includes(null)) pairIdentical(prints, () => '', lacking(offeredIds));
      if (id && ids.includes(null)) pairIdentical(prints, lacking(ids), () => '');
    }
  }
  return { by: id ? 'id' : 'values', rows: pairing.rows, notes };
}
