import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { InputError } from '@core/errors';
import { NO_READER, readerBasis, readerKey } from '@core/labelling/sources';
import { workspaceSetting } from './settings';
import { insertRow, selectRows } from './sql';

/** Who is labelling now, and on what basis. */
export const activeReader = workspaceSetting('reader', z.object({ readerId: z.int(), basis: readerBasis }));

/** For each reader's id, the first one on record of that name: the first release told "ZOË" from "Zoë". */
function firstSpellings(db: Database): Map<number, { id: number; name: string }> {
  const readers = selectRows<{ id: number; name: string }>(db, 'SELECT id, name FROM reader ORDER BY id');
  const first = new Map(readers.toReversed().map((reader) => [readerKey(reader.name), reader]));
  return new Map(readers.map((reader) => [reader.id, first.get(readerKey(reader.name)) ?? reader]));
}

export function listReaders(db: Database): string[] {
  const names = new Set([...firstSpellings(db).values()].map(({ name }) => name));
  return [...names].sort((a, b) => a.localeCompare(b));
}

/** The id of the reader with this name, whatever its letter case or spacing. It is added if it is new. */
export function ensureReader(db: Database, name: string): number {
  if (readerKey(name) === readerKey(NO_READER))
    throw new InputError(`"${NO_READER}" stands for labels that came with the data. Give a person's name.`);
  const known = [...firstSpellings(db).values()].find((reader) => readerKey(reader.name) === readerKey(name));
  return known?.id ?? insertRow(db, 'INSERT INTO reader (name) VALUES (?)', name);
}

/** Gives a reader's name by id. */
export function readerNames(db: Database): (readerId: number | null) => string {
  const readers = firstSpellings(db);
  return (readerId) => readers.get(readerId ?? 0)?.name ?? NO_READER;
}

export function requireReader(db: Database) {
  const reader = activeReader.read(db);
  if (!reader) throw new InputError('Give your name first, so that each label has its reader.');
  return reader;
}
