import type { Database } from 'better-sqlite3';
import type { ClassInfo } from '@core/contract/datasets';
import { InputError } from '@core/errors';
import { classKey } from '@core/formats/labels';
import { LIMITS } from '@core/limits';

/** The classes in use, in the order of their keys. */
export function listClasses(db: Database, datasetId: number): ClassInfo[] {
  const sql = 'SELECT id, name, colour FROM class WHERE dataset_id = ? AND merged_into IS NULL ORDER BY id';
  return db.prepare<[number], ClassInfo>(sql).all(datasetId);
}

/** The id of the class with this name, whatever its letter case. It is added if it is new. */
export function ensureClass(db: Database, datasetId: number, name: string, wantedColour = 0): number {
  const classes = listClasses(db, datasetId);
  const known = classes.find((other) => classKey(other.name) === classKey(name));
  if (known) return known.id;
  if (classes.length >= LIMITS.classes)
    throw new InputError(`A dataset can have at most ${LIMITS.classes} classes.`);
  let colour = wantedColour;
  while (classes.some((other) => other.colour === colour)) colour++;
  const insert = db.prepare('INSERT INTO class (dataset_id, name, colour) VALUES (?, ?, ?)');
  return Number(insert.run(datasetId, name, colour).lastInsertRowid);
}

/** For every class that the log may name, the class that it counts as now. `merged_into` always names a class in use. */
export function classesNow(db: Database, datasetId: number): Map<number, number> {
  const sql = 'SELECT id, coalesce(merged_into, id) FROM class WHERE dataset_id = ?';
  return new Map(db.prepare<[number], [number, number]>(sql).raw().all(datasetId));
}

export function requireClass(db: Database, datasetId: number, classId: number): void {
  if (!listClasses(db, datasetId).some(({ id }) => id === classId))
    throw new InputError('That class is no longer in the dataset.');
}

/** Gives a class's name by id, merged classes included. */
export function classNames(db: Database, datasetId: number): (classId: number | null) => string | null {
  const names = new Map(
    db
      .prepare<[number], [number, string]>('SELECT id, name FROM class WHERE dataset_id = ?')
      .raw()
      .all(datasetId),
  );
  return (classId) => names.get(classId ?? 0) ?? null;
}

function requireFreeName(db: Database, datasetId: number, name: string, ownId?: number): void {
  const other = listClasses(db, datasetId).find(
    (info) => info.id !== ownId && classKey(info.name) === classKey(name),
  );
  if (other)
    throw new InputError(
      `There is already a class "${other.name}". Choose another name${ownId ? ', or merge the two' : ''}.`,
    );
}

export function addClass(db: Database, datasetId: number, name: string): void {
  requireFreeName(db, datasetId, name);
  ensureClass(db, datasetId, name);
}

export function editClass(db: Database, datasetId: number, { id, name, colour }: ClassInfo): void {
  requireClass(db, datasetId, id);
  requireFreeName(db, datasetId, name, id);
  db.prepare('UPDATE class SET name = ?, colour = ? WHERE id = ?').run(name, colour, id);
}

/** The labels of `classId` count as `intoId` from now on. The log keeps the class that each was given. */
export function mergeClass(db: Database, datasetId: number, classId: number, intoId: number): void {
  for (const id of [classId, intoId]) requireClass(db, datasetId, id);
  if (classId === intoId) throw new InputError('Choose another class to merge into.');
  db.prepare('UPDATE class SET merged_into = :intoId WHERE :classId IN (id, merged_into)').run({
    classId,
    intoId,
  });
}
