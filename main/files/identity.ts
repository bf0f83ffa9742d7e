import { closeSync, existsSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { SALT_BYTES } from './keys';

/** With links followed. Windows' own answer knows mapped drives too, but some drives give none. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return realpathSync(path);
  }
}

/** Equal for two spellings of one path: Windows and macOS ignore letter case. */
export const pathKey = (path: string, platform = process.platform) =>
  platform === 'linux' ? resolve(path) : resolve(path).normalize().toLowerCase();

/** The same for every name of one file: through a link, or in another letter case. Undefined if there is no file. */
export function fileIdentity(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    // Some network drives number no file.
    return ino === 0n ? realPath(path) : `${dev}:${ino}`;
  } catch {
    return undefined;
  }
}

/** As `fileIdentity`, for a file that may be yet to be written. */
export function placeIdentity(path: string, platform = process.platform): string {
  const folder = dirname(resolve(path));
  const name = basename(pathKey(path, platform));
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

/** An encrypted file shows only its salt and, after the page size, these: its format and the cipher's room in a page. */
const ENCRYPTED_HEADER = Buffer.of(1, 1, 64, 64, 32, 32);

/** Zeros for what is no file or cannot be read. Not for a workspace that is held. */
function headerOf(path: string): Buffer {
  const header = Buffer.alloc(APPLICATION_ID_OFFSET + 4);
  let file: number | undefined;
  try {
    // Opening a pipe would wait for ever.
    if (statSync(path).isFile()) readSync((file = openSync(path, 'r')), header);
  } catch {
    // Whatever uses the file next says why.
  }
  if (file !== undefined) closeSync(file);
  return header;
}

/** Undefined unless the file is an encrypted workspace. */
export function saltOf(path: string): string | undefined {
  const header = headerOf(path);
  const encrypted =
    !header.includes('SQLite format 3') && header.indexOf(ENCRYPTED_HEADER, SALT_BYTES) === SALT_BYTES + 2;
  return encrypted ? header.toString('hex', 0, SALT_BYTES) : undefined;
}

const isPlainWorkspace = (path: string) =>
  headerOf(path).readUInt32BE(APPLICATION_ID_OFFSET) === APPLICATION_ID;
const isWorkspace = (path: string) => isHeld(path) || isPlainWorkspace(path) || saltOf(path) !== undefined;

export const upgradeCopyOf = (path: string, format: number) => `${path}.before-version-${format}.bak`;

/** Those of this workspace, and those whose workspace is gone, since it may have been renamed. */
export function plainUpgradeCopies(path: string): string[] {
  const folder = dirname(path);
  return (existsSync(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const owner = /^(.+)\.before-version-\d+\.bak$/.exec(name)?.[1];
    const ours = owner && (owner === basename(path) || !existsSync(join(folder, owner)));
    const copy = join(folder, name);
    return ours && !isHeld(copy) && isPlainWorkspace(copy) ? [copy] : [];
  });
}

/** True of a workspace, open or not, and of its journal. */
export function belongsToWorkspace(path: string): boolean {
  const ending = JOURNAL_ENDINGS.find((one) => path.endsWith(one));
  return isWorkspace(path) || (ending !== undefined && isWorkspace(path.slice(0, -ending.length)));
}
