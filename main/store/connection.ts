import { statSync } from 'node:fs';
import { toNamespacedPath } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { InputError } from '@core/errors';
import { isHeld, saltOf } from '../files/identity';
import type { WorkspaceKey } from '../files/keys';

/** The first page is checked by its key, so damage there looks the same. */
export class WrongKeyError extends InputError {
  constructor() {
    super(
      'That is not the passphrase or the recovery key of this workspace. Nothing was changed. If you are sure of it, the file is damaged: restore a backup.',
    );
  }
}

export class DamageError extends InputError {}

export const damage = (part: string) =>
  new DamageError(`The workspace is damaged: ${part} not as saved. Restore a backup from the File menu.`);

const keys = new WeakMap<Database, WorkspaceKey>();

export const keyOf = (db: Database) => keys.get(db);

/** SQLite takes a key in this form as it is, and derives nothing. */
export const rawKey = (key?: WorkspaceKey) => (key ? `raw:${key.secret}${key.salt}` : '');

export function applyKey(db: Database, key: WorkspaceKey): void {
  // It authenticates each page, and with a processor's AES instructions takes a fraction of ChaCha20's time.
  db.pragma("cipher = 'aegis'");
  db.pragma("algorithm = 'aegis-256'");
  db.pragma(`key = '${rawKey(key)}'`);
  // The files of a large sort would not be encrypted.
  db.pragma('temp_store = MEMORY');
  keys.set(db, key);
}

/** Windows allows 259 characters, and a journal's name has 8 more. */
const LONGEST_PLAIN_PATH = 251;

/** Node writes a longer path in the form that lifts Windows' limit, but SQLite does not. */
export const sqlitePath = (path: string) =>
  path.length > LONGEST_PLAIN_PATH ? toNamespacedPath(path) : path;

const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size;

/** Opens or creates a file, and keeps every lock that it takes. */
export function connect(path: string, key?: WorkspaceKey): Database {
  const size = sizeOf(path);
  // SQLite would take it for a new database.
  if (size !== undefined && size <= 1)
    throw new DamageError(
      'The workspace is damaged: its file is empty. Restore a backup from the File menu.',
    );
  // With no key, SQLite would take an encrypted journal for a torn one, and throw it away.
  if (size && !isHeld(path) && saltOf(path) !== key?.salt) throw new WrongKeyError();
  const db = new Sqlite(sqlitePath(path), { timeout: 1000 });
  try {
    if (key) applyKey(db, key);
    db.pragma('locking_mode = EXCLUSIVE');
    db.pragma('schema_version');
    return db;
  } catch (error) {
    db.close();
    // After a crash, the first page to be read is one of the journal's.
    const signs = ['SQLITE_NOTADB', sizeOf(`${path}-journal`) && 'SQLITE_CORRUPT'];
    throw key && error instanceof Sqlite.SqliteError && signs.includes(error.code)
      ? new WrongKeyError()
      : error;
  }
}
