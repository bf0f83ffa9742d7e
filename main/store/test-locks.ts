import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { testLock, type TestLock } from '@core/resampling/test-lock';
import { selectRows, selectValue, selectValues } from './sql';

const lastRead = new WeakMap<Database, { stored: string; lock: TestLock }>();

/** The very same object while it stays as it is, since it may list many cases and most requests ask for it. */
export function readTestLock(db: Database, datasetId: number): TestLock | null {
  const stored = selectValue<string>(db, 'SELECT lock FROM test_lock WHERE dataset_id = ?', datasetId);
  if (stored === undefined) return null;
  const last = lastRead.get(db);
  const lock = last?.stored === stored ? last.lock : testLock.parse(JSON.parse(stored));
  lastRead.set(db, { stored, lock });
  return lock;
}

export function writeTestLock(db: Database, datasetId: number, lock: TestLock | null): void {
  if (lock) db.prepare('INSERT INTO test_lock VALUES (?, ?)').run(datasetId, JSON.stringify(lock));
  else db.prepare('DELETE FROM test_lock WHERE dataset_id = ?').run(datasetId);
}

export function recordScoring(
  db: Database,
  datasetId: number,
  rows: readonly number[],
  experimentId: number | null,
): void {
  db.prepare('INSERT INTO test_scoring VALUES (?, ?, ?)').run(datasetId, experimentId, JSON.stringify(rows));
}

const parseRows = (text: string) => z.array(z.int()).parse(JSON.parse(text));

/** How often any of these rows has been scored as a locked test case. A run that was given up showed nothing. */
export function countScorings(db: Database, datasetId: number, rows: readonly number[]): number {
  const sql = `SELECT rows FROM test_scoring LEFT JOIN experiment ON experiment.id = experiment_id
    WHERE test_scoring.dataset_id = ? AND coalesce(status, 'done') NOT IN ('failed', 'cancelled')`;
  const own = new Set(rows);
  const scorings = selectValues<string>(db, sql, datasetId).map(parseRows);
  return scorings.filter((scored) => scored.some((row) => own.has(row))).length;
}

const USES = `SELECT dataset_id, length(labels) / 4 AS size, coalesce(provenance ->> '$.locked.rows', '[]') AS locked
  FROM experiment JOIN experiment_snapshot ON experiment_id = id WHERE status = 'done'`;

/** How many finished experiments were given any of these rows, whether or not they have been deleted. */
export function countUses(db: Database, datasetId: number, rows: readonly number[]): number {
  const sql = `SELECT size, locked FROM (${USES} UNION ALL SELECT * FROM deleted_use) WHERE dataset_id = ?`;
  return selectRows<{ size: number; locked: string }>(db, sql, datasetId).filter(({ size, locked }) => {
    const withheld = new Set(parseRows(locked));
    return rows.some((row) => row < size && !withheld.has(row));
  }).length;
}

/** Which cases they used is kept, and so are their looks. One that was given up had none. */
export function eraseDeletedExperiments(db: Database): void {
  db.exec(`
    INSERT INTO deleted_use ${USES} AND deleted_at IS NOT NULL;
    DELETE FROM test_scoring WHERE experiment_id IN
      (SELECT id FROM experiment WHERE deleted_at IS NOT NULL AND status IN ('failed', 'cancelled'));
    DELETE FROM experiment WHERE deleted_at IS NOT NULL;
  `);
}
