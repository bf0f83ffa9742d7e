import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { ValidationInfo } from '@core/contract/models';
import { metrics } from '@core/evaluation/metrics';
import { application, type Application } from '@core/models/application';
import { sum } from '@core/numbers';
import { toJson } from '@core/stored';
import { insertRow, now, selectRow, selectRows, selectValue, stillThere } from './sql';

const headline = z.object({ cases: z.int(), metrics, cautions: z.int() });

const SELECT = `
  SELECT validation.id, model_id AS modelId, model.name AS modelName, source_name AS sourceName,
         validation.created_at AS createdAt, headline
  FROM validation JOIN model ON model.id = model_id`;
type Row = Omit<ValidationInfo, keyof z.infer<typeof headline>> & { headline: string };
const readInfo = ({ headline: text, ...row }: Row): ValidationInfo => ({
  ...row,
  ...headline.parse(JSON.parse(text)),
});

/** Newest first, of one model or of all. */
export function listValidations(db: Database, modelId?: number): ValidationInfo[] {
  const sql = `${SELECT} WHERE model_id = coalesce(?, model_id) ORDER BY validation.id DESC`;
  return selectRows<Row>(db, sql, modelId ?? null).map(readInfo);
}

export const validationInfo = (db: Database, id: number): ValidationInfo =>
  readInfo(stillThere('validation', selectRow<Row>(db, `${SELECT} WHERE validation.id = ?`, id)));

export function loadValidation(db: Database, validationId: number): Application {
  const text = selectValue<string>(db, 'SELECT result FROM validation WHERE id = ?', validationId);
  return application.parse(JSON.parse(stillThere('validation', text)));
}

interface Validated {
  readonly modelId: number;
  readonly datasetId: number | null;
  readonly sourceName: string;
}

/** The same validation done again is kept once. */
export function storeValidation(
  db: Database,
  { modelId, datasetId, sourceName }: Validated,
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
