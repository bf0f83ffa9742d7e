import type { Database } from 'better-sqlite3';
import {
  experimentStatus,
  headline,
  type ExperimentRecord,
  type ExperimentStatus,
} from '@core/contract/experiments';
import { InputError } from '@core/errors';
import { APP_VERSION } from '@core/product';
import { todaysDesign, type Design } from '@core/studies/spec';
import { labelsHash, storeSnapshot, type Snapshot } from './experiment-snapshots';
import { now } from './workspace';

type Parsed = 'outdated' | 'kind' | 'spec' | 'status' | 'headline' | 'starred' | 'withAccepted';
type ExperimentRow = Omit<ExperimentRecord, Parsed> &
  Record<'kind' | 'spec' | 'status', string> &
  Record<'starred' | 'withAccepted', number> & { headline: string | null };

const SELECT = `
  SELECT experiment.id, dataset_id AS datasetId, dataset.name AS datasetName, experiment.table_id AS tableId, kind,
         experiment.name, note, starred, spec, with_accepted AS withAccepted, labels_hash AS labelsHash,
         app_version AS appVersion, status, error, headline, rerun_of AS rerunOf,
         experiment.created_at AS createdAt, finished_at AS finishedAt
  FROM experiment JOIN dataset ON dataset.id = dataset_id WHERE deleted_at IS NULL`;

type Ending = Pick<ExperimentRecord, 'status' | 'error'>;

/** How experiments stopped when even that could not be stored, as on a full disk. The next opening finds them interrupted. */
const unstoredEndings = new WeakMap<Database, Map<number, Ending>>();

function readRecord(db: Database, row: ExperimentRow): ExperimentRecord {
  return {
    ...row,
    ...todaysDesign(row.kind === 'run' ? 'run' : 'study', JSON.parse(row.spec)),
    status: experimentStatus.parse(row.status),
    headline: row.headline === null ? null : headline.parse(JSON.parse(row.headline)),
    starred: row.starred === 1,
    withAccepted: row.withAccepted === 1,
    ...unstoredEndings.get(db)?.get(row.id),
  };
}

export function experimentRecord(db: Database, experimentId: number): ExperimentRecord {
  const row = db.prepare<[number], ExperimentRow>(`${SELECT} AND experiment.id = ?`).get(experimentId);
  if (!row) throw new InputError('That experiment is no longer in the workspace.');
  return readRecord(db, row);
}

/** Newest first. */
export function listExperiments(db: Database): ExperimentRecord[] {
  return db
    .prepare<[], ExperimentRow>(`${SELECT} ORDER BY experiment.id DESC`)
    .all()
    .map((row) => readRecord(db, row));
}

/** It is stored as interrupted, which it is until `launchExperiment` takes it up. */
export function createExperiment(
  db: Database,
  snapshot: Snapshot,
  { kind, spec, name, rerunOf }: Design & { name: string; rerunOf?: number },
): number {
  const insert = db.prepare(
    `INSERT INTO experiment (dataset_id, table_id, kind, name, spec, with_accepted, labels_hash, app_version, status, rerun_of, created_at)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'interrupted', ?, ?)`,
  );
  const { datasetId, tableId, withAccepted } = snapshot;
  return db.transaction(() => {
    const { lastInsertRowid } = insert.run(
      datasetId,
      tableId,
      kind,
      name,
      JSON.stringify(spec),
      Number(withAccepted),
      labelsHash(snapshot),
      APP_VERSION,
      rerunOf ?? null,
      now(),
    );
    storeSnapshot(db, Number(lastInsertRowid), snapshot);
    return Number(lastInsertRowid);
  })();
}

export function markRunning(db: Database, experimentId: number): void {
  db.prepare(
    "UPDATE experiment SET status = 'running', error = NULL, finished_at = NULL, app_version = ? WHERE id = ?",
  ).run(APP_VERSION, experimentId);
  unstoredEndings.get(db)?.delete(experimentId);
}

export function markEnded(
  db: Database,
  experimentId: number,
  status: ExperimentStatus,
  error: string | null = null,
): void {
  db.prepare('UPDATE experiment SET status = ?, error = ?, finished_at = ? WHERE id = ?').run(
    status,
    error,
    now(),
    experimentId,
  );
}

/** For an experiment that has stopped short, which is so whether or not it can be stored. */
export function markStopped(db: Database, experimentId: number, ending: Ending): void {
  try {
    markEnded(db, experimentId, ending.status, ending.error);
  } catch {
    unstoredEndings.set(db, (unstoredEndings.get(db) ?? new Map()).set(experimentId, ending));
  }
}

export function editExperiment(
  db: Database,
  experimentId: number,
  changes: Partial<Pick<ExperimentRecord, 'name' | 'note' | 'starred'>>,
): void {
  const before = experimentRecord(db, experimentId);
  const { name = before.name, note = before.note, starred = before.starred } = changes;
  db.prepare('UPDATE experiment SET name = ?, note = ?, starred = ? WHERE id = ?').run(
    name,
    note,
    Number(starred),
    experimentId,
  );
}

const AMONG = 'id IN (SELECT value FROM json_each(?))';

export function restoreExperiments(db: Database, experimentIds: readonly number[]): void {
  db.prepare(`UPDATE experiment SET deleted_at = NULL WHERE ${AMONG}`).run(JSON.stringify(experimentIds));
}

/** They are erased when the workspace is next opened. */
export function hideExperiments(db: Database, experimentIds: readonly number[]): void {
  db.prepare(`UPDATE experiment SET deleted_at = ? WHERE ${AMONG}`).run(now(), JSON.stringify(experimentIds));
}

export function runningExperiments(db: Database): Pick<ExperimentRecord, 'id' | 'datasetId'>[] {
  const sql = "SELECT id, dataset_id AS datasetId FROM experiment WHERE status = 'running'";
  const marked = db.prepare<[], Pick<ExperimentRecord, 'id' | 'datasetId'>>(sql).all();
  return marked.filter(({ id }) => !unstoredEndings.get(db)?.has(id));
}

const FINISHED = "status = 'done' AND deleted_at IS NULL";

export function isFinished(db: Database, experimentId: number): boolean {
  return db.prepare(`SELECT 1 FROM experiment WHERE id = ? AND ${FINISHED}`).get(experimentId) !== undefined;
}

export function latestFinishedRun(db: Database, datasetId: number): { id: number; name: string } | undefined {
  const sql = `SELECT id, name FROM experiment WHERE dataset_id = ? AND kind = 'run' AND ${FINISHED}
    ORDER BY finished_at DESC, id DESC LIMIT 1`;
  return db.prepare<[number], { id: number; name: string }>(sql).get(datasetId);
}
