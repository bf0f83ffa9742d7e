import { randomBytes } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { access, mkdir, open, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { getSystemErrorMap } from 'node:util';
import { InputError, isOutOfMemory, messageOf } from '@core/errors';
import type { ReadOptions } from '@core/formats/options';
import { checkFileSize } from '@core/formats/raw-table';
import { checkTableSize } from '@core/formats/read-file';
import { CHUNK_BYTES } from '@core/formats/text';
import { belongsToWorkspace, isHeld, JOURNAL_ENDINGS } from './identity';

/** A virus scanner lets go of a new file within moments. Excel does not let go. */
const RETRY_MILLISECONDS = [50, 100, 200, 400, 800, 1600];
const NOT_PERMITTED = ['EPERM', 'EACCES', 'EROFS'];
const ANY_MAY_WRITE = 0o222;
const HELD_ON_WINDOWS = ['EPERM', 'EACCES', 'EBUSY'];

const heldFault = (action: string, path: string) =>
  new InputError(
    `Cannot ${action} ${path}: another program, such as Excel or a virus scanner, is holding it. Close ${basename(path)} there and try again.`,
  );

export function fileFault(action: string, path: string, error: unknown): Error {
  if (error instanceof InputError || isOutOfMemory(error)) return error;
  const { errno = 0, code = '' } = error as NodeJS.ErrnoException;
  if (code === 'EBUSY' && process.platform === 'win32') return heldFault(action, path);
  const reason = getSystemErrorMap().get(errno)?.[1] ?? messageOf(error);
  const advice =
    action === 'write' && NOT_PERMITTED.includes(code)
      ? ' The folder is read-only for you. Choose another.'
      : '';
  return new InputError(`Cannot ${action} ${path}: ${reason}.${advice}`);
}

export async function readInput(path: string): Promise<Uint8Array> {
  if (isHeld(path)) throw new InputError(`${basename(path)} is the open workspace. Choose another file.`);
  try {
    checkFileSize((await stat(path)).size);
    return await readFile(path);
  } catch (error) {
    throw fileFault('read', path, error);
  }
}

/** Told of each half-written file, so that a later start can remove what a kill left. */
export type PartialLedger = Record<'add' | 'delete', (path: string) => unknown>;

/** False if it may still be there. */
export async function discardPartial(path: string): Promise<boolean> {
  try {
    await access(dirname(path));
    for (const ending of [...JOURNAL_ENDINGS, '']) await rm(path + ending, { force: true });
    return true;
  } catch {
    return false;
  }
}

async function renamePatiently(from: string, to: string, waits = RETRY_MILLISECONDS): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    const { code = '' } = error as NodeJS.ErrnoException;
    if (process.platform !== 'win32' || !HELD_ON_WINDOWS.includes(code)) throw fileFault('write', to, error);
    if (waits.length === 0) throw heldFault('write', to);
    await setTimeout(waits[0]);
    await renamePatiently(from, to, waits.slice(1));
  }
}

export async function refuseProtected(path: string): Promise<void> {
  if (belongsToWorkspace(path))
    throw new InputError(
      `${basename(path)} is a Consilium workspace, so it was not replaced. Choose another name.`,
    );
  // Renaming over it would succeed on Linux and macOS, and on Windows fail as if it were open.
  const found = await stat(path).catch(() => undefined);
  if (found?.isFile() && (found.mode & ANY_MAY_WRITE) === 0)
    throw new InputError(`${basename(path)} is read-only, so it was not replaced. Choose another name.`);
}

interface Writing {
  readonly ledger?: PartialLedger;
  /** A finished file that cannot be given its name is kept under the one it has. */
  readonly precious?: boolean;
  readonly replacesWorkspace?: boolean;
}

/** Writes beside the target and then renames, so that a failure never leaves half a file in its place. */
export async function writeWhole(
  path: string,
  fill: (partial: string) => Promise<unknown>,
  { ledger, precious = false, replacesWorkspace = false }: Writing = {},
): Promise<void> {
  if (!replacesWorkspace) await refuseProtected(path);
  // Not made from the target's name, which may be as long as a name can be.
  const partial = join(dirname(path), `consilium-${randomBytes(4).toString('hex')}.partial`);
  let keep = false;
  ledger?.add(partial);
  try {
    await writeFile(partial, '', { flag: 'wx' });
    await fill(partial);
    const file = await open(partial, 'r+');
    await file.sync().finally(() => file.close());
    keep = precious;
    if (keep) ledger?.delete(partial);
    await renamePatiently(partial, path);
  } catch (error) {
    const fault = error instanceof Error && 'errno' in error ? fileFault('write', path, error) : error;
    if (!keep) throw fault;
    throw new InputError(`${messageOf(fault)} The finished copy was kept as ${partial}: rename it yourself.`);
  } finally {
    if (!keep && (await discardPartial(partial))) ledger?.delete(partial);
  }
}

export const writeOutput = (
  path: string,
  contents: Uint8Array | string | AsyncIterable<string> | Iterable<string>,
  ledger?: PartialLedger,
) => writeWhole(path, (partial) => writeFile(partial, contents), { ledger });

/** File systems allow 255. The rest is room for what an upgrade's copy and its journal add to a workspace's name. */
const MOST_BYTES = 200;
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(?= *(\.|$))/i;

/** A name that Windows, macOS and Linux all accept. */
export function fileName(title: string, extension: string): string {
  const plain = title.replace(/[\\/:*?"<>|\p{Cc}]/gu, ' ').replace(/^[. ]+/, '');
  const room = new Uint8Array(MOST_BYTES - extension.length - 1);
  const stem = plain.slice(0, new TextEncoder().encodeInto(plain, room).read).trim();
  return `${stem.replace(WINDOWS_DEVICE, '$1_') || 'Untitled'}.${extension}`;
}

/** Node would make a file that Explorer cannot open or, after a colon, hide the contents in another file. */
export function refuseUnusableName(path: string): void {
  const name = basename(path);
  if (process.platform === 'win32' && (WINDOWS_DEVICE.test(name) || /[:*?"<>|]|[. ]$/.test(name)))
    throw new InputError(`Windows does not allow a file to be called "${name}". Choose another name.`);
}

const LARGE_FILE = 100 * 1024 ** 2;

export function* fileChunks(path: string): Generator<Uint8Array> {
  const file = openSync(path, 'r');
  const buffer = new Uint8Array(CHUNK_BYTES);
  try {
    for (let length; (length = readSync(file, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

/** A table's bytes. A large file is first checked against the limits without being loaded. */
export async function readTableInput(path: string, options: ReadOptions): Promise<Uint8Array> {
  try {
    const { size } = statSync(path);
    checkFileSize(size);
    if (size > LARGE_FILE) checkTableSize(() => fileChunks(path), options);
  } catch (error) {
    throw fileFault('read', path, error);
  }
  return readInput(path);
}

export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error: unknown) => {
    throw fileFault('make the folder', path, error);
  });
}
