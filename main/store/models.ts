import type { Database } from 'better-sqlite3';
import type { ModelInfo } from '@core/contract/models';
import { readStoredModel, type ModelFile } from '@core/models/model-file';
import { modelSummary, summariseModel } from '@core/models/summary';
import { listClasses } from './classes';
import { insertRow, now, selectRow, selectRows, stillThere } from './sql';

type ModelRow = Pick<ModelInfo, 'id' | 'name' | 'createdAt' | 'datasetName' | 'experimentId'> & {
  datasetId: number | null;
  summary: string;
};

const SELECT = `
  SELECT model.id, model.name, model.created_at AS createdAt, summary, model.dataset_id AS datasetId,
         dataset.name AS datasetName, experiment.id AS experimentId
  FROM model LEFT JOIN dataset ON dataset.id = model.dataset_id
             LEFT JOIN experiment ON experiment.id = experiment_id AND deleted_at IS NULL`;

function readInfo(db: Database, { summary, datasetId, ...row }: ModelRow): ModelInfo {
  const { classes, ...described } = modelSummary.parse(JSON.parse(summary));
  const known = datasetId === null ? [] : listClasses(db, datasetId);
  const coloured = classes.map((name, index) => ({
    name,
    colour: known.find((one) => one.name === name)?.colour ?? index,
  }));
  return { ...row, ...described, classes: coloured };
}

export const listModels = (db: Database): ModelInfo[] =>
  selectRows<ModelRow>(db, `${SELECT} ORDER BY model.id DESC`).map((row) => readInfo(db, row));

export const modelInfo = (db: Database, modelId: number): ModelInfo =>
  readInfo(db, stillThere('model', selectRow<ModelRow>(db, `${SELECT} WHERE model.id = ?`, modelId)));

/** `run` is the experiment that trained it; an imported model has none. */
export function storeModel(db: Database, file: ModelFile, run?: { id: number; datasetId: number }): number {
  const sql =
    'INSERT INTO model (dataset_id, experiment_id, name, created_at, summary, file) VALUES (?, ?, ?, ?, ?, ?)';
  const [summary, text] = [summariseModel(file), file].map((part) => JSON.stringify(part));
  return insertRow(db, sql, run?.datasetId ?? null, run?.id ?? null, file.name, now(), summary, text);
}

/** Under the name that it has now. */
export function loadModel(db: Database, modelId: number): ModelFile {
  const sql = 'SELECT name, file FROM model WHERE id = ?';
  const row = stillThere('model', selectRow<{ name: string; file: string }>(db, sql, modelId));
  return { ...readStoredModel(JSON.parse(row.file)), name: row.name };
}

export function renameModel(db: Database, modelId: number, name: string): void {
  db.prepare('UPDATE model SET name = ? WHERE id = ?').run(name, modelId);
}

export function deleteModel(db: Database, modelId: number): void {
  db.prepare('DELETE FROM model WHERE id = ?').run(modelId);
}
