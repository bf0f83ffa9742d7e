import type { Database } from 'better-sqlite3';
import type { ClassInfo } from '@core/contract/datasets';
import type { ClassState } from '@core/labelling/undo';

/** The classes in use, in the order of their keys. */
export function listClasses(db: Database, datasetId: number): ClassInfo[] {
  const sql =
    'SELECT id, name, colour FROM class WHERE dataset_id = ? AND merged_into IS NULL AND NOT deleted ORDER BY id';
  return db.prepare<[number], ClassInfo>(sql).all(datasetId);
}

/** By id, every class that the log may name. */
export function classStates(db: Database, datasetId: number): Map<number, ClassState> {
  const stored = db.prepare<[number], Omit<ClassState, 'deleted'> & { id: number; deleted: number }>(
    'SELECT id, name, colour, merged_into AS mergedInto, deleted FROM class WHERE dataset_id = ? ORDER BY id',
  );
  return new Map(
    stored.all(datasetId).map(({ id, deleted, ...state }) => [id, { ...state, deleted: deleted === 1 }]),
  );
}

/** For every class that the log may name, the class that it counts as now. */
export function classesNow(db: Database, datasetId: number): Map<number, number> {
  const states = classStates(db, datasetId);
  function follow(classId: number): number {
    const into = states.get(classId)?.mergedInto;
    return into ? follow(into) : classId;
  }
  return new Map([...states.keys()].map((classId) => [classId, follow(classId)]));
}

/** Gives a class's name by id, merged classes included. */
export function classNames(db: Database, datasetId: number): (classId: number | null) => string | null {
  const states = classStates(db, datasetId);
  return (classId) => states.get(classId ?? 0)?.name ?? null;
}

export function insertClass(db: Database, datasetId: number, name: string, colour: number): number {
  const insert = db.prepare('INSERT INTO class (dataset_id, name, colour) VALUES (?, ?, ?)');
  return Number(insert.run(datasetId, name, colour).lastInsertRowid);
}

export function setClassState(db: Database, classId: number, state: ClassState): void {
  const update = db.prepare(
    'UPDATE class SET name = ?, colour = ?, merged_into = ?, deleted = ? WHERE id = ?',
  );
  update.run(state.name, state.colour, state.mergedInto, Number(state.deleted), classId);
}
