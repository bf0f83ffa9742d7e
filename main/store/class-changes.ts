import { isDeepStrictEqual } from 'node:util';
import type { Database } from 'better-sqlite3';
import type { StepKind } from '@core/labelling/sources';
import { classState, type ClassChange } from '@core/labelling/undo';
import { classNames, classStates } from './classes';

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
  const stored = db.prepare<
    [number],
    { step: number; kind: StepKind; classId: number; before: string; after: string }
  >(
    `SELECT step_id AS step, kind, class_id AS classId, before, after
     FROM class_change CROSS JOIN label_step ON label_step.id = step_id WHERE dataset_id = ? ORDER BY step_id, class_id`,
  );
  return stored.all(datasetId).map(({ before, after, ...change }) => ({
    ...change,
    before: classState.parse(JSON.parse(before)),
    after: classState.parse(JSON.parse(after)),
  }));
}

/** Gives the name that a class had once a step was done, so that a rename leaves the past as it was. */
export function classNamesAt(
  db: Database,
  datasetId: number,
): (classId: number | null, step: number) => string | null {
  const nameNow = classNames(db, datasetId);
  const renames = classChanges(db, datasetId).filter(({ before, after }) => before.name !== after.name);
  return (classId, step) =>
    renames.find((change) => change.classId === classId && change.step > step)?.before.name ??
    nameNow(classId);
}
