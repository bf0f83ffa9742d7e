import { userInfo } from 'node:os';
import type { Database } from 'better-sqlite3';
import { changeDetails, readChangeDetails, type ChangeDetails } from '@core/changes/change-details';
import { activeReader } from './readers';
import { insertRow, now, selectRows } from './sql';

export interface NewChange {
  readonly summary: string;
  readonly reverts?: number;
  readonly details?: Partial<ChangeDetails>;
}

export interface LoggedChange {
  readonly id: number;
  readonly summary: string;
  readonly reverts: number | null;
  /** Null in an undo or an erasure, which cannot be undone. */
  readonly tableBefore: number | null;
  readonly readerId: number | null;
  readonly time: string;
  readonly details: ChangeDetails;
}

function accountName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // An account need not have a name.
    return undefined;
  }
}

export function logChange(
  db: Database,
  datasetId: number,
  tableBefore: number | null,
  change: NewChange,
): number {
  const readerId = activeReader.read(db)?.readerId ?? null;
  const { summary, reverts = null } = change;
  const account = readerId === null ? accountName() : undefined;
  const details = JSON.stringify(changeDetails.parse({ ...change.details, account }));
  const replaced = reverts === null ? tableBefore : null;
  const sql = `INSERT INTO dataset_change (dataset_id, summary, reverts, table_before, details, reader_id, created_at)
    VALUES (?, ?, ?, ?, ?, ?, ?)`;
  return insertRow(db, sql, datasetId, summary, reverts, replaced, details, readerId, now());
}

/** Oldest first. */
export function loggedChanges(db: Database, datasetId: number): LoggedChange[] {
  const sql = `SELECT id, summary, reverts, table_before AS tableBefore, reader_id AS readerId, created_at AS time, details
    FROM dataset_change WHERE dataset_id = ? ORDER BY id`;
  const stored = selectRows<Omit<LoggedChange, 'details'> & { details: string }>(db, sql, datasetId);
  return stored.map((change) => ({ ...change, details: readChangeDetails(JSON.parse(change.details)) }));
}

/** The changes that have not been undone, oldest first. */
export function standingChanges(db: Database, datasetId: number): LoggedChange[] {
  const changes = loggedChanges(db, datasetId);
  const undone = new Set(changes.map(({ reverts }) => reverts));
  return changes.filter(({ id, reverts }) => reverts === null && !undone.has(id));
}
