import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { groupBy } from '@core/group-by';
import { slotOf, type LoggedRead } from '@core/labelling/opinions';
import type { StepKind } from '@core/labelling/sources';
import type { LoggedStep } from '@core/labelling/undo';
import { indicesWhere, sum } from '@core/numbers';
import { pickFields } from '@core/pick';
import { damage } from './connection';
import { insertRow, now, selectRows, selectValue } from './sql';

export interface LabelEntry extends LoggedRead {
  readonly row: number;
}

type Said = Pick<LoggedRead, 'state'> & Partial<LoggedRead>;
/** For one case, or for many alike. */
export type NewEntry = Said & ({ readonly row: number } | { readonly rows: readonly number[] | Int32Array });

export const BLANK_ENTRY: LoggedRead = {
  round: 1,
  state: 'unlabelled',
  classId: null,
  readerId: null,
  basis: null,
  note: null,
  queue: null,
  suggestionVisible: 0,
  accepted: 0,
  givenIn: null,
  reading: null,
};

export const blankRead = (readerId: number | null, reading: number | null = null): LoggedRead => ({
  ...BLANK_ENTRY,
  round: 2,
  readerId,
  reading,
});

export interface Step {
  readonly kind: StepKind;
  /** Who acted, which for an undo, a note or an import need not be whose label it is. */
  readonly readerId?: number;
  readonly reverts?: number;
}

const SHARED_FIELDS = Object.keys(BLANK_ENTRY) as (keyof LoggedRead)[];

/** A tree with a level for each field, which is many times quicker than making a key for each entry. */
interface Branch {
  readonly next: Map<unknown, Branch>;
  rows?: number[];
}

/** Puts together the entries that differ only in their row. */
function batchesOf(entries: Iterable<NewEntry>): { first: Said; rows: number[] }[] {
  const batches = [];
  const root: Branch = { next: new Map() };
  for (const entry of entries) {
    let branch = root;
    for (const field of SHARED_FIELDS) {
      const value = entry[field];
      let next = branch.next.get(value);
      if (!next) branch.next.set(value, (next = { next: new Map() }));
      branch = next;
    }
    if (!branch.rows) batches.push({ first: entry, rows: (branch.rows = []) });
    if ('rows' in entry) for (let at = 0; at < entry.rows.length; at++) branch.rows.push(entry.rows[at]);
    else branch.rows.push(entry.row);
  }
  return batches.filter(({ rows }) => rows.length > 0);
}

/** Appends one action to the log, all of it or none. It is on disk when the outermost transaction returns. */
export function appendStep(db: Database, datasetId: number, step: Step, entries: Iterable<NewEntry>): number {
  const sql =
    'INSERT INTO label_step (dataset_id, kind, reverts, reader_id, created_at) VALUES (?, ?, ?, ?, ?)';
  const insertBatch = db.prepare(
    `INSERT INTO label_entry (step_id, dataset_id, rows, round, state, class_id, reader_id, basis, note, queue, suggestion_visible, accepted, given_in, reading)
     VALUES (?, ?, ?, :round, :state, :classId, :readerId, :basis, :note, :queue, :suggestionVisible, :accepted, :givenIn, :reading)`,
  );
  const { kind, reverts = null, readerId = null } = step;
  return db.transaction(() => {
    const stepId = insertRow(db, sql, datasetId, kind, reverts, readerId, now());
    for (const { first, rows } of batchesOf(entries)) {
      const ascending = JSON.stringify(rows.sort((a, b) => a - b));
      insertBatch.run(stepId, datasetId, ascending, { ...BLANK_ENTRY, ...first });
    }
    storeDigest(db, datasetId, chain(storedDigest(db, datasetId), recordsAfter(db, datasetId, stepId - 1)));
    return stepId;
  })();
}

/** The cases that one step gave the same entry. */
export interface Batch {
  readonly step: number;
  readonly kind: StepKind;
  readonly time: string;
  readonly actorId: number | null;
  readonly entry: LoggedRead;
  /** Ascending. */
  readonly rows: Int32Array;
}

type BatchRow = LabelEntry & Omit<Batch, 'entry' | 'rows'> & { rows: string };

