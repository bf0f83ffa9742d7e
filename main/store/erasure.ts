// The one exception to logs that only grow and tables that never change.
import type { Database } from 'better-sqlite3';
import { EXCLUDED } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { bytesOf } from '@core/stored';
import { NEXT_RESULT, pieceIds, RESULT, storeDocument } from './documents';
import { frozenSnapshot, labelsHash } from './experiments';
import { selectRows, selectValues } from './sql';
import { dropUnusedTables } from './tables';

const erasures = new WeakMap<Database, number>();
/** Whatever was held in memory before this count last rose may hold what is gone. */
export const erasureCount = (db: Database) => erasures.get(db) ?? 0;

/** Deleted ones too, as they can be brought back. */
export const finishedExperiments = (db: Database, datasetId: number) =>
  selectRows<{ id: number; kind: 'run' | 'study' }>(
    db,
    "SELECT id, kind FROM experiment WHERE dataset_id = ? AND status = 'done'",
    datasetId,
  );

/** Stores a result beside the one that it is to replace. What it gives does that, within the erasure's transaction. */
export async function stageResult(db: Database, id: number, result: unknown): Promise<() => void> {
  const pieces = () => String(pieceIds(db, [id, NEXT_RESULT]));
  let [held, staged] = ['', ''];
  await storeDocument(db, [id, NEXT_RESULT], result, (text) => ([held, staged] = [text, pieces()]));
  return () => {
    if (pieces() !== staged) throw changedMeanwhile();
    db.prepare('DELETE FROM experiment_piece WHERE experiment_id = ? AND document = ?').run(id, RESULT);
    db.prepare('UPDATE experiment_piece SET document = ? WHERE experiment_id = ? AND document = ?').run(
      RESULT,
      id,
      NEXT_RESULT,
    );
    db.prepare('UPDATE experiment_result SET result = ? WHERE experiment_id = ?').run(held, id);
  };
}

export function dropStagedResults(db: Database, datasetId: number): void {
  db.prepare(`DELETE FROM experiment_piece WHERE document = ${NEXT_RESULT} AND ${OF_EXPERIMENTS}`).run(
    datasetId,
  );
}

export const changedMeanwhile = () =>
  new InputError('The dataset changed meanwhile, so nothing was erased. Try again.');

export function swapTables(db: Database, datasetId: number, successors: ReadonlyMap<number, number>): void {
  for (const [before, after] of successors) {
    const bound = { datasetId, before, after };
    db.prepare('UPDATE dataset SET table_id = :after WHERE id = :datasetId AND table_id = :before').run(
      bound,
    );
    db.prepare(
      'UPDATE experiment SET table_id = :after WHERE dataset_id = :datasetId AND table_id = :before',
    ).run(bound);
    db.prepare(
      'UPDATE dataset_change SET table_before = :after WHERE dataset_id = :datasetId AND table_before = :before',
    ).run(bound);
    db.prepare('UPDATE sent_pack SET table_id = ? WHERE table_id = ?').run(after, before);
  }
  dropUnusedTables(db, [...successors.keys()]);
  erasures.set(db, erasureCount(db) + 1);
}

const OF_EXPERIMENTS = 'experiment_id IN (SELECT id FROM experiment WHERE dataset_id = ?)';

/** Each place but a result that keeps text about a dataset: its table, its column, and which rows are the dataset's. */
const PLACES = {
  importNotes: ['import_note', 'text', 'dataset_id = ?'],
  importTopics: ['import_note', 'topic', 'dataset_id = ?'],
  changeSummaries: ['dataset_change', 'summary', 'dataset_id = ?'],
  changeDetails: ['dataset_change', 'details', 'dataset_id = ?'],
  labelNotes: ['label_entry', 'note', 'dataset_id = ?'],
  studyDetails: ['study_detail', 'text', 'dataset_id = ?'],
  runNames: ['experiment', 'name', 'dataset_id = ?'],
  runNotes: ['experiment', 'note', 'dataset_id = ?'],
  runErrors: ['experiment', 'error', 'dataset_id = ?'],
  specs: ['experiment', 'spec', 'dataset_id = ?'],
  testLock: ['test_lock', 'lock', 'dataset_id = ?'],
  provenance: ['experiment_snapshot', 'provenance', OF_EXPERIMENTS],
  modelNames: ['model', 'name', 'dataset_id = ?'],
  models: ['model', 'file', 'dataset_id = ?'],
  modelSummaries: ['model', 'summary', 'dataset_id = ?'],
  ownValidations: ['validation', 'result', 'dataset_id = ?'],
  otherValidations: [
    'validation',
    'result',
    'model_id IN (SELECT id FROM model WHERE model.dataset_id IS NOT validation.dataset_id AND model.dataset_id = ?)',
  ],
};
export type Place = keyof typeof PLACES;

