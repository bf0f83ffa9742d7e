// Recognises the cases of a file that the dataset already has.
import { currentRows, isCurrent } from '../../data/current-cases';
import { cellValue, namesCases, type Column, type Dataset } from '../../data/dataset';
import { dateSpeller, dayComesFirst, dayOf, dependsOnOrder } from '../../data/days';
import { rowOfPseudonym } from '../../data/disclosure';
import { lengthOf, levelSpeller } from '../../data/edit-column';
import { caseKey, idFinder, idKey } from '../../data/identity';
import { numberIn } from '../../data/number-text';
import { recipeOf } from '../../data/recipe';
import { scaled } from '../../data/units';
import { InputError } from '../../errors';
import { findFollowUp } from '../../evidence/follow-up';
import type { Cell } from '../../formats/csv';
import { groupBy } from '../../group-by';
import { range } from '../../numbers';
import type { UpdateChoices, Verdict } from './choices';

// A column of the file beside the dataset's own, with its cells in the dataset's terms.

export interface PairedColumn {
  /** In the dataset. */
  readonly position: number;
  readonly stored: Column;
  /** As the file has it. */
  readonly source: Column;
  offered(fileRow: number): Cell;
}

/** Joins the patients whom a duplicate image has put in one group. */
export const GROUP_JOINER = ' + ';

/** Each side's order of day and month: by its own dates, by what the user said, or else as the other side writes them. */
export function dateOrders(stored: Column, offered: Column, said?: boolean) {
  const dates = [stored, offered].map((column) => (column.type === 'date' ? column.levels : []));
  const shown = dates.map(dayComesFirst);
  const isOpen = dates.map((own) => own.some(dependsOnOrder));
  const [ours, theirs] = shown.map(
    (own, side) => own ?? said ?? (isOpen[side] ? shown[1 - side] : undefined),
  );
  // Two sides that are equally unclear are written alike, and so compare rightly in either order.
  const unclear = [ours, theirs].findIndex(
    (order, side) => order === undefined && isOpen[side] && !isOpen[1 - side] && dates[1 - side].length > 0,
  );
  return { ours, theirs, unclear: dates[unclear]?.find(dependsOnOrder) };
}

export function pairColumn(
  stored: Column,
  position: number,
  offered: Column,
  dayFirst?: boolean,
): PairedColumn {
  const { ours, theirs } = dateOrders(stored, offered, dayFirst);
  const spell = stored.type === 'date' ? dateSpeller(stored, ours, theirs) : levelSpeller(stored);
  function inStoredTerms(cell: Cell): Cell {
    if (cell === null) return null;
    if (stored.type !== 'numeric') return spell(String(cell));
    const value = typeof cell === 'number' ? cell : numberIn(cell);
    if (!Number.isNaN(value)) return value;
    if (stored.role !== 'feature') return cell;
    throw new InputError(`Column "${stored.name}" holds numbers in the dataset, but "${cell}" in the file.`);
  }
  if (offered.type === 'numeric')
    return { position, stored, source: offered, offered: (row) => inStoredTerms(cellValue(offered, row)) };
  const levels = offered.levels.map(inStoredTerms);
  return { position, stored, source: offered, offered: (row) => levels[offered.codes[row]] ?? null };
}

/** Whether a stored cell and one in the dataset's terms mean the same. A spreadsheet keeps 15 digits of a number. */
export function sameCell({ role }: Column, stored: Cell, offered: Cell): boolean {
  if (stored === offered) return true;
  if (typeof stored === 'number' && typeof offered === 'number')
    return scaled(stored, 1) === scaled(offered, 1);
  if (typeof stored !== 'string' || typeof offered !== 'string' || !namesCases(role)) return false;
  const members = stored.split(GROUP_JOINER).map(idKey);
  return offered.split(GROUP_JOINER).every((member) => members.includes(idKey(member)));
}

const agrees = ({ stored, offered }: PairedColumn, row: number, fileRow: number) =>
  sameCell(stored, cellValue(stored, row), offered(fileRow));

