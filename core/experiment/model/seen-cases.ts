// How a model recognises its training cases and patients again, without holding their ids.
import { hmac } from '@noble/hashes/hmac.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import {
  cellValue,
  columnWithRole,
  featureColumns,
  namesCases,
  type Column,
  type Dataset,
} from '../../data/dataset';
import { idKey } from '../../data/identity';
import { categoryKey } from '../../data/spelling';
import { missingCount } from '../../data/summary';
import { groupBy } from '../../group-by';
import { range, sum } from '../../numbers';

const MARK_BYTES = 5;
const MOST_MARKED_COLUMNS = 30;
/** A table that was saved again may have lost digits beyond these. */
const DIGITS = 7;

/** Salted hashes, cut short, sorted and joined. */
const marks = z.string();

export const seenCases = z.object({
  /** Of each case's id together with its values in the model's features. Another clinic may use the same ids. */
  identified: marks,
  /** Of the values alone. `chance` is how often two different cases coincide in those columns. */
  byValues: z.array(z.object({ columns: z.array(z.string()), marks, chance: z.number() })),
  /** Of the ids alone, from the id column and the group column. */
  patients: marks,
});
export type SeenCases = z.infer<typeof seenCases>;

interface Marking {
  readonly salt: string;
  readonly features: readonly { name: string }[];
}

function cellKey(column: Column, row: number): string | null {
  const cell = cellValue(column, row);
  if (cell === null) return null;
  return typeof cell === 'number' ? String(Number(cell.toPrecision(DIGITS))) : categoryKey(cell);
}

type CellKeys = Map<Column, string[]>;

/** `known` keeps the cells' keys, as JSON, for other markers of the same columns. */
function marker(
  salt: string,
  columns: readonly Column[],
  key?: Column,
  keyOf: (id: string) => string = idKey,
  known: CellKeys = new Map(),
): (row: number) => string | null {
  const cells = columns.map((column) => known.get(column) ?? []);
  columns.forEach((column, at) => known.set(column, cells[at]));
  return (row) => {
    const name = key ? cellValue(key, row) : '';
    if (name === null) return null;
    const values = columns.map((column, at) => (cells[at][row] ??= JSON.stringify(cellKey(column, row))));
    const text = `[${JSON.stringify(salt)},${JSON.stringify(keyOf(String(name)))},[${values.join()}]]`;
    return bytesToHex(sha256(utf8ToBytes(text)).subarray(0, MARK_BYTES));
  };
}

const joined = (all: readonly (string | null)[]) => [...new Set(all)].sort().join('');
const parted = (known: string): string[] => known.match(new RegExp(`.{${2 * MARK_BYTES}}`, 'g')) ?? [];
const firstNames = (columns: readonly { name: string }[]) =>
  columns.slice(0, MOST_MARKED_COLUMNS).map(({ name }) => name);

/** Null if the table lacks one. */
function columnsNamed({ columns }: Dataset, names: readonly string[]): Column[] | null {
  const found = names.flatMap((name) => columns.find((column) => column.name === name) ?? []);
  return found.length === names.length ? found : null;
}

const FEWEST_TO_DIVIDE = 6;
/** In a longer table the marks would outweigh the model. */
const ROWS_IN_FINE_PARTS = 5000;
/** Marks that more of the training cases share than this do not tell who is who. */
const MOST_CHANCE = 0.2;

/** The columns less each few of them, so that a case is still known when one is missing or in other units. */
function partsOf(names: readonly string[], rows: number): string[][] {
  const count = Math.min(names.length, rows > ROWS_IN_FINE_PARTS ? 2 : 5);
  const pairs = range(count).flatMap((first) =>
    range(count > 3 ? first + 1 : 1).map((step) => [first, first - step]),
  );
  return pairs
    .map((gone) => names.filter((_, j) => !gone.includes(j % count)))
    .filter(({ length }) => length > 1);
}

const namingColumns = (dataset: Dataset) => dataset.columns.filter(({ role }) => namesCases(role));

