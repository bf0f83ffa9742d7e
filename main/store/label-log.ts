import { hash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { groupBy } from '@core/group-by';
import { slotOf, type LoggedRead } from '@core/labelling/opinions';
import type { StepKind } from '@core/labelling/sources';
import type { LoggedStep } from '@core/labelling/undo';
import { damage } from './connection';
import { insertRow, now, selectRows, selectValue } from './sql';

export interface LabelEntry extends LoggedRead {
  readonly row: number;
}

export type NewEntry = Pick<LabelEntry, 'row' | 'state'> & Partial<LabelEntry>;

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
function batchesOf(entries: Iterable<NewEntry>): { first: NewEntry; rows: number[] }[] {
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
    branch.rows.push(entry.row);
  }
  return batches;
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
  /** That of the first case. */
  readonly entry: LabelEntry;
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

function batchOf({ step, kind, time, actorId, rows: list, ...entry }: BatchRow): Batch {
  const rows = new Int32Array(JSON.parse(list) as number[]);
  return { step, kind, time, actorId, rows, entry: entryFor(entry, rows[0]) };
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

/** Spelled out, as a spread takes several times as long and a log may hold millions. */
export function entryFor(shared: LoggedRead, row: number): LabelEntry {
  return {
    row,
    round: shared.round,
    state: shared.state,
    classId: shared.classId,
    readerId: shared.readerId,
    basis: shared.basis,
    note: shared.note,
    queue: shared.queue,
    suggestionVisible: shared.suggestionVisible,
    accepted: shared.accepted,
    givenIn: shared.givenIn,
    reading: shared.reading,
  };
}

interface Replayed {
  readonly batches: Batch[];
  readonly labels: Map<number, LabelEntry>;
  digest: string;
}

/** The log only grows, so each read replays just the steps that are new. */
const replayed = new WeakMap<Database, Map<number, Replayed>>();

function replay(db: Database, datasetId: number): Replayed {
  const datasets = replayed.get(db) ?? new Map<number, Replayed>();
  const log: Replayed = datasets.get(datasetId) ?? { batches: [], labels: new Map(), digest: '' };
  const records = recordsAfter(db, datasetId, log.batches.at(-1)?.step ?? 0);
  const digest = chain(log.digest, records);
  if (digest !== storedDigest(db, datasetId)) {
    // A step that was read inside a transaction may have been rolled back since.
    if (datasets.delete(datasetId)) return replay(db, datasetId);
    throw damage("a dataset's labels are");
  }
  log.digest = digest;
  replayed.set(db, datasets.set(datasetId, log));
  for (const batch of records.map(batchOf)) {
    log.batches.push(batch);
    if (batch.entry.round === 1)
      for (const row of batch.rows) log.labels.set(row, entryFor(batch.entry, row));
  }
  return log;
}

export function checkLabels(db: Database, datasetId: number): void {
  if (chain('', recordsAfter(db, datasetId, 0)) !== storedDigest(db, datasetId))
    throw damage("a dataset's labels are");
}

/** The whole log, oldest first. */
export const loggedBatches = (db: Database, datasetId: number): readonly Batch[] =>
  replay(db, datasetId).batches;

/** By row, the label of each case that has an entry. For further reads, see `caseReads`. */
export const latestEntries = (db: Database, datasetId: number): ReadonlyMap<number, LabelEntry> =>
  replay(db, datasetId).labels;

export type LoggedEntry = LabelEntry & Omit<Batch, 'entry' | 'rows'>;

function logged({ step, kind, time, actorId, entry }: Batch, row: number): LoggedEntry {
  return { ...entry, row, step, kind, time, actorId };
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

const inRoundOne = ({ entry }: Batch) => entry.round === 1;
const byRoundAndRow = (a: LabelEntry, b: LabelEntry) => a.round - b.round || a.row - b.row;

/** The latest first. */
export function caseLog(db: Database, datasetId: number, row: number): LoggedEntry[] {
  return loggedBatches(db, datasetId)
    .filter((batch) => holds(batch, row))
    .map((batch) => logged(batch, row))
    .reverse();
}

export function wholeLog(db: Database, datasetId: number): LoggedEntry[] {
  return [...groupBy(loggedBatches(db, datasetId), ({ step }) => step).values()].flatMap((batches) =>
    batches.flatMap((batch) => Array.from(batch.rows, (row) => logged(batch, row))).sort(byRoundAndRow),
  );
}

export function loggedSteps(db: Database, datasetId: number): (LoggedStep & { time: string })[] {
  const sql =
    'SELECT id, kind, reader_id AS actorId, created_at AS time FROM label_step WHERE dataset_id = ? ORDER BY id';
  return selectRows(db, sql, datasetId);
}

export function stepEntries(db: Database, datasetId: number, stepId: number): LabelEntry[] {
  const entries: LabelEntry[] = [];
  for (const { step, entry, rows } of loggedBatches(db, datasetId)) {
    if (step === stepId) for (const row of rows) entries.push(entryFor(entry, row));
  }
  return entries.sort(byRoundAndRow);
}

/** Gives the entry that stood before a step: the case's label, or in round 2 the read in its slot. */
export function entriesBefore(
  db: Database,
  datasetId: number,
  stepId: number,
): (entry: LabelEntry) => LabelEntry {
  const earlier = loggedBatches(db, datasetId).filter(({ step }) => step < stepId);
  const length = earlier.reduce((most, { rows }) => Math.max(most, rows[rows.length - 1] + 1), 0);
  const latest = new Map<string, Int32Array>();
  earlier.forEach(({ entry, rows }, index) => {
    const slot = latest.get(slotOf(entry)) ?? new Int32Array(length).fill(-1);
    latest.set(slotOf(entry), slot);
    for (const row of rows) slot[row] = index;
  });
  return (entry) => {
    const index = latest.get(slotOf(entry))?.[entry.row] ?? -1;
    if (index >= 0) return entryFor(earlier[index].entry, entry.row);
    return entryFor(entry.round === 1 ? BLANK_ENTRY : blankRead(entry.readerId, entry.reading), entry.row);
  };
}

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

/** In order, the first-round entries of every case that has been through a queue. */
export function queuedEntries(db: Database, datasetId: number): LabelEntry[] {
  const batches = loggedBatches(db, datasetId);
  const queued = new Set<number>();
  for (const { entry, rows } of batches) if (entry.queue !== null) for (const row of rows) queued.add(row);
  const entries: LabelEntry[] = [];
  for (const { entry, rows } of batches.filter(inRoundOne)) {
    for (const row of rows) if (queued.has(row)) entries.push(entryFor(entry, row));
  }
  return entries;
}

/** After a rewriting that may have been rolled back, the log is replayed from its start. */
export const forgetLog = (db: Database, datasetId: number) => void replayed.get(db)?.delete(datasetId);
