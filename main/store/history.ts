import type { Database } from 'better-sqlite3';
import type { HistoryItem } from '@core/contract/labels';
import type { StepKind } from '@core/labelling/sources';
import { classNames } from './classes';
import { ENTRY_FIELDS, type LabelEntry } from './label-log';
import { readerNames } from './readers';

export interface LoggedEntry extends LabelEntry {
  readonly step: number;
  readonly kind: StepKind;
  readonly time: string;
  readonly actorId: number | null;
}

const SELECT = `SELECT step_id AS step, kind, created_at AS time, label_step.reader_id AS actorId, ${ENTRY_FIELDS}
  FROM label_entry JOIN label_step ON label_step.id = step_id WHERE label_entry.dataset_id = ?`;

export function caseLog(db: Database, datasetId: number, row: number): LoggedEntry[] {
  return db
    .prepare<[number, number], LoggedEntry>(`${SELECT} AND row = ? ORDER BY label_entry.id DESC`)
    .all(datasetId, row);
}

export function wholeLog(db: Database, datasetId: number): LoggedEntry[] {
  return db.prepare<[number], LoggedEntry>(`${SELECT} ORDER BY label_entry.id`).all(datasetId);
}

export function stepTimes(db: Database, datasetId: number): Map<number, string> {
  return new Map(
    db
      .prepare<[number], [number, string]>('SELECT id, created_at FROM label_step WHERE dataset_id = ?')
      .raw()
      .all(datasetId),
  );
}

/** Puts names in place of an entry's ids. */
export function historyWriter(db: Database, datasetId: number): (entry: LoggedEntry) => HistoryItem {
  const [readerName, className] = [readerNames(db), classNames(db, datasetId)];
  return ({ step, kind, time, state, basis, note, queue, ...entry }) => ({
    ...{ step, kind, time, state, basis, note, queue },
    actor: readerName(entry.actorId),
    reader: readerName(entry.readerId),
    second: entry.round === 2,
    className: className(entry.classId),
    suggestionVisible: entry.suggestionVisible === 1,
    accepted: entry.accepted === 1,
  });
}
