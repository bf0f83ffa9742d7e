// Statements that are run once. One that runs for each of many rows is prepared where it is used.
import type { Database } from 'better-sqlite3';
import { InputError } from '@core/errors';

export const selectRows = <Row>(db: Database, sql: string, ...bound: unknown[]) =>
  db.prepare<unknown[], Row>(sql).all(...bound);

export const selectRow = <Row>(db: Database, sql: string, ...bound: unknown[]) =>
  db.prepare<unknown[], Row>(sql).get(...bound);

/** The first column of each row. */
export function selectValues<Value>(db: Database, sql: string, ...bound: unknown[]): Value[] {
  const statement = db.prepare<unknown[], Value>(sql).pluck();
  return statement.all(...bound);
}

export const selectValue = <Value>(db: Database, sql: string, ...bound: unknown[]) =>
  selectValues<Value>(db, sql, ...bound).at(0);

/** Gives the id of the new row. */
export const insertRow = (db: Database, sql: string, ...bound: unknown[]) =>
  Number(db.prepare(sql).run(...bound).lastInsertRowid);

/** A page may ask for what has been deleted since it was drawn. */
export function stillThere<Found>(noun: string, found: Found | undefined): Found {
  if (found === undefined) throw new InputError(`That ${noun} is no longer in the workspace.`);
  return found;
}

export const now = () => new Date().toISOString();
