// Giving a workspace a passphrase, and dealing with the plain copies that are then left.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { InputError } from '@core/errors';
import { fileIdentity, plainUpgradeCopies } from '../files/identity';
import { writeOutput } from '../files/io';
import { deriveKey, recoveryKeyOf, type WorkspaceKey } from '../files/keys';
import { encryptWorkspace } from '../store/copies';
import { forgetKey } from './key-store';
import { changeSettings, readSettings, unfinishedFiles } from './settings';
import { askToSave } from './user-files';
import type { Workspaces } from './workspaces';

/** False if the user cancelled. */
async function saveRecoveryKey({ state }: Workspaces, key: WorkspaceKey): Promise<boolean> {
  const today = new Date().toISOString().slice(0, 10);
  const { folder } = readSettings();
  const path = await askToSave(`${state.name} recovery key ${today}`, 'txt', {
    title: 'Save the recovery key',
  });
  // The next export must not be offered the key's folder.
  changeSettings({ folder });
  if (path === undefined) return false;
  // It may be the only key to earlier backups.
  if (existsSync(path)) throw new InputError(`${basename(path)} already exists. Choose a new name.`);
  if (fileIdentity(dirname(path)) === fileIdentity(dirname(state.path)))
    throw new InputError('Whoever got the workspace would find the key beside it. Save it somewhere else.');
  const lines = [
    `Recovery key of the Consilium workspace "${state.name}", made on ${today}`,
    recoveryKeyOf(key),
    'Type or paste it in place of the passphrase. It opens the workspace until the passphrase is changed, and the backups made until then for ever.',
    'Anyone who has it can read every case. Keep it away from the computer and from the backups.',
  ];
  await writeOutput(path, `${lines.join('\r\n\r\n')}\r\n`, unfinishedFiles);
  return true;
}

/** The recovery key is on disk before anything depends on it. False if the user turned back. */
export async function setPassphrase(workspaces: Workspaces, passphrase: string): Promise<boolean> {
  const old = workspaces.key;
  const key = await deriveKey(passphrase);
  if (!(await workspaces.mayRewrite()) || !(await saveRecoveryKey(workspaces, key))) return false;
  await workspaces.encrypt(key);
  if (old) forgetKey(old);
  return true;
}

export async function settlePlainCopies(workspaces: Workspaces, how: 'encrypt' | 'delete'): Promise<void> {
  const { key, state, session } = workspaces;
  if (!key) return;
  try {
    for (const path of plainUpgradeCopies(state.path))
      await (how === 'delete' ? rm(path) : encryptWorkspace(path, { to: key, ledger: unfinishedFiles }));
  } finally {
    session.changed('workspace');
  }
}