/** Our exports put codes that count the rows in place of ids. Where those rows bear them out, the ids are put back. */
export function withoutPseudonyms(columns: readonly PairedColumn[], fileRows: number): PairedColumn[] {
  const values = columns.filter(({ stored }) => !namesCases(stored.role));
  return columns.map((column) => {
    const { stored, offered } = column;
    const rows = namesCases(stored.role) ? range(fileRows).map((row) => rowOfPseudonym(offered(row))) : [];
    if (!rows.some((row) => row >= 0) || values.length === 0) return column;
    const find = idFinder(cellTexts(stored, lengthOf(stored)).map(String));
    const borneOut = (among: number[]) =>
      new Set(among.filter((row, fileRow) => values.every((one) => agrees(one, row, fileRow)))).size;
    const asIds = borneOut(rows.map((_, fileRow) => find(String(offered(fileRow)))?.[0] ?? -1));
    if (borneOut(rows) <= Math.max(asIds, new Set(rows).size / 2)) return column;
    return { ...column, offered: (fileRow) => cellValue(stored, rows[fileRow]) ?? offered(fileRow) };
  });
}

/** Each cell as text, or null. Without a column, all are null. */
export const cellTexts = (column: Column | undefined, rows: number) =>
  range(rows).map((row) => (column && cellValue(column, row))?.toString() ?? null);

/** In `Matching.rows`: the dataset does not have this case. */
export const NEW_CASE = -1;
/** In `Matching.rows`: the file has this case more than once, and this row is not used. */
export const REPEATED = -2;
/** In `Matching.rows`: nobody has said yet whether this row is a new case or a correction, and it is not used. */
export const UNDECIDED = -3;

/** A row of the file that could be a correction of the dataset's `row`, or another case of that patient. */
export interface Doubt {
  readonly fileRow: number;
  readonly row: number;
  readonly verdict?: Verdict;
  readonly differences: { column: string; from: Cell; to: Cell }[];
}

export interface Matching {
  readonly by: 'id' | 'values' | 'images';
  /** For each row of the file, the dataset's row, NEW_CASE, REPEATED or UNDECIDED. */
  readonly rows: Int32Array;
  readonly notes: string[];
  readonly key?: readonly PairedColumn[];
  readonly doubts?: readonly Doubt[];
}

