import { safeStorage } from 'electron';
import type { WorkspaceKey } from '../files/keys';
import { changeSettings, readSettings } from './settings';

/** On Linux without a keyring, Electron falls back on a password that everyone knows. */
export function canRemember(): boolean {
  const backend = process.platform === 'linux' && safeStorage.getSelectedStorageBackend();
  return backend !== 'basic_text' && backend !== 'unknown' && safeStorage.isEncryptionAvailable();
}

export function rememberKey({ salt, secret }: WorkspaceKey): void {
  if (!canRemember()) return;
  const sealed = safeStorage.encryptString(secret).toString('base64');
  changeSettings({ keys: { ...readSettings().keys, [salt]: sealed } });
}

export function rememberedKey(salt: string): WorkspaceKey | undefined {
  const sealed = readSettings().keys[salt];
  try {
    return sealed ? { salt, secret: safeStorage.decryptString(Buffer.from(sealed, 'base64')) } : undefined;
  } catch {
    // The key store is locked, or is another computer's. The user is asked.
    return undefined;
  }
}

export function forgetKey({ salt }: WorkspaceKey): void {
  const others = Object.entries(readSettings().keys).filter(([other]) => other !== salt);
  changeSettings({ keys: Object.fromEntries(others) });
}