/** The digest covers these fields in this order, so they are part of the file format. */
function recordsAfter(db: Database, datasetId: number, lastStep: number): BatchRow[] {
  const stored = db.prepare<[number, number], BatchRow>(
    `SELECT step_id AS step, kind, created_at AS time, label_step.reader_id AS actorId, rows,
            0 AS row, round, state, class_id AS classId, label_entry.reader_id AS readerId, basis, note, queue,
            suggestion_visible AS suggestionVisible, accepted, coalesce(given_in, step_id) AS givenIn, reading
     FROM label_step CROSS JOIN label_entry ON step_id = label_step.id
     WHERE label_step.dataset_id = ? AND label_step.id > ? ORDER BY label_step.id, label_entry.id`,
  );
  return stored.all(datasetId, lastStep);
}

function batchOf(record: BatchRow): Batch {
  const { step, kind, time, actorId } = record;
  const rows = new Int32Array(JSON.parse(record.rows) as number[]);
  return { step, kind, time, actorId, rows, entry: pickFields(record, SHARED_FIELDS) };
}

// Each record's digest takes in the one before, so the last stands for the whole log and shows a lost record too.
const chain = (start: string, records: readonly BatchRow[]) =>
  records.reduce((digest, record) => hash('sha256', digest + JSON.stringify(Object.values(record))), start);

const storedDigest = (db: Database, datasetId: number) =>
  selectValue<string>(db, 'SELECT digest FROM label_digest WHERE dataset_id = ?', datasetId) ?? '';

function storeDigest(db: Database, datasetId: number, digest: string): void {
  db.prepare('INSERT OR REPLACE INTO label_digest VALUES (?, ?)').run(datasetId, digest);
}

/** Accepts a log as it now stands. Whatever rewrites one reads it first, which checks it, and then calls this. */
export function resealLabels(db: Database, datasetId: number): void {
  storeDigest(db, datasetId, chain('', recordsAfter(db, datasetId, 0)));
  replayed.get(db)?.delete(datasetId);
}

/** By row. The cases of a batch share one entry, so a large dataset's labels are a few objects. */
export type EntriesByRow = readonly (LoggedRead | undefined)[];

/** The latest entry that these batches give each case. */
export function entriesByRow(
  batches: readonly Batch[],
  entries: (LoggedRead | undefined)[] = [],
): EntriesByRow {
  for (const { entry, rows } of batches) {
    // An array with a wide gap would become a slow dictionary.
    const { length } = entries;
    entries.length = Math.max(length, rows[rows.length - 1] + 1);
    entries.fill(undefined, length);
    for (let at = 0; at < rows.length; at++) entries[rows[at]] = entry;
  }
  return entries;
}

export const inRoundOne = ({ entry }: Batch) => entry.round === 1;

interface Replayed {
  readonly batches: Batch[];
  readonly labels: (LoggedRead | undefined)[];
  digest: string;
}

/** The log only grows, so each read replays just the steps that are new. */
const replayed = new WeakMap<Database, Map<number, Replayed>>();

function replay(db: Database, datasetId: number): Replayed {
  const datasets = replayed.get(db) ?? new Map<number, Replayed>();
  const log: Replayed = datasets.get(datasetId) ?? { batches: [], labels: [], digest: '' };
  const records = recordsAfter(db, datasetId, log.batches.at(-1)?.step ?? 0);
  const digest = chain(log.digest, records);
  if (digest !== storedDigest(db, datasetId)) {
    // A step that was read inside a transaction may have been rolled back since.
    if (datasets.delete(datasetId)) return replay(db, datasetId);
    throw damage("a dataset's labels are");
  }
  log.digest = digest;
  replayed.set(db, datasets.set(datasetId, log));
  const fresh = records.map(batchOf);
  for (const batch of fresh) log.batches.push(batch);
  entriesByRow(fresh.filter(inRoundOne), log.labels);
  return log;
}

export function checkLabels(db: Database, datasetId: number): void {
  if (chain('', recordsAfter(db, datasetId, 0)) !== storedDigest(db, datasetId))
    throw damage("a dataset's labels are");
}

