import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import type { z } from 'zod';
import type { Headline } from '@core/contract/experiments';
import { InputError } from '@core/errors';
import type { ExperimentResult } from '@core/experiment/results/result';
import { toJson } from '@core/stored';
import { readStudyResult, type StudyResult } from '@core/studies/result';
import { frozenSnapshot, markEnded } from './experiments';
import { insertRow, selectValue } from './sql';

export function storeTask(db: Database, experimentId: number, position: number, result: unknown): void {
  const sql = 'INSERT OR REPLACE INTO experiment_task VALUES (?, ?, ?)';
  insertRow(db, sql, experimentId, position, toJson(result));
}

/** By position, with gaps where a task has not finished. */
export function loadTasks<Task>(
  db: Database,
  experimentId: number,
  schema: z.ZodType<Task>,
): (Task | undefined)[] {
  const stored = db.prepare<[number], { position: number; result: string }>(
    'SELECT position, result FROM experiment_task WHERE experiment_id = ?',
  );
  const tasks: (Task | undefined)[] = [];
  for (const { position, result } of stored.iterate(experimentId))
    tasks[position] = schema.parse(JSON.parse(result));
  return tasks;
}

export const countTasks = (db: Database, experimentId: number) =>
  Number(selectValue(db, 'SELECT count(*) FROM experiment_task WHERE experiment_id = ?', experimentId));

function headlineOf({ crossValidation, test, final }: ExperimentResult): Headline {
  const { accuracy, balancedAccuracy, auc } = (test ?? crossValidation).metrics;
  return {
    accuracy: accuracy?.value ?? null,
    balancedAccuracy: balancedAccuracy?.value ?? null,
    auc: auc?.value ?? null,
    onTest: test !== null,
    selected: final.selected.length,
    learner: final.fitted.learner,
  };
}

/** The result takes the place of the tasks that it was made from. */
export async function storeResult(
  db: Database,
  experimentId: number,
  result: ExperimentResult | StudyResult,
): Promise<void> {
  const headline = 'study' in result ? null : JSON.stringify(headlineOf(result));
  db.transaction(() => {
    db.prepare('INSERT INTO experiment_result VALUES (?, ?)').run(experimentId, toJson(result));
    db.prepare('UPDATE experiment SET headline = ? WHERE id = ?').run(headline, experimentId);
    markEnded(db, experimentId, { status: 'done', error: null });
  })();
  // Erasing them takes as long again. If it fails, the run is still done, and the next opening erases them.
  await setImmediate();
  try {
    dropSpentTasks(db);
  } catch {
    return;
  }
}

export function dropSpentTasks(db: Database): void {
  db.exec('DELETE FROM experiment_task WHERE experiment_id IN (SELECT experiment_id FROM experiment_result)');
}

/** Not yet parsed. The cautions are its snapshot's, for the upgrade of a result that lacks them. */
export function storedResult(db: Database, experimentId: number, kind: 'run' | 'study') {
  const sql =
    'SELECT CAST(result AS BLOB) FROM experiment_result JOIN experiment ON id = experiment_id WHERE id = ? AND kind = ?';
  const json = selectValue<Buffer>(db, sql, experimentId, kind);
  if (json === undefined) throw new InputError(`That experiment is not a finished ${kind}.`);
  return { json, cautions: frozenSnapshot(db, experimentId).provenance.cautions };
}

/** True when two results are stored byte for byte alike, which is quick to tell. */
export function storedAlike(db: Database, firstId: number, secondId: number): boolean {
  const sql = `SELECT first.result = second.result FROM experiment_result AS first, experiment_result AS second
    WHERE first.experiment_id = ? AND second.experiment_id = ?`;
  return selectValue(db, sql, firstId, secondId) === 1;
}

export function loadStudyResult(db: Database, experimentId: number): StudyResult {
  const { json, cautions } = storedResult(db, experimentId, 'study');
  return readStudyResult(JSON.parse(json.toString()), cautions);
}
