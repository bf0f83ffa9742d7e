import type { Database } from 'better-sqlite3';
import {
  experimentStatus,
  headline,
  type Design,
  type ExperimentRecord,
  type ExperimentStatus,
} from '@core/contract/experiments';
import { InputError } from '@core/errors';
import { specSchema } from '@core/experiment/spec';
import { APP_VERSION } from '@core/product';
import { studySpec } from '@core/studies/spec';
import { labelsHash, storeSnapshot, type Snapshot } from './experiment-snapshots';
import { now } from './workspace';

type Parsed = 'kind' | 'spec' | 'status' | 'headline' | 'starred' | 'withAccepted';
type ExperimentRow = Omit<ExperimentRecord, Parsed> &
  Record<'kind' | 'spec' | 'status', string> &
  Record<'starred' | 'withAccepted', number> & { headline: string | null };

const SELECT = `
  SELECT experiment.id, dataset_id AS datasetId, dataset.name AS datasetName, experiment.table_id AS tableId, kind,
         experiment.name, note, starred, spec, with_accepted AS withAccepted, labels_hash AS labelsHash,
         app_version AS appVersion, status, error, headline, rerun_of AS rerunOf,
         experiment.created_at AS createdAt, finished_at AS finishedAt
  FROM experiment JOIN dataset ON dataset.id = dataset_id WHERE deleted_at IS NULL`;

function readRecord(row: ExperimentRow): ExperimentRecord {
  const spec: unknown = JSON.parse(row.spec);
  const design: Design =
    row.kind === 'run'
      ? { kind: 'run', spec: specSchema.parse(spec) }
      : { kind: 'study', spec: studySpec.parse(spec) };
  return {
    ...row,
    ...design,
    status: experimentStatus.parse(row.status),
    headline: row.headline === null ? null : headline.parse(JSON.parse(row.headline)),
    starred: row.starred === 1,
    withAccepted: row.withAccepted === 1,
  };
}

export function experimentRecord(db: Database, experimentId: number): ExperimentRecord {
  const row = db.prepare<[number], ExperimentRow>(`${SELECT} AND experiment.id = ?`).get(experimentId);
  if (!row) throw new InputError('That experiment is no longer in the workspace.');
  return readRecord(row);
}

/** Newest first. */
export function listExperiments(db: Database): ExperimentRecord[] {
  return db.prepare<[], ExperimentRow>(`${SELECT} ORDER BY experiment.id DESC`).all().map(readRecord);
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

/** Tasks that another version of the app finished are dropped, so that a result never mixes two. */
export function markRunning(db: Database, { id, appVersion }: ExperimentRecord): void {
  db.transaction(() => {
    if (appVersion !== APP_VERSION) db.prepare('DELETE FROM experiment_task WHERE experiment_id = ?').run(id);
    db.prepare(
      "UPDATE experiment SET status = 'running', error = NULL, finished_at = NULL, app_version = ? WHERE id = ?",
    ).run(APP_VERSION, id);
  })();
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
