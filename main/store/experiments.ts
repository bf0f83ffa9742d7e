import { createHash } from 'node:crypto';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { Parsed } from '@core/contract';
import type { ClassInfo } from '@core/contract/datasets';
import { experimentStatus, headline, type ExperimentRecord } from '@core/contract/experiments';
import { EXCLUDED, type Dataset } from '@core/data/dataset';
import { withRecipe } from '@core/data/recipe';
import { provenance, type Provenance } from '@core/labelling/provenance';
import { APP_VERSION } from '@core/product';
import { bytesOf } from '@core/stored';
import { todaysDesign, type Design } from '@core/studies/spec';
import { listClasses } from './classes';
import { datasetRecord } from './datasets';
import { frozenRegions, labelTiles, type FrozenRegions } from './slide-regions';
import { withTiles } from './slides';
import { insertRow, now, selectRow, selectRows, selectValues, stillThere } from './sql';
import { bufferOf, loadTable } from './tables';

/** A dataset at one moment. Later edits to the dataset never change it. */
export interface Snapshot {
  readonly datasetId: number;
  readonly tableId: number;
  readonly withAccepted: boolean;
  /** Each with the other names that files may have for it. */
  readonly classes: (ClassInfo & { spellings?: string[] })[];
  readonly labels: Int32Array;
  readonly regions: FrozenRegions;
  readonly provenance: Provenance;
}

const classList = z.array(
  z.object({ id: z.int(), name: z.string(), colour: z.int(), spellings: z.array(z.string()).optional() }),
);

/** Of each case's class by its id, so that renaming a class or adding an empty one changes nothing. */
export function labelsHash({
  classes,
  labels,
  regions,
}: Pick<Snapshot, 'classes' | 'labels' | 'regions'>): string {
  const drawn = regions.flatMap(({ id, row, label }) =>
    labels[row] === EXCLUDED ? [] : [id, classes[label].id],
  );
  return createHash('sha256')
    .update(labels.map((label) => (label < 0 ? label : (classes[label]?.id ?? label))))
    .update(Int32Array.from(drawn))
    .digest('hex');
}

export function frozenSnapshot(db: Database, experimentId: number): Snapshot {
  type Row = Record<'datasetId' | 'tableId' | 'withAccepted', number> &
    Record<'classes' | 'provenance' | 'regions', string>;
  const sql = `SELECT dataset_id AS datasetId, table_id AS tableId, with_accepted AS withAccepted, classes, provenance, labels, regions
    FROM experiment JOIN experiment_snapshot ON experiment_id = id WHERE id = ?`;
  const row = stillThere('experiment', selectRow<Row & { labels: Buffer }>(db, sql, experimentId));
  return {
    ...row,
    withAccepted: row.withAccepted === 1,
    classes: classList.parse(JSON.parse(row.classes)),
    labels: new Int32Array(bufferOf(row.labels)),
    regions: frozenRegions.parse(JSON.parse(row.regions)),
    provenance: provenance.parse(JSON.parse(row.provenance)),
  };
}

/** The dataset exactly as the experiment saw it. */
export function loadSnapshot(db: Database, experimentId: number): Dataset {
  const { datasetId, tableId, classes, labels, regions, provenance } = frozenSnapshot(db, experimentId);
  const { labelName } = datasetRecord(db, datasetId);
  const table = loadTable(db, tableId);
  const classSpellings = classes.flatMap(({ name, spellings = [] }) =>
    spellings.map((one): [string, string] => [one, name]),
  );
  const origin = classSpellings.length > 0 ? withRecipe(table.origin, { classSpellings }) : table.origin;
  const dataset = { ...table, origin, labelName, classes: classes.map(({ name }) => name), labels };
  const whole = withTiles(db, datasetId, dataset);
  const locked = new Set(provenance.locked?.rows);
  labelTiles(
    db,
    whole,
    regions.filter(({ row }) => !locked.has(row)),
  );
  return whole;
}

/** Its classes under the names that they had, in the colours that they have now. */
export function snapshotClasses(db: Database, { datasetId, classes }: Snapshot): ClassInfo[] {
  const colours = new Map(listClasses(db, datasetId).map(({ id, colour }) => [id, colour]));
  return classes.map((frozen) => ({ ...frozen, colour: colours.get(frozen.id) ?? frozen.colour }));
}

/** The labels that a dataset's finished runs saw, each different set once, deleted runs included. */
export function labelsSeenByRuns(db: Database, datasetId: number) {
  const sql =
    "SELECT min(id) FROM experiment WHERE dataset_id = ? AND kind = 'run' AND status = 'done' AND NOT with_accepted GROUP BY labels_hash";
  return selectValues<number>(db, sql, datasetId).map((id) => ({ ...frozenSnapshot(db, id), id }));
}

