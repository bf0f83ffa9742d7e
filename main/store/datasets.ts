import type { Database } from 'better-sqlite3';
import type { DatasetInfo } from '@core/contract/datasets';
import { currentCount, isCurrent } from '@core/data/current-cases';
import { datasetOrigin, EXCLUDED, UNLABELLED, type Dataset } from '@core/data/dataset';
import { InputError } from '@core/errors';
import type { LoggedRead } from '@core/labelling/opinions';
import { classesNow, listClasses } from './classes';
import { hasImages } from './images';
import { inRoundOne, latestEntries, loggedBatches } from './label-log';
import { insertRow, now, selectRow, selectValue, selectValues, stillThere } from './sql';
import { sweep } from './sweep';
import { dropUnusedTables, loadTable, storeTable, type DataTable, type TableToStore } from './tables';

export interface DatasetRecord extends Pick<DatasetInfo, 'id' | 'name' | 'source' | 'createdAt' | 'rows'> {
  readonly labelName: string | null;
  readonly tableId: number;
  readonly origin: string;
  /** `rows` counts these too. */
  readonly removed: readonly number[];
}

export function datasetRecord(db: Database, datasetId: number): DatasetRecord {
  type Row = Omit<DatasetRecord, 'removed'> & { removed: string };
  const sql = `SELECT dataset.id, name, source, created_at AS createdAt, label_name AS labelName, table_id AS tableId, rows, origin, removed
    FROM dataset JOIN data_table ON data_table.id = table_id WHERE dataset.id = ?`;
  const record = stillThere('dataset', selectRow<Row>(db, sql, datasetId));
  return { ...record, removed: JSON.parse(record.removed) as number[] };
}

export type CountedEntry = LoggedRead & { readonly cases: number };

/** The latest entries of the current cases, each with how many have it. Every count of labels starts here. */
export function currentEntries(db: Database, datasetId: number): CountedEntry[] {
  const isHere = isCurrent(datasetRecord(db, datasetId));
  const counts = new Map<LoggedRead, { cases: number }>();
  const entries = latestEntries(db, datasetId);
  for (let row = 0; row < entries.length; row++) {
    const entry = entries[row];
    if (!entry || !isHere(row)) continue;
    const count = counts.get(entry);
    if (count) count.cases++;
    else counts.set(entry, { cases: 1 });
  }
  return Array.from(counts, ([entry, { cases }]) => ({ ...entry, cases }));
}

export function datasetInfo(db: Database, datasetId: number): DatasetInfo {
  const { id, name, source, createdAt, tableId, origin, ...record } = datasetRecord(db, datasetId);
  const rows = currentCount(record);
  const features = "SELECT count(*) FROM data_column WHERE table_id = ? AND role = 'feature'";
  const counts = { labelled: 0, unlabelled: 0, unsure: 0, excluded: 0, accepted: 0 };
  const merged = classesNow(db, id);
  const classes = new Map(listClasses(db, id).map((info) => [info.id, { ...info, count: 0, accepted: 0 }]));
  for (const { state, classId, accepted, cases } of currentEntries(db, id)) {
    counts[accepted ? 'accepted' : state] += cases;
    const tally = classes.get(merged.get(classId ?? 0) ?? 0);
    if (tally) tally[accepted ? 'accepted' : 'count'] += cases;
  }
  counts.unlabelled = rows - counts.labelled - counts.accepted - counts.unsure - counts.excluded;
  return {
    ...{ id, name, source, createdAt, rows, counts },
    removed: record.rows - rows,
    features: Number(selectValue(db, features, tableId)),
    hasImages: hasImages(db, id),
    origin: datasetOrigin.parse(JSON.parse(origin)),
    classes: [...classes.values()],
  };
}

export const listDatasets = (db: Database): DatasetInfo[] =>
  selectValues<number>(db, 'SELECT id FROM dataset ORDER BY id DESC').map((id) => datasetInfo(db, id));

/**
 * The labels as they stand, with classes in the order of `listClasses`. An unsure case is unlabelled,
 * and so is an accepted suggestion unless `withAccepted` is set.
 */
