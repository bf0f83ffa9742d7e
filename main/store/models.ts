import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { ModelInfo, ValidationInfo } from '@core/contract/models';
import { metrics } from '@core/evaluation/metrics';
import { application, type Application } from '@core/models/application';
import { readStoredModel, type ModelFile } from '@core/models/model-file';
import { modelSummary, summariseModel } from '@core/models/summary';
import { sum } from '@core/numbers';
import { toJson } from '@core/stored';
import { listClasses } from './classes';
import { insertRow, now, selectRow, selectRows, selectValue, stillThere } from './sql';

type ModelRow = Pick<ModelInfo, 'id' | 'name' | 'createdAt' | 'datasetName' | 'experimentId'> & {
  datasetId: number | null;
  summary: string;
};

const MODELS = `
  SELECT model.id, model.name, model.created_at AS createdAt, summary, model.dataset_id AS datasetId,
         dataset.name AS datasetName, experiment.id AS experimentId
  FROM model LEFT JOIN dataset ON dataset.id = model.dataset_id
             LEFT JOIN experiment ON experiment.id = experiment_id AND deleted_at IS NULL`;

function readModel(db: Database, { summary, datasetId, ...row }: ModelRow): ModelInfo {
  const { classes, ...described } = modelSummary.parse(JSON.parse(summary));
  const known = datasetId === null ? [] : listClasses(db, datasetId);
  const coloured = classes.map((name, index) => ({
    name,
    colour: known.find((one) => one.name === name)?.colour ?? index,
  }));
  return { ...row, ...described, classes: coloured };
}

export const listModels = (db: Database): ModelInfo[] =>
  selectRows<ModelRow>(db, `${MODELS} ORDER BY model.id DESC`).map((row) => readModel(db, row));

export const modelInfo = (db: Database, modelId: number): ModelInfo =>
  readModel(db, stillThere('model', selectRow<ModelRow>(db, `${MODELS} WHERE model.id = ?`, modelId)));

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

const headline = z.object({ cases: z.int(), metrics, cautions: z.int() });

const VALIDATIONS = `
  SELECT validation.id, model_id AS modelId, model.name AS modelName, source_name AS sourceName,
         validation.created_at AS createdAt, headline
  FROM validation JOIN model ON model.id = model_id`;
type ValidationRow = Omit<ValidationInfo, keyof z.infer<typeof headline>> & { headline: string };
const readValidation = ({ headline: text, ...row }: ValidationRow): ValidationInfo => ({
  ...row,
  ...headline.parse(JSON.parse(text)),
});

/** Newest first, of one model or of all. */
export function listValidations(db: Database, modelId?: number): ValidationInfo[] {
  const sql = `${VALIDATIONS} WHERE model_id = coalesce(?, model_id) ORDER BY validation.id DESC`;
  return selectRows<ValidationRow>(db, sql, modelId ?? null).map(readValidation);
}

export const validationInfo = (db: Database, id: number): ValidationInfo =>
  readValidation(
    stillThere('validation', selectRow<ValidationRow>(db, `${VALIDATIONS} WHERE validation.id = ?`, id)),
  );

export function loadValidation(db: Database, validationId: number): Application {
  const text = selectValue<string>(db, 'SELECT result FROM validation WHERE id = ?', validationId);
  return application.parse(JSON.parse(stillThere('validation', text)));
}

/** The same validation done again is kept once. */
export function storeValidation(
  db: Database,
  {
    modelId,
    datasetId,
    sourceName,
  }: Pick<ValidationInfo, 'modelId' | 'sourceName'> & { datasetId: number | null },
  applied: Application,
): number {
  const result = toJson(applied);
  const same =
    'SELECT id FROM validation WHERE model_id = ? AND dataset_id IS ? AND source_name = ? AND result = ?';
  const kept = selectValue<number>(db, same, modelId, datasetId, sourceName, result);
  if (kept !== undefined) return kept;
  const { validation, cautions } = applied;
  const line = {
    cases: sum(validation?.confusion.flat() ?? []),
    metrics: validation?.metrics,
    cautions: cautions.length,
  };
  const sql = 'INSERT INTO validation VALUES (NULL, ?, ?, ?, ?, ?, ?)';
  return insertRow(db, sql, modelId, datasetId, sourceName, now(), JSON.stringify(line), result);
}

export function deleteValidation(db: Database, validationId: number): void {
  db.prepare('DELETE FROM validation WHERE id = ?').run(validationId);
}

/** The dataset that its cases came from, if they came from one, and the one that its model was trained on. */
export function validationDatasets(db: Database, id: number): Record<'own' | 'training', number | null> {
  const sql =
    'SELECT validation.dataset_id AS own, model.dataset_id AS training FROM validation JOIN model ON model.id = model_id WHERE validation.id = ?';
  return selectRow(db, sql, id) ?? { own: null, training: null };
}
