// The key by which a user's saved models recognise their training patients. It is in no model file.
import { randomBytes } from 'node:crypto';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { messageOf } from '@core/errors';
import { printWarnings } from './output';

const KEY_BYTES = 32;

function keyPath(): string {
  const { APPDATA, XDG_CONFIG_HOME } = process.env;
  const settings =
    process.platform === 'win32'
      ? APPDATA || join(homedir(), 'AppData', 'Roaming')
      : XDG_CONFIG_HOME ||
        join(homedir(), process.platform === 'darwin' ? 'Library/Application Support' : '.config');
  return join(settings, 'consilium', 'model-key');
}

export async function readUserKey(): Promise<Uint8Array | undefined> {
  const key = await readFile(keyPath()).catch(() => undefined);
  return key?.length === KEY_BYTES ? key : undefined;
}

/** Makes one if there is none. A file that is there is never replaced, as earlier models depend on it. */
export async function userKey(): Promise<Uint8Array> {
  const [path, key] = [keyPath(), randomBytes(KEY_BYTES)];
  try {
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    await writeFile(path, key, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    const kept = await readUserKey();
    if (kept) return kept;
    printWarnings([
      `No key could be read from or kept in ${path}, so this model will not recognise its training patients (${messageOf(error)}).`,
    ]);
  }
  return key;
}
