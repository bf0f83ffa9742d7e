import { accessSync, constants, existsSync, realpathSync, rmSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import Sqlite, { type Database } from 'better-sqlite3';
import { InputError } from '@core/errors';
import { APPLICATION_ID, fileIdentity, heldWorkspaces, upgradeCopyOf } from '../files/identity';
import type { WorkspaceKey } from '../files/keys';
import { connect, DamageError, keyOf } from './connection';
import { checkLinks, copyWorkspace, verifyCopy } from './copies';
import { dropLoosePieces } from './documents';
import { dropSpentTasks } from './experiment-results';
import { migrations as releasedMigrations, type Migration } from './migrations';
import { dropLooseImages } from './slide-sources';
import { sweepAtOnce } from './sweep';
import { dropUnusedTables } from './tables';
import { eraseDeletedExperiments } from './test-locks';

// Linux and macOS let an open file be renamed or deleted. SQLite would go on writing to it, with its journal
// under the old name, so a crash could damage it and closing could lose it.

export const DISPLACED =
  "The workspace's file has been moved, renamed or deleted, so the change was not saved. Put it back, or save it elsewhere.";

const places = new WeakMap<Database, { identity: string | undefined; inPlace: boolean }>();

/** Whether the file is still where it was opened. While it is not, it can be read but not changed. */
export function watchPlace(db: Database): boolean {
  const place = places.get(db);
  if (!place) return true;
  const inPlace = fileIdentity(db.name) === place.identity;
  if (inPlace !== place.inPlace) db.pragma(`query_only = ${!inPlace}`);
  return (place.inPlace = inPlace);
}

export const changeCount = (db: Database) => Number(db.prepare('SELECT total_changes()').pluck().get());

/** Checking a larger file would delay the start. Damage there is reported when it is met. */
const MOST_BYTES_CHECKED = 256 * 1024 ** 2;

const SETTINGS = [
  // A rollback journal, so that the one file is the whole workspace after every change.
  // This also takes in a write-ahead log that the first release left.
  'journal_mode = DELETE',
  // Under an exclusive lock the journal stays between changes. It must not keep old pages.
  'journal_size_limit = 0',
  'synchronous = FULL',
  // Without this, macOS leaves a flushed change in the drive's cache.
  'fullfsync = ON',
  'foreign_keys = ON',
  'secure_delete = ON',
];

const READ_ONLY =
  'The workspace cannot be written: it or its folder is read-only, or the folder is missing. Use a folder of your own.';

const FAULTS: [code: RegExp, message: string][] = [
  [/^SQLITE_FULL/, 'The disk is full, so the change was not saved. Free some space and try again.'],
  [/^SQLITE_IOERR/, 'The disk failed or is full, so the change was not saved. Check it and try again.'],
  [/^SQLITE_(READONLY|CANTOPEN|PERM)/, READ_ONLY],
  [/^SQLITE_(BUSY|LOCKED)/, 'The workspace is open in another program. Close it there and try again.'],
  [
    /^SQLITE_NOTADB/,
    'This file is not a Consilium workspace, or its start is damaged. It was left unchanged.',
  ],
  [/^SQLITE_CORRUPT/, 'The workspace is damaged. Restore a backup from the File menu.'],
];

/** Puts a storage failure in the user's terms. Any other error comes back as it is. */
export function explainStoreFault(error: unknown, db?: Database): unknown {
  const fault = error instanceof Sqlite.SqliteError && FAULTS.find(([code]) => code.test(error.code));
  if (!fault) return error;
  return new InputError(db?.open && !watchPlace(db) ? DISPLACED : fault[1]);
}

/** A new workspace under this name would destroy such a log. */
export function refuseLoneLog(path: string): void {
  if (existsSync(path) || !statSync(`${path}-wal`, { throwIfNoEntry: false })?.size) return;
  throw new InputError(
    `The workspace has been moved or renamed, but its latest changes are still here, in "${basename(path)}-wal". Put it back in this folder as "${basename(path)}" and open it to recover them.`,
  );
}

/** SQLite would open such a file, and fail later with a fault that does not name the cause. */
function requireWritable(path: string): void {
  try {
    for (const part of existsSync(path) ? [path, dirname(realpathSync(path))] : [dirname(path)])
      accessSync(part, constants.W_OK);
  } catch {
    throw new InputError(READ_ONLY);
  }
}

/** Returns the file's version. One that is not ours, is too new or is damaged is refused before anything is written. */
function configure(db: Database, latest: number): number {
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
  checkLinks(db);
  for (const setting of SETTINGS) db.pragma(setting);
  return version;
}

async function migrate(db: Database, version: number, migrations: readonly Migration[]): Promise<void> {
  if (version === migrations.length) return;
  if (version > 0) {
    const copy = upgradeCopyOf(db.name, migrations.length);
    // An upgrade that was stopped may have left half of one.
    for (const ending of ['-journal', '']) rmSync(copy + ending, { force: true });
    await copyWorkspace(db, copy);
    await verifyCopy(copy, keyOf(db));
  }
  db.transaction(() => {
    for (const step of migrations.slice(version)) {
      if (typeof step === 'string') db.exec(step);
      else step(db);
    }
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  })();
}

interface Opening {
  readonly key?: WorkspaceKey;
  readonly migrations?: readonly Migration[];
}

/** Opens or creates a workspace, holds it against other programs, and brings it to the current format. */
export async function openWorkspace(
  path: string,
  { key, migrations = releasedMigrations }: Opening = {},
): Promise<Database> {
  let db: Database | undefined;
  try {
    refuseLoneLog(path);
    requireWritable(path);
    db = connect(path, key);
    const version = configure(db, migrations.length);
    // The lock is taken by the first write, and kept.
    db.exec('BEGIN EXCLUSIVE; COMMIT');
    await migrate(db, version, migrations);
    const identity = fileIdentity(db.name);
    places.set(db, { identity, inPlace: true });
    heldWorkspaces.set(identity, db);
    return db;
  } catch (error) {
    db?.close();
    throw explainStoreFault(error);
  }
}

/** Makes the closed copy of a backup one file, of the format that it has, or refuses it. */
export async function settleBackup(path: string, key?: WorkspaceKey): Promise<void> {
  let db: Database | undefined;
  try {
    db = connect(path, key);
    const isCurrent = configure(db, releasedMigrations.length) === releasedMigrations.length;
    db.close();
    if (isCurrent) await verifyCopy(path, key, true);
  } catch (error) {
    db?.close();
    const isCorrupt = error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_CORRUPT');
    if (!isCorrupt && !(error instanceof DamageError)) throw error;
    throw new InputError('This backup is damaged, so nothing was restored. Choose another backup.');
  }
}

/** Clears up after a stop at any moment: half-written imports go, and runs and imports of slides become resumable. */
export function recover(db: Database): void {
  db.transaction(() => {
    db.exec("UPDATE experiment SET status = 'interrupted' WHERE status = 'running'");
    eraseDeletedExperiments(db);
    dropSpentTasks(db);
    dropLoosePieces(db);
    dropUnusedTables(db);
    // First, or a deleted dataset's slides would be kept as a stopped import's.
    sweepAtOnce(db);
    dropLooseImages(db);
  })();
}

/** Finishes any deletion first. Where that fails, as on a file that is read-only by now, the next opening does. */
export function closeWorkspace(db: Database): void {
  try {
    sweepAtOnce(db);
  } catch {
    return;
  } finally {
    db.close();
  }
}

/**
 * Between changes the file alone is the workspace, so it can be copied as it is while the window is served.
 * `copy` must work in another process, as closing the file here would drop its lock. False if the copy cannot be trusted.
 */
export async function copyAtRest(db: Database, copy: (source: string) => Promise<unknown>): Promise<boolean> {
  if (!watchPlace(db)) return false;
  const before = changeCount(db);
  const copied = await copy(db.name).then(
    () => true,
    () => false,
  );
  return copied && changeCount(db) === before && watchPlace(db);
}
