import type { Database } from 'better-sqlite3';

/** Gives a reader's name by id. Labels that came with the dataset's own file have no reader. */
export function readerNames(db: Database): (readerId: number | null) => string {
  const names = new Map(db.prepare<[], [number, string]>('SELECT id, name FROM reader').raw().all());
  return (readerId) => names.get(readerId ?? 0) ?? 'Source file';
}
