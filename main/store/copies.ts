// Backups, and the copy that takes a workspace's place when it is encrypted.
import { chmod, stat } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import Sqlite, { type Database } from 'better-sqlite3';
import { realPath } from '../files/identity';
import { writeWhole, type PartialLedger } from '../files/io';
import type { WorkspaceKey } from '../files/keys';
import { applyKey, connect, damage, DamageError, keyOf, rawKey, sqlitePath } from './connection';
import { checkLabels } from './label-log';
import { readFeatures } from './slides';
import { selectValues } from './sql';
import { readCells } from './tables';

const PAGES_AT_ONCE = 1000;
const FIRST_FORMAT_WITH_CHECKS = 3;

/** Through the open connection, which sees the file wherever it now is. The copy has the same key. */
export async function copyWorkspace(db: Database, path: string, progress?: (fraction: number) => void) {
  if (!keyOf(db)) {
    await db.backup(sqlitePath(path), {
      progress({ totalPages, remainingPages }) {
        progress?.(1 - remainingPages / totalPages);
        return PAGES_AT_ONCE;
      },
    });
    return;
  }
  // `backup` refuses an encrypted file. This only reads it, but counts as a change.
  const readOnly = Number(db.pragma('query_only', { simple: true }));
  db.pragma('query_only = 0');
  try {
    db.prepare('VACUUM INTO ?').run(sqlitePath(path));
  } finally {
    db.pragma(`query_only = ${readOnly}`);
  }
}

/** These records say which cells and which class are meant. Each is compared with its second copy, in an index. */
export function checkLinks(db: Database): void {
  if (Number(db.pragma('user_version', { simple: true })) < FIRST_FORMAT_WITH_CHECKS) return;
  for (const table of ['dataset', 'data_table', 'data_column', 'class'])
    if (db.pragma(`integrity_check(${table})`, { simple: true }) !== 'ok')
      throw damage('its list of columns and classes is');
}

/** Reads a closed copy back: every page and, with `contents`, every value and label. */
export async function verifyCopy(path: string, key?: WorkspaceKey, contents = false): Promise<void> {
  // The window has just waited for the copy to be written.
  await setImmediate();
  const db = connect(path, key);
  try {
    // The cells are most of it, and with `contents` each is read below.
    const tables = selectValues<string>(
      db,
      "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('column_cells', 'slide_features')",
    );
    for (const part of contents ? tables : [1]) {
      if (db.pragma(`quick_check(${part})`, { simple: true }) !== 'ok')
        throw new DamageError('The copy does not read back whole. The workspace or the disk is damaged.');
      await setImmediate();
    }
    if (!contents) return;
    checkLinks(db);
    for (const id of selectValues<number>(db, 'SELECT id FROM dataset')) checkLabels(db, id);
    for (const id of selectValues<number>(db, 'SELECT id FROM column_cells')) {
      await setImmediate();
      readCells(db, id);
    }
    for (const id of selectValues<number>(db, 'SELECT image_id FROM slide')) {
      await setImmediate();
      readFeatures(db, id);
    }
  } finally {
    db.close();
  }
}

function writeEncrypted(
  source: string,
  sourceKey: WorkspaceKey | undefined,
  path: string,
  key: WorkspaceKey,
) {
  // VACUUM INTO uses the key of the connection's main database, which is here the empty file that it fills.
  // Unlike `rekey`, it puts no plain page in a journal or a temporary file.
  const db = new Sqlite(path);
  try {
    applyKey(db, key);
    db.prepare('ATTACH ? AS source KEY ?').run(source, rawKey(sourceKey));
    db.prepare('VACUUM source INTO ?').run(path);
  } finally {
    db.close();
  }
}

/** Gives a closed workspace a key, or another one. It stays as it was until a checked copy takes its name. */
export async function encryptWorkspace(
  path: string,
  { from, to, ledger }: { from?: WorkspaceKey; to: WorkspaceKey; ledger?: PartialLedger },
): Promise<void> {
  // Replacing a link would leave the plain file.
  const real = realPath(path);
  const fill = async (partial: string) => {
    writeEncrypted(sqlitePath(real), from, sqlitePath(partial), to);
    await verifyCopy(partial, to);
    await chmod(partial, (await stat(real)).mode | 0o600);
  };
  await writeWhole(real, fill, { ledger, replacesWorkspace: true });
}
