import type { Database } from 'better-sqlite3';
import { CaseReads, type LoggedRead } from '@core/labelling/opinions';
import { loggedBatches, type Batch, type LabelEntry } from './label-log';

/** Kept with the replayed log, so that both start afresh together. */
const followed = new WeakMap<readonly Batch[], { batches: number; cases: Map<number, CaseReads> }>();

function feed(batches: readonly Batch[], cases: ReadonlyMap<number, CaseReads>): void {
  if (cases.size === 0) return;
  for (const { entry, kind, rows } of batches) for (const row of rows) cases.get(row)?.add(entry, kind);
}

/** By row, each case that has ever had a further read. */
export function caseReads(db: Database, datasetId: number): ReadonlyMap<number, CaseReads> {
  const log = loggedBatches(db, datasetId);
  const known = followed.get(log) ?? { batches: 0, cases: new Map<number, CaseReads>() };
  followed.set(log, known);
  const fresh = log.slice(known.batches);
  const newcomers = new Map<number, CaseReads>();
  for (const { rows } of fresh.filter(({ entry }) => entry.round === 2))
    for (const row of rows) if (!known.cases.has(row)) newcomers.set(row, new CaseReads());
  feed(fresh, known.cases);
  feed(log, newcomers);
  for (const [row, reads] of newcomers) known.cases.set(row, reads);
  known.batches = log.length;
  return known.cases;
}

/** In place of a row: every case of the step and reader that has no time of its own. */
export const OTHER_ROWS = -1;

export type ReadTime = Pick<LabelEntry, 'row' | 'readerId'> & { readonly time: string };

export function insertReadTimes(db: Database, stepId: number, times: readonly ReadTime[]): void {
  const insert = db.prepare('INSERT OR REPLACE INTO read_time VALUES (?, ?, ?, ?)');
  for (const { row, readerId, time } of times) insert.run(stepId, row, readerId ?? 0, time);
}

export const hasTimesByCase = (db: Database, stepId: number | null) =>
  db.prepare('SELECT 1 FROM read_time WHERE step_id = ? AND row >= 0 LIMIT 1').get(stepId) !== undefined;

/** Gives when a label or a read was made: at the reader's own computer, if it came from there. */
export function readTimes(
  db: Database,
): (row: number, read: Pick<LoggedRead, 'givenIn' | 'readerId'>) => string {
  const ofRow = (row: string | number) =>
    `(SELECT time FROM read_time WHERE step_id = :step AND row = ${row} AND reader_id = :reader)`;
  const find = db
    .prepare<object, string>(
      `SELECT coalesce(${ofRow(':row')}, ${ofRow(OTHER_ROWS)}, created_at) FROM label_step WHERE id = :step`,
    )
    .pluck();
  // Most steps give one time to all of a reader's cases, however many.
  const ofSteps = new Map<number | null, Map<number | null, string> | null>();
  let last: { read: object; time: string } | undefined;
  return (row, read) => {
    if (read === last?.read) return last.time;
    const { givenIn, readerId } = read;
    if (!ofSteps.has(givenIn)) ofSteps.set(givenIn, hasTimesByCase(db, givenIn) ? null : new Map());
    const ofReaders = ofSteps.get(givenIn);
    const time =
      ofReaders?.get(readerId) ?? find.get({ step: givenIn ?? 0, row, reader: readerId ?? 0 }) ?? '';
    if (ofReaders?.set(readerId, time)) last = { read, time };
    return time;
  };
}