/** `groups` is equal within a patient and among copies of a row, whose likeness is no chance. */
export function markSeen(
  dataset: Dataset,
  rows: readonly number[],
  groups: Int32Array,
  { salt, features }: Marking,
): SeenCases {
  const used = firstNames(features);
  const all = firstNames(featureColumns(dataset));
  const known: CellKeys = new Map();
  const marksOf = (names: readonly string[], key?: Column) =>
    rows.map(marker(salt, columnsNamed(dataset, names) ?? [], key, idKey, known));
  const keyed = (names: readonly string[], key?: Column) => (key ? joined(marksOf(names, key)) : '');
  const marking = (columns: string[], unseen: number) => {
    const own = marksOf(columns);
    const alike = [...groupBy(range(rows.length), (i) => own[i]).values()];
    const coinciding = alike.filter((set) => set.some((i) => groups[rows[i]] !== groups[rows[set[0]]]));
    return {
      columns,
      marks: joined(own),
      chance: (sum(coinciding.map(({ length }) => length)) + unseen) / (rows.length + unseen),
    };
  };
  const whole = all.every((name) => used.includes(name)) ? [used] : [used, all];
  // Many parts are tried, so a stray match in one must not count.
  const parts = partsOf(used.length < FEWEST_TO_DIVIDE ? all : used, rows.length).map((columns) =>
    marking(columns, 1),
  );
  return {
    identified: keyed(used, columnWithRole(dataset, 'id')),
    byValues: [
      ...whole.map((columns) => marking(columns, 0)),
      ...parts.filter(({ chance }) => chance <= MOST_CHANCE),
    ],
    patients: joined(namingColumns(dataset).flatMap((key) => marksOf([], key))),
  };
}

const keyedHash = (secret: Uint8Array, text: string, bytes = MARK_BYTES) =>
  bytesToHex(hmac(sha256, secret, utf8ToBytes(text)).subarray(0, bytes));

export const keyId = (secret: Uint8Array) => keyedHash(secret, 'key id', 8);

/** Each mark under HMAC, so that nobody without the key can try a guessed id or row. */
export function keyedSeen({ identified, byValues, patients }: SeenCases, secret: Uint8Array): SeenCases {
  const keyed = (known: string) => joined(parted(known).map((mark) => keyedHash(secret, mark)));
  return {
    identified: keyed(identified),
    byValues: byValues.map(({ columns, marks, chance }) => ({ columns, marks: keyed(marks), chance })),
    patients: keyed(patients),
  };
}

/** Whether the training patients could be looked for by their ids, and the training cases by their values. */
export const overlapChecks = z.object({
  ids: z.boolean(),
  values: z.boolean(),
  /** Neither could, as the model's hashes were made with a key that is not here. */
  lacksKey: z.literal(true).optional(),
});
export type OverlapChecks = z.infer<typeof overlapChecks>;

export function possibleChecks(seen: SeenCases | null, dataset: Dataset): OverlapChecks {
  const isFilled = (column: Column) => missingCount(column) < dataset.rows;
  return {
    ids: Boolean(seen?.patients) && namingColumns(dataset).some(isFilled),
    values:
      seen?.byValues.some(
        ({ columns, chance }) => chance <= MOST_CHANCE && columnsNamed(dataset, columns)?.every(isFilled),
      ) ?? false,
  };
}

/** Which of `rows` the model was trained on, and which others are of patients whom it was trained on. Keyed marks need their `secret`. */
export function recognise(
  seen: SeenCases,
  dataset: Dataset,
  rows: readonly number[],
  { salt, features }: Marking,
  secret?: Uint8Array,
): { cases: Set<number>; ofPatients: Set<number> } {
  function matching(
    among: readonly number[],
    known: string,
    names: readonly string[],
    key?: Column,
  ): number[] {
    const columns = columnsNamed(dataset, names);
    if (!columns || known === '') return [];
    const set = new Set<string | null>(parted(known));
    const isKnown = (mark: string | null) => set.has(mark && secret ? keyedHash(secret, mark) : mark);
    // A hash cannot be upgraded, and model files of version 2 hashed an id with its zeros.
    const markers = (key ? [idKey, categoryKey] : [idKey]).map((keyOf) => marker(salt, columns, key, keyOf));
    return among.filter((row) => markers.some((markOf) => isKnown(markOf(row))));
  }
  const ids = columnWithRole(dataset, 'id');
  const cases = new Set(ids && matching(rows, seen.identified, firstNames(features), ids));
  const others = () => rows.filter((row) => !cases.has(row));
  for (const { columns, marks: known, chance } of seen.byValues.toSorted((a, b) => a.chance - b.chance)) {
    const among = others();
    const found = matching(among, known, columns);
    // Coarse values coincide, so matches count only when there are more than chance explains. It was itself estimated, hence the 2.
    const expected = among.length * chance;
    if (found.length > expected + 3 * Math.sqrt(2 * expected * (1 - chance)))
      for (const row of found) cases.add(row);
  }
  const rest = others();
  return {
    cases,
    ofPatients: new Set(namingColumns(dataset).flatMap((key) => matching(rest, seen.patients, [], key))),
  };
}