export interface Sides {
  readonly dataset: Dataset;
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
  readonly claimed = new Set<number>();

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
      if (typeof cell === 'string') for (const letter of cell) mix(row, letter.charCodeAt(0));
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

/** So many of a patient's cases are compared with a row that has no match. */
const MOST_COMPARED = 50;
const MOST_DIFFERENCES = 8;

function keyOf({ dataset, fileRows, columns }: Sides, chosen: readonly string[] = []) {
  const named = (names: readonly string[]) =>
    names.flatMap((name) => columns.find(({ stored }) => stored.name === name) ?? []);
  if (chosen.length > 0 && named(chosen).length === chosen.length)
    return { key: named(chosen), isChosen: true };
  const [ours, theirs] = [currentRows(dataset), range(fileRows)];
  const candidates = columns.map(({ stored, source }) => [
    { column: stored, rows: ours },
    { column: source, rows: theirs },
  ]);
  return { key: named(caseKey(candidates)), isChosen: false };
}

/** A row is taken for a known case only by its key, or if it is identical. One that is merely like a case is a doubt. */
export function matchCases(sides: Sides, choices: UpdateChoices): Matching {
  const { dataset, fileRows, columns, uncorrected, storedLabel, offeredLabel } = sides;
  const { key, isChosen } = keyOf(sides, choices.key ?? recipeOf(dataset.origin).caseKey);
  const others = columns.filter((column) => !key.includes(column));
  const keysOf = (
    rows: number,
    cellsOf: (column: PairedColumn) => (row: number) => Cell,
    spell: (id: string) => string = String,
    parts = key,
  ) => {
    const readers = parts.map(cellsOf);
    return range(rows).map((row): Key => {
      const [first = null, ...rest] = readers.map((read) => read(row));
      return first === null ? null : [spell(String(first)), ...rest].join(' · ');
    });
  };
  const inFile = (column: PairedColumn) => column.offered;
  const offeredKeys = keysOf(fileRows, inFile);
  const offered = once(() => fingerprints(fileRows, others, inFile));
  // A file that still has a typo must find the case in which it was corrected.
  const views = [new Map<number, Column>(), ...(uncorrected.size > 0 ? [uncorrected] : [])].map((view) => {
    const cellsOf = ({ position, stored }: PairedColumn) => {
      const column = view.get(position) ?? stored;
      return (row: number) => cellValue(column, row);
    };
    return {
      cellsOf,
      keys: keysOf(dataset.rows, cellsOf),
      prints: once(() => fingerprints(dataset.rows, others, cellsOf)),
    };
  });
  const [now] = views;
  const pairing = new Pairing(fileRows);
  const notes: string[] = [];

  function pairIdentical(prints: () => string[], storedKeys: Key[], fileKeys: Key[], anyLabel = true): void {
    for (const withLabel of anyLabel ? [true, false] : [true]) {
      // Fingerprints are slow to make.
      if (pairing.open.length === 0) return;
      const longer = (keys: Key[], printsOf: () => string[], labelOf: (row: number) => string) =>
        keys.map((key, row) =>
          key === null ? null : `${printsOf()[row]} ${withLabel ? labelOf(row) : ''} ${key}`,
        );
      pairing.by(longer(storedKeys, prints, storedLabel), longer(fileKeys, offered, offeredLabel));
    }
  }

  const [current, isHere] = [currentRows(dataset), isCurrent(dataset)];
  const owners = keysOf(dataset.rows, now.cellsOf, idKey, key.slice(0, 1));
  const casesOf = groupBy(
    current.filter((row) => owners[row] !== null),
    (row) => owners[row],
  );
  const several = [...casesOf.values()].filter(({ length }) => length > 1);
  /** How many columns change between one patient's cases. The others say nothing of which case a row is. */
  const telling = others.filter(
    ({ stored }) =>
      several.length === 0 ||
      several.some((rows) => rows.some((row) => cellValue(stored, row) !== cellValue(stored, rows[0]))),
  ).length;
  const date = key.find(({ stored }) => stored.type === 'date');
  const keyRepeats = repeats(current.map((row) => now.keys[row])).length > 0;
  const shared = new Set(repeats(now.keys).map(([name]) => name));

  if (shared.size > 0)
    for (const { keys, prints } of views)
      pairIdentical(prints, keys, offeredKeys, !keyRepeats || telling > 0);
  for (const [name, rows] of keyRepeats ? [] : repeats(offeredKeys).filter(([name]) => !shared.has(name))) {
    const agree = new Set(rows.map((row) => `${offered()[row]} ${offeredLabel(row)}`)).size === 1;
    for (const row of agree ? rows.slice(1) : rows) pairing.rows[row] = REPEATED;
    notes.push(
      agree
        ? `${name} is in the file ${rows.length} times, and is taken once.`
        : `${name} is in the file ${rows.length} times with different values, so none of them is taken. Keep one, or add a column that tells them apart to those that cases are recognised by.`,
    );
  }
  const alone = (keys: Key[]) => {
    const unclear = new Set(repeats(keys).map(([name]) => name));
    return keys.map((name) => (unclear.has(name) ? null : name));
  };
  if (!keyRepeats)
    for (const { keys } of views)
      pairing.by(
        keys.map((name, row) => (isHere(row) ? name : null)),
        offeredKeys,
      );
  for (const { keys } of views)
    pairing.by(keyRepeats ? alone(keys) : keys, keyRepeats ? alone(offeredKeys) : offeredKeys);
  const open = pairing.open.length;
  pairing.by(alone(keysOf(dataset.rows, now.cellsOf, idKey)), alone(keysOf(fileRows, inFile, idKey)));
  if (pairing.open.length < open)
    notes.push('Ids that differ only in capitals, spaces or zeros were taken for the same.');

  if (others.length > 0) {
    const lacking = (keys: Key[]) => keys.map((one) => (one === null ? '' : null));
    const all = (keys: Key[]) => keys.map(() => '');
    for (const { keys, prints } of views) {
      if (offeredKeys.includes(null)) pairIdentical(prints, all(keys), lacking(offeredKeys));
      if (key.length > 0 && keys.includes(null)) pairIdentical(prints, lacking(keys), all(offeredKeys));
    }
  }
  if (key.length === 0) return { by: 'values', rows: pairing.rows, notes };

  /** Neither a gap nor the old value of a corrected cell is evidence of another case. */
  const differing = (row: number, fileRow: number) =>
    others.filter(
      (column) =>
        column.offered(fileRow) !== null &&
        views.every(({ cellsOf }) => {
          const cell = cellsOf(column)(row);
          return cell !== null && !sameCell(column.stored, cell, column.offered(fileRow));
        }),
    );
  const idNamesCase =
    !keyRepeats && (dataset.origin.extractor || others.some(({ stored }) => stored.role === 'group'));
  const followUp = once(() => findFollowUp(dataset));
  /** Follow-up ends elsewhere, from the same start and with the same predictors. */
  function isLongerFollowUp(changed: readonly Column[]): boolean {
    const { time, eventTime, since } = followUp() ?? {};
    const isEnd = ({ name }: Column) => name === time || name === eventTime;
    return (
      changed.some(isEnd) &&
      changed.every((one) => isEnd(one) || (one.role !== 'feature' && one.name !== since))
    );
  }
  /** A key that was guessed, and has no date, may name no more than the patient, however much of the row agrees. */
  function mayBeAnother(row: number, fileRow: number): boolean {
    if (date ? date.offered(fileRow) !== null : isChosen) return false;
    const changed = differing(row, fileRow).map(({ stored }) => stored);
    return (
      changed.some(({ type }) => type === 'date' || (isHere(row) && !idNamesCase)) &&
      !isLongerFollowUp(changed)
    );
  }
  const dayFirst = date?.stored.type === 'date' ? dayComesFirst(date.stored.levels) : undefined;
  /** Without the time, which one export has and the next may lack. */
  const dayIn = (cell: Cell) => dayOf(String(cell), dayFirst)?.slice(0, 10);
  const fileOwners = keysOf(fileRows, inFile, idKey, key.slice(0, 1));
  /** The likest of the patient's cases that the file does not otherwise have, unless the row is plainly another. */
  function mayCorrect(fileRow: number): number | undefined {
    const [nearest] = (casesOf.get(fileOwners[fileRow]) ?? [])
      .filter((row) => !pairing.claimed.has(row))
      .slice(0, MOST_COMPARED)
      .map((row) => ({
        row,
        hasKey:
          now.keys[row] === offeredKeys[fileRow] ||
          (date !== undefined && dayIn(cellValue(date.stored, row)) === (dayIn(date.offered(fileRow)) ?? '')),
        count: differing(row, fileRow).length,
      }))
      .filter(({ hasKey, count }) => hasKey || key.length === 1 || count < Math.max(1, telling / 2))
      .sort((a, b) => Number(b.hasKey) - Number(a.hasKey) || a.count - b.count);
    if (!nearest) return undefined;
    pairing.claimed.add(nearest.row);
    return nearest.row;
  }

  const verdicts = new Map(choices.verdicts);
  const doubts = range(fileRows).flatMap((fileRow): Doubt | [] => {
    const found = pairing.rows[fileRow];
    const row =
      found === NEW_CASE
        ? mayCorrect(fileRow)
        : found >= 0 && mayBeAnother(found, fileRow)
          ? found
          : undefined;
    if (row === undefined) return [];
    const verdict = verdicts.get(fileRow) ?? choices.otherVerdicts;
    pairing.rows[fileRow] = verdict === undefined ? UNDECIDED : verdict === 'new' ? NEW_CASE : row;
    const differences = [...key, ...others]
      .filter((column) => !agrees(column, row, fileRow))
      .slice(0, MOST_DIFFERENCES)
      .map(({ stored, offered }) => ({
        column: stored.name,
        from: cellValue(stored, row),
        to: offered(fileRow),
      }));
    const [from, to] = [storedLabel(row), offeredLabel(fileRow)];
    if (to !== '' && to !== from) differences.push({ column: 'Label', from: from || null, to });
    return { fileRow, row, verdict, differences };
  });
  return { by: 'id', rows: pairing.rows, notes, key, doubts };
}
