import type { Database } from 'better-sqlite3';
import type { z } from 'zod';
import type { Headline } from '@core/contract/experiments';
import { InputError } from '@core/errors';
import type { ExperimentResult } from '@core/experiment/results/result';
import { readStudyResult, type StudyResult } from '@core/studies/result';
import { inTurns, nextTurn } from '../files/turns';
import { documentParts, documentText, pieceIds, RESULT, storeDocument } from './documents';
import { frozenSnapshot, markEnded } from './experiments';
import { insertRow, selectValue } from './sql';
import { sweep } from './sweep';

export function storeTask(
  db: Database,
  experimentId: number,
  position: number,
  result: unknown,
): Promise<void> {
  const sql = 'INSERT OR REPLACE INTO experiment_task VALUES (?, ?, ?)';
  return storeDocument(db, [experimentId, position], result, (held) =>
    insertRow(db, sql, experimentId, position, held),
  );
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
  for (const { position, result } of stored.all(experimentId))
    tasks[position] = schema.parse(JSON.parse(documentText(db, [experimentId, position], result)));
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
  await storeDocument(db, [experimentId, RESULT], result, (held) => {
    db.prepare('INSERT INTO experiment_result VALUES (?, ?)').run(experimentId, held);
    db.prepare('UPDATE experiment SET headline = ? WHERE id = ?').run(headline, experimentId);
    markEnded(db, experimentId, { status: 'done', error: null });
  });
  // Erasing them takes as long again. If it fails, the run is still done, and the next opening erases them.
  await nextTurn();
  try {
    dropSpentTasks(db);
    await sweep(db);
  } catch {
    return;
  }
}

export function dropSpentTasks(db: Database): void {
  const spent = 'experiment_id IN (SELECT experiment_id FROM experiment_result)';
  db.transaction(() =>
    db.exec(
      `DELETE FROM experiment_task WHERE ${spent}; DELETE FROM experiment_piece WHERE document >= 0 AND ${spent}`,
    ),
  )();
}

function heldResult(db: Database, experimentId: number, kind: 'run' | 'study'): string {
  const sql =
    'SELECT result FROM experiment_result JOIN experiment ON id = experiment_id WHERE id = ? AND kind = ?';
  const held = selectValue<string>(db, sql, experimentId, kind);
  if (held === undefined) throw new InputError(`That experiment is not a finished ${kind}.`);
  return held;
}

/** Not yet parsed. The cautions are its snapshot's, for the upgrade of a result that lacks them. */
export async function storedResult(db: Database, experimentId: number, kind: 'run' | 'study') {
  const parts = documentParts(db, [experimentId, RESULT], heldResult(db, experimentId, kind));
  const { cautions } = frozenSnapshot(db, experimentId).provenance;
  const json: Buffer[] = [];
  await inTurns(parts, (part) => json.push(part));
  return { json: Buffer.concat(json), cautions };
}

/** True when two results are stored byte for byte alike, which is quick to tell. */
export function storedAlike(db: Database, firstId: number, secondId: number): boolean {
  const sql = `SELECT first.result = second.result FROM experiment_result AS first, experiment_result AS second
    WHERE first.experiment_id = ? AND second.experiment_id = ?`;
  const [first, second] = [firstId, secondId].map((id) => String(pieceIds(db, [id, RESULT])));
  return first === second && selectValue(db, sql, firstId, secondId) === 1;
}

export function loadStudyResult(db: Database, experimentId: number): StudyResult {
  const json = documentText(db, [experimentId, RESULT], heldResult(db, experimentId, 'study'));
  return readStudyResult(JSON.parse(json), frozenSnapshot(db, experimentId).provenance.cautions);
}