/** The whole log, oldest first. */
export const loggedBatches = (db: Database, datasetId: number): readonly Batch[] =>
  replay(db, datasetId).batches;

/** The label of each case that has an entry. For further reads, see `caseReads`. */
export const latestEntries = (db: Database, datasetId: number): EntriesByRow => replay(db, datasetId).labels;

/** The cases whose label passes `test`, ascending. */
export function rowsLabelled(
  db: Database,
  datasetId: number,
  test: (label: LoggedRead) => boolean,
): number[] {
  const labels = latestEntries(db, datasetId);
  return indicesWhere(labels.length, (row) => labels[row] && test(labels[row]));
}

export type LoggedEntry = LabelEntry & Omit<Batch, 'entry' | 'rows'>;

function logged({ step, kind, time, actorId, entry }: Batch, row: number): LoggedEntry {
  return { row, step, kind, time, actorId, ...entry };
}

function holds({ rows }: Batch, row: number): boolean {
  let low = 0;
  let high = rows.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle] < row) low = middle + 1;
    else high = middle;
  }
  return rows[low] === row;
}

/** The latest first. */
export function caseLog(db: Database, datasetId: number, row: number): LoggedEntry[] {
  return loggedBatches(db, datasetId)
    .filter((batch) => holds(batch, row))
    .map((batch) => logged(batch, row))
    .reverse();
}

/** The entries of one step's batches, by round and row. */
export function* stepLog(batches: readonly Batch[]): Generator<LoggedEntry> {
  for (const round of [1, 2]) {
    const own = batches.filter(({ entry }) => entry.round === round);
    // One number holds both the row and the batch, as a typed array sorts many times as fast.
    const keys = new Float64Array(sum(own.map(({ rows }) => rows.length)));
    let at = 0;
    own.forEach(({ rows }, index) => rows.forEach((row) => (keys[at++] = row * own.length + index)));
    for (const key of keys.sort()) yield logged(own[key % own.length], Math.floor(key / own.length));
  }
}

export const batchesByStep = (db: Database, datasetId: number) =>
  groupBy(loggedBatches(db, datasetId), ({ step }) => step);

export const wholeLog = (db: Database, datasetId: number): LoggedEntry[] =>
  [...batchesByStep(db, datasetId).values()].flatMap((batches) => [...stepLog(batches)]);

export function loggedSteps(db: Database, datasetId: number): (LoggedStep & { time: string })[] {
  const sql =
    'SELECT id, kind, reader_id AS actorId, created_at AS time FROM label_step WHERE dataset_id = ? ORDER BY id';
  return selectRows(db, sql, datasetId);
}

/** What stood before a step's batches: each case's label, or in round 2 the read in its slot. */
export function entriesBefore(db: Database, datasetId: number, made: readonly Batch[]): NewEntry[] {
  const earlier = loggedBatches(db, datasetId).filter(({ step }) => step < made[0]?.step);
  return [...groupBy(made, ({ entry }) => slotOf(entry))].flatMap(([slot, batches]) => {
    const before = entriesByRow(earlier.filter(({ entry }) => slotOf(entry) === slot));
    const { round, readerId, reading } = batches[0].entry;
    const blank = round === 1 ? BLANK_ENTRY : blankRead(readerId, reading);
    return batches.flatMap(({ rows }) => sharedEntries(rows, (row) => before[row] ?? blank));
  });
}

/** Each entry that `entryOf` gives, once, with its cases. */
export const sharedEntries = (rows: Iterable<number>, entryOf: (row: number) => LoggedRead) =>
  Array.from(groupBy(rows, entryOf), ([entry, own]) => ({ ...entry, rows: own }));

/** The cases that a reader has ever labelled, read or acted on. */
export function rowsTouchedBy(
  db: Database,
  datasetId: number,
  isReader: (readerId: number | null) => boolean,
): number[] {
  return loggedBatches(db, datasetId)
    .filter(({ entry, actorId }) => isReader(entry.readerId) || isReader(actorId))
    .flatMap(({ rows }) => Array.from(rows));
}

/** After a rewriting that may have been rolled back, the log is replayed from its start. */
export const forgetLog = (db: Database, datasetId: number) => void replayed.get(db)?.delete(datasetId);