type Converted = 'outdated' | 'kind' | 'spec' | 'status' | 'headline' | 'starred' | 'withAccepted';
type ExperimentRow = Omit<ExperimentRecord, Converted> &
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
  const row = selectRow<ExperimentRow>(db, `${SELECT} AND experiment.id = ?`, experimentId);
  return readRecord(db, stillThere('experiment', row));
}

/** Newest first. */
export const listExperiments = (db: Database): ExperimentRecord[] =>
  selectRows<ExperimentRow>(db, `${SELECT} ORDER BY experiment.id DESC`).map((row) => readRecord(db, row));

/** It is stored as interrupted, which it is until `launchExperiment` takes it up. */
export function createExperiment(
  db: Database,
  snapshot: Snapshot,
  { kind, spec, name, rerunOf }: Design & { name: string; rerunOf?: number },
): number {
  const sql = `INSERT INTO experiment (dataset_id, table_id, kind, name, spec, with_accepted, labels_hash, app_version, status, rerun_of, created_at)
    VALUES (:datasetId, :tableId, :kind, :name, :spec, :withAccepted, ?, ?, 'interrupted', ?, ?)`;
  const { classes, provenance, labels, regions, withAccepted } = snapshot;
  const row = { ...snapshot, kind, name, spec: JSON.stringify(spec), withAccepted: Number(withAccepted) };
  const freeze = db.prepare('INSERT INTO experiment_snapshot VALUES (?, ?, ?, ?, ?)');
  return db.transaction(() => {
    const experimentId = insertRow(db, sql, row, labelsHash(snapshot), APP_VERSION, rerunOf ?? null, now());
    freeze.run(
      experimentId,
      JSON.stringify(classes),
      JSON.stringify(provenance),
      bytesOf(labels),
      JSON.stringify(regions),
    );
    return experimentId;
  })();
}

export function markRunning(db: Database, experimentId: number): void {
  db.prepare(
    "UPDATE experiment SET status = 'running', error = NULL, finished_at = NULL, app_version = ? WHERE id = ?",
  ).run(APP_VERSION, experimentId);
  unstoredEndings.get(db)?.delete(experimentId);
}

export function markEnded(db: Database, experimentId: number, { status, error }: Ending): void {
  const sql = 'UPDATE experiment SET status = ?, error = ?, finished_at = ? WHERE id = ?';
  db.prepare(sql).run(status, error, now(), experimentId);
}

/** For an experiment that has stopped short, which is so whether or not it can be stored. */
export function markStopped(db: Database, experimentId: number, ending: Ending): void {
  try {
    markEnded(db, experimentId, ending);
  } catch {
    unstoredEndings.set(db, (unstoredEndings.get(db) ?? new Map()).set(experimentId, ending));
  }
}

export function editExperiment(db: Database, { experimentId, ...changes }: Parsed<'history/edit'>): void {
  const before = experimentRecord(db, experimentId);
  const { name = before.name, note = before.note, starred = before.starred } = changes;
  const sql = 'UPDATE experiment SET name = ?, note = ?, starred = ? WHERE id = ?';
  db.prepare(sql).run(name, note, Number(starred), experimentId);
}

/** Hidden ones are erased when the workspace is next opened. */
export function setHidden(db: Database, experimentIds: readonly number[], hidden: boolean): void {
  const sql = 'UPDATE experiment SET deleted_at = ? WHERE id IN (SELECT value FROM json_each(?))';
  db.prepare(sql).run(hidden ? now() : null, JSON.stringify(experimentIds));
}

export function runningExperiments(db: Database): Pick<ExperimentRecord, 'id' | 'datasetId'>[] {
  const sql = "SELECT id, dataset_id AS datasetId FROM experiment WHERE status = 'running'";
  const marked = selectRows<Pick<ExperimentRecord, 'id' | 'datasetId'>>(db, sql);
  return marked.filter(({ id }) => !unstoredEndings.get(db)?.has(id));
}

const FINISHED = "status = 'done' AND deleted_at IS NULL";

export function isFinished(db: Database, experimentId: number): boolean {
  return db.prepare(`SELECT 1 FROM experiment WHERE id = ? AND ${FINISHED}`).get(experimentId) !== undefined;
}

export function latestFinishedRun(db: Database, datasetId: number): { id: number; name: string } | undefined {
  const sql = `SELECT id, name FROM experiment WHERE dataset_id = ? AND kind = 'run' AND ${FINISHED}
    ORDER BY finished_at DESC, id DESC LIMIT 1`;
  return selectRow(db, sql, datasetId);
}
