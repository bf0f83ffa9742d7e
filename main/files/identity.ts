import { realpathSync, statSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';

/** The same for every name of one file: through a link, or in another letter case. Undefined if there is no file. */
export function fileIdentity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network drives number no file.
    return ino === 0n ? realpathSync.native(path) : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** As `fileIdentity`, for a file that may be yet to be written. */
export function placeIdentity(path: string, platform = process.platform): string {
  const folder = dirname(resolve(path));
  const name = platform === 'linux' ? basename(path) : basename(path).normalize().toLowerCase();
  return fileIdentity(path) ?? join(fileIdentity(folder) ?? folder, name);
}

/** The start of a file, which tells its kind. It is shorter than `length` if the file is. */
export async function firstBytes(path: string, length: number): Promise<Buffer> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length)).finally(() => file.close());
  return buffer.subarray(0, bytesRead);
}

/** "Cnsl". */
export const APPLICATION_ID = 0x436e736c;
const APPLICATION_ID_OFFSET = 68;

/** What SQLite adds to a workspace's name for a change under way. The first release used the second. */
export const JOURNAL_ENDINGS = ['-journal', '-wal'];

/**
 * The identities of the workspaces that this process has open. Nothing else here may open one of them:
 * on Linux and macOS, closing any handle to a file gives up the process's lock on it.
 */
export const heldWorkspaces = new Map<string | undefined, { readonly open: boolean }>();

export function isHeld(path: string): boolean {
  const identity = fileIdentity(path);
  return identity !== undefined && heldWorkspaces.get(identity)?.open === true;
}

async function isWorkspace(path: string): Promise<boolean> {
  if (isHeld(path)) return true;
  // Opening a pipe would wait for ever.
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  const header = await firstBytes(path, APPLICATION_ID_OFFSET + 4);
  return (
    header.length === APPLICATION_ID_OFFSET + 4 &&
    header.readUInt32BE(APPLICATION_ID_OFFSET) === APPLICATION_ID
  );
}

/** True of a workspace, open or not, and of its journal. */
export async function belongsToWorkspace(path: string): Promise<boolean> {
  const ending = JOURNAL_ENDINGS.find((one) => path.endsWith(one));
  return (await isWorkspace(path)) || (ending !== undefined && isWorkspace(path.slice(0, -ending.length)));
}