/** `change` also gets the row's id. */
export function rewrite(
  db: Database,
  datasetId: number,
  place: Place,
  change: (text: string, id: number) => string,
): void {
  const [table, column, condition] = PLACES[place];
  const read = db.prepare<[number], string>(`SELECT ${column} FROM ${table} WHERE rowid = ?`).pluck();
  const write = db.prepare(`UPDATE ${table} SET ${column} = ? WHERE rowid = ?`);
  for (const id of selectValues<number>(
    db,
    `SELECT rowid FROM ${table} WHERE ${column} IS NOT NULL AND ${condition}`,
    datasetId,
  )) {
    const text = read.get(id) ?? '';
    const changed = change(text, id);
    if (changed !== text) write.run(changed, id);
  }
}

/** Their labels, reads, notes and images. A row keeps its place, so an image leaves a blank record. */
export function eraseCases(db: Database, datasetId: number, erased: readonly number[]): void {
  const bound = { datasetId, erased: JSON.stringify(erased) };
  const among = 'IN (SELECT value FROM json_each(:erased))';
  const images = `dataset_id = :datasetId AND row ${among}`;
  for (const sql of [
    `UPDATE label_entry SET rows = (SELECT json_group_array(value) FROM json_each(rows) WHERE value NOT ${among})
     WHERE dataset_id = :datasetId AND EXISTS (SELECT 1 FROM json_each(rows) WHERE value ${among})`,
    "DELETE FROM label_entry WHERE dataset_id = :datasetId AND rows = '[]'",
    `DELETE FROM read_time WHERE row ${among} AND step_id IN (SELECT id FROM label_step WHERE dataset_id = :datasetId)`,
    `DELETE FROM image_copy WHERE image_id IN (SELECT id FROM image WHERE ${images})`,
    `DELETE FROM image WHERE id IN (SELECT image_id FROM slide_source WHERE stopped_at IS NOT NULL)
       AND sha256 IN (SELECT sha256 FROM image WHERE ${images})`,
    `DELETE FROM slide WHERE image_id IN (SELECT id FROM image WHERE ${images})`,
    `UPDATE image SET name = 'erased ' || id, path = '', sha256 = lower(hex(randomblob(32))), outline = '[]', doubt = NULL,
       perceptual_hash = lower(hex(randomblob(length(perceptual_hash) / 2))) WHERE ${images}`,
  ])
    db.prepare(sql).run(bound);
  const freeze = db.prepare('UPDATE experiment_snapshot SET labels = ? WHERE experiment_id = ?');
  const stamp = db.prepare('UPDATE experiment SET labels_hash = ? WHERE id = ?');
  for (const id of selectValues<number>(db, 'SELECT id FROM experiment WHERE dataset_id = ?', datasetId)) {
    const { classes, labels, regions } = frozenSnapshot(db, id);
    for (const row of erased) if (row < labels.length) labels[row] = EXCLUDED;
    freeze.run(bytesOf(labels), id);
    stamp.run(labelsHash({ classes, labels, regions }), id);
  }
}

/** A finished task holds predictions, so an interrupted run starts again. */
export function dropTasks(db: Database, datasetId: number): void {
  db.prepare(`DELETE FROM experiment_task WHERE ${OF_EXPERIMENTS}`).run(datasetId);
  db.prepare(`DELETE FROM experiment_piece WHERE document >= 0 AND ${OF_EXPERIMENTS}`).run(datasetId);
}

/** A model whose run is gone has no `experimentId`. */
export const modelsOf = (db: Database, datasetId: number) =>
  selectRows<{ id: number; name: string; experimentId: number | null }>(
    db,
    'SELECT id, name, experiment_id AS experimentId FROM model WHERE dataset_id = ?',
    datasetId,
  );
