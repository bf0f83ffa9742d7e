import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import type { ClassInfo } from '@core/contract/datasets';
import type { StepKind } from '@core/labelling/sources';
import { classState, type ClassChange, type ClassState } from '@core/labelling/undo';
import { insertRow, selectRows } from './sql';

/** The classes in use, in the order of their keys. */
export function listClasses(db: Database, datasetId: number): ClassInfo[] {
  const sql =
    'SELECT id, name, colour FROM class WHERE dataset_id = ? AND merged_into IS NULL AND NOT deleted ORDER BY id';
  return selectRows<ClassInfo>(db, sql, datasetId);
}

/** By id, every class that the log may name. */
export function classStates(db: Database, datasetId: number): Map<number, ClassState> {
  const sql =
    'SELECT id, name, colour, merged_into AS mergedInto, deleted FROM class WHERE dataset_id = ? ORDER BY id';
  type Row = Omit<ClassState, 'deleted'> & { id: number; deleted: number };
  const stored = selectRows<Row>(db, sql, datasetId);
  return new Map(stored.map(({ id, deleted, ...state }) => [id, { ...state, deleted: deleted === 1 }]));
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

/** Gives the name of the class that a logged one counts as now. */
export function classNamesNow(db: Database, datasetId: number): (classId: number | null) => string | null {
  const merged = classesNow(db, datasetId);
  const nameOf = classNames(db, datasetId);
  return (classId) => nameOf(merged.get(classId ?? 0) ?? null);
}

export const insertClass = (db: Database, datasetId: number, name: string, colour: number) =>
  insertRow(db, 'INSERT INTO class (dataset_id, name, colour) VALUES (?, ?, ?)', datasetId, name, colour);

export function setClassState(db: Database, classId: number, state: ClassState): void {
  const sql = 'UPDATE class SET name = ?, colour = ?, merged_into = ?, deleted = ? WHERE id = ?';
  db.prepare(sql).run(state.name, state.colour, state.mergedInto, Number(state.deleted), classId);
}

/** Runs `append`, which gives the id of the step that it logged, and records with that step what it did to the classes. */
export function withClassChanges(db: Database, datasetId: number, append: () => number): number {
  const insert = db.prepare('INSERT INTO class_change VALUES (?, ?, ?, ?)');
  return db.transaction(() => {
    const earlier = classStates(db, datasetId);
    const stepId = append();
    for (const [classId, after] of classStates(db, datasetId)) {
      const before = earlier.get(classId) ?? { ...after, deleted: true };
      if (!isDeepStrictEqual(before, after))
        insert.run(stepId, classId, JSON.stringify(before), JSON.stringify(after));
    }
    return stepId;
  })();
}

/** Oldest first. */
export function classChanges(db: Database, datasetId: number): (ClassChange & { kind: StepKind })[] {
  type Row = { step: number; kind: StepKind; classId: number; before: string; after: string };
  const sql = `SELECT step_id AS step, kind, class_id AS classId, before, after
    FROM class_change CROSS JOIN label_step ON label_step.id = step_id WHERE dataset_id = ? ORDER BY step_id, class_id`;
  return selectRows<Row>(db, sql, datasetId).map(({ before, after, ...change }) => ({
    ...change,
    before: classState.parse(JSON.parse(before)),
    after: classState.parse(JSON.parse(after)),
  }));
}

/** Gives the name that a class had once a step was done, so that a rename leaves the past as it was. */
export function classNamesAt(db: Database, datasetId: number) {
  const nameNow = classNames(db, datasetId);
  const renames = classChanges(db, datasetId).filter(({ before, after }) => before.name !== after.name);
  return (classId: number | null, step: number) =>
    renames.find((change) => change.classId === classId && change.step > step)?.before.name ??
    nameNow(classId);
}