export function currentLabels(
  db: Database,
  datasetId: number,
  withAccepted = false,
): Pick<Dataset, 'classes' | 'labels'> {
  const classes = listClasses(db, datasetId);
  const merged = classesNow(db, datasetId);
  const indexOf = new Map(classes.map(({ id }, index) => [id, index]));
  const { rows, removed } = datasetRecord(db, datasetId);
  const labels = new Int32Array(rows).fill(UNLABELLED);
  // Cases share their entry, so each batch is judged once, and a later one overwrites it.
  for (const { entry, rows: own } of loggedBatches(db, datasetId).filter(inRoundOne)) {
    const counts = entry.classId !== null && (withAccepted || !entry.accepted);
    const given = counts ? indexOf.get(merged.get(entry.classId) ?? 0) : undefined;
    const label = entry.state === 'excluded' ? EXCLUDED : (given ?? UNLABELLED);
    for (let at = 0; at < own.length; at++) labels[own[at]] = label;
  }
  for (const row of removed) labels[row] = EXCLUDED;
  return { classes: classes.map(({ name }) => name), labels };
}

export function loadDataset(db: Database, datasetId: number, withAccepted = false): Dataset {
  const { tableId, labelName } = datasetRecord(db, datasetId);
  return { ...loadTable(db, tableId), labelName, ...currentLabels(db, datasetId, withAccepted) };
}

export interface Storing {
  readonly signal?: AbortSignal;
  /** More to write in the same transaction. */
  readonly alongside?: (datasetId: number) => void;
}

/** Stores its values. Its labels belong in the log. */
export function insertDataset(
  db: Database,
  name: string,
  source: string,
  dataset: Dataset,
  { signal, alongside }: Storing = {},
): Promise<number> {
  const sql = 'INSERT INTO dataset (name, source, label_name, table_id, created_at) VALUES (?, ?, ?, ?, ?)';
  const attach = (tableId: number) => {
    const datasetId = insertRow(db, sql, name, source, dataset.labelName, tableId, now());

    alongside?.(datasetId);
    return datasetId;
  };
  return storeTable(db, dataset, attach, signal);
}

/** Gives a dataset new values, made from those of `before`. Experiments keep the table that they ran on. */
export async function replaceTable(
  db: Database,
  before: DatasetRecord,
  table: TableToStore,
  { signal, alongside }: Storing = {},
): Promise<void> {
  const attach = (tableId: number) => {
    const update = db.prepare('UPDATE dataset SET table_id = ? WHERE id = ? AND table_id = ?');
    if (update.run(tableId, before.id, before.tableId).changes === 0) {
      throw new InputError('The dataset changed while this was being saved. Try again.');
    }
    alongside?.(before.id);
    dropUnusedTables(db, [before.tableId]);
  };
  await storeTable(db, table, attach, signal);
  // The change is made. What cannot be swept now is when the workspace closes or opens.
  await sweep(db).catch(() => undefined);
}

export function nameLabel(db: Database, datasetId: number, labelName: string | null): void {
  db.prepare('UPDATE dataset SET label_name = ? WHERE id = ?').run(labelName, datasetId);
}

export function renameDataset(db: Database, datasetId: number, name: string): void {
  db.prepare('UPDATE dataset SET name = ? WHERE id = ?').run(name, datasetId);
}

/** Removes its values, images, labels, experiments and models, and leaves none of their bytes in the file. */
export async function deleteDataset(db: Database, datasetId: number): Promise<void> {
  const used = tablesOf(db, datasetRecord(db, datasetId).id);
  db.transaction(() => {
    db.prepare('UPDATE image SET dataset_id = NULL WHERE dataset_id = ?').run(datasetId);
    db.prepare('DELETE FROM dataset WHERE id = ?').run(datasetId);
    dropUnusedTables(db, used);
  })();
  await sweep(db);
}

export const tableOf = (db: Database, datasetId: number): DataTable =>
  loadTable(db, datasetRecord(db, datasetId).tableId);

/** Every version of a dataset's table that is kept. */
export function tablesOf(db: Database, datasetId: number): number[] {
  const sql = `SELECT table_id FROM dataset WHERE id = :datasetId UNION SELECT table_id FROM experiment WHERE dataset_id = :datasetId
    UNION SELECT table_before FROM dataset_change WHERE dataset_id = :datasetId AND table_before IS NOT NULL
    UNION SELECT table_id FROM sent_pack JOIN label_step ON label_step.id = step_id WHERE dataset_id = :datasetId`;
  return selectValues(db, sql, { datasetId });
}
