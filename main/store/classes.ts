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
export function ensureClass(db: Database, datasetId: number, name: string): number {
  const classes = listClasses(db, datasetId);
  const known = classes.find((other) => classKey(other.name) === classKey(name));
  if (known) return known.id;
  if (classes.length >= LIMITS.classes) throw new InputError(`A dataset can have at most ${LIMITS.classes} classes.`);
  let colour = 0;
  while (classes.some((other) => other.colour === colour)) colour++;
  const insert = db.prepare('INSERT INTO class (dataset_id, name, colour) VALUES (?, ?, ?)');
  return Number(insert.run(datasetId, name, colour).lastInsertRowid);
}

/** For every class that the log may name, the class that it counts as now. `merged_into` always names a class in use. */
export function classesNow(db: Database, datasetId: number): Map<number, number> {
  const sql = 'SELECT id, coalesce(merged_into, id) FROM class WHERE dataset_id = ?';
  return new Map(db.prepare<[number], [number, number]>(sql).raw().all(datasetId));
}
