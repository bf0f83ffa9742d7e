import { statSync } from 'node:fs';
import Sqlite, { type Database } from 'better-sqlite3';
import { InputError } from '@core/errors';
import { migrations as releasedMigrations } from './migrations';

/** "Cnsl". */
const APPLICATION_ID = 0x436e736c;
/** Checking a larger file would delay the start. Damage there is reported when it is met. */
const MOST_BYTES_CHECKED = 256 * 1024 ** 2;

const FAULTS: [code: RegExp, message: string][] = [
  [/^SQLITE_FULL/, 'The disk is full, so the change was not saved. Free some space and try again.'],
  [/^SQLITE_IOERR/, 'The disk failed or is full, so the change was not saved. Check it and try again.'],
  [
    /^SQLITE_(READONLY|CANTOPEN|PERM)/,
    'The workspace cannot be written: its folder is read-only or missing. Copy it to a folder of your own.',
  ],
  [/^SQLITE_(BUSY|LOCKED)/, 'The workspace is open in another program. Close it there and try again.'],
  [
    /^SQLITE_NOTADB/,
    'This file is not a Consilium workspace, or its start is damaged. It was left unchanged.',
  ],
  [/^SQLITE_CORRUPT/, 'The workspace is damaged. Restore a backup from the File menu.'],
];

/** Puts a storage failure in the user's terms. Any other error comes back as it is. */
export function explainStoreFault(error: unknown): unknown {
  const fault = error instanceof Sqlite.SqliteError && FAULTS.find(([code]) => code.test(error.code));
  return fault ? new InputError(fault[1]) : error;
}

/** Refuses, before anything is written, a file that is not ours, is too new or is damaged. Returns its version. */
function examine(db: Database, latest: number): number {
  const [owner, version, objects] = ['application_id', 'user_version', 'schema_version'].map((name) =>
    Number(db.pragma(name, { simple: true })),
  );
  if (owner !== APPLICATION_ID && (owner !== 0 || objects > 0)) {
    throw new InputError('This file is not a Consilium workspace. It was left unchanged.');
  }
  if (version > latest) {
    throw new InputError('This workspace is from a newer version of Consilium. Update the app to open it.');
  }
  if (
    statSync(db.name).size <= MOST_BYTES_CHECKED &&
    db.pragma('quick_check(1)', { simple: true }) !== 'ok'
  ) {
    throw new Sqlite.SqliteError('quick_check failed', 'SQLITE_CORRUPT');
  }
  return version;
}

async function migrate(db: Database, version: number, migrations: readonly string[]): Promise<void> {
  if (version === migrations.length) return;
  if (version > 0) await db.backup(`${db.name}.before-version-${migrations.length}.bak`);
  db.transaction(() => {
    for (const step of migrations.slice(version)) db.exec(step);
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  })();
}

/** Opens or creates a workspace, holds it against other programs, and brings it to the current format. */
export async function openWorkspace(path: string, migrations = releasedMigrations): Promise<Database> {
  let db: Database | undefined;
  try {
    db = new Sqlite(path, { timeout: 1000 });
    db.pragma('locking_mode = EXCLUSIVE');
    const version = examine(db, migrations.length);
    for (const setting of [
      'journal_mode = WAL',
      'synchronous = FULL',
      'foreign_keys = ON',
      'secure_delete = ON',
    ]) {
      db.pragma(setting);
    }
    await migrate(db, version, migrations);
    return db;
  } catch (error) {
    db?.close();
    throw explainStoreFault(error);
  }
}

/** Deleted pages are zeroed, but their old content stays in the write-ahead log until this is called. */
export function eraseDeleted(db: Database): void {
  db.pragma('wal_checkpoint(TRUNCATE)');
}

export const now = () => new Date().toISOString();
