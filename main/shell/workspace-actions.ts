import { existsSync } from 'node:fs';
import { chmod, copyFile, truncate } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { Handlers } from '@core/contract';
import type { Dropped } from '@core/contract/bridge';
import { InputError } from '@core/errors';
import { toCsv } from '@core/formats/csv';
import { belongsToWorkspace, isHeld, JOURNAL_ENDINGS } from '../files/identity';
import { pictureFormatOf } from '../files/image-folder';
import { fileFault, fileName, writeWhole } from '../files/io';
import type { WorkspaceKey } from '../files/keys';
import { requireLocal, sharing } from '../files/location';
import { keyOf } from '../store/connection';
import { copyWorkspace, verifyCopy } from '../store/copies';
import { stateAnonymous } from '../store/protection';
import { copyAtRest, refuseLoneLog, settleBackup } from '../store/workspace';
import type { Session } from '../workflows/session';
import { setPassphrase, settlePlainCopies } from './encryption';
import { defaultWorkspace, WORKSPACE_EXTENSION } from './paths';
import { unfinishedFiles } from './settings';
import { askToOpen, askToSave, lastFolder, type UserFiles } from './user-files';
import type { Workspaces } from './workspaces';

const filters = [{ name: 'Consilium workspaces', extensions: [WORKSPACE_EXTENSION, 'bak'] }];

/** Never an existing file: replacing one could destroy weeks of labelling. */
async function askForNewFile(
  name: string,
  title: string,
  folder = lastFolder(),
): Promise<string | undefined> {
  const defaultPath = join(folder, fileName(name, WORKSPACE_EXTENSION));
  const path = await askToSave(name, WORKSPACE_EXTENSION, { title, defaultPath });
  if (path === undefined) return undefined;
  if (existsSync(path)) throw new InputError(`${basename(path)} already exists. Choose a new name.`);
  refuseLoneLog(path);
  return path;
}

/** For a workspace that will be worked in, which a backup is not. */
async function askForLocalFile(name: string, title: string): Promise<string | undefined> {
  const path = await askForNewFile(
    name,
    title,
    sharing(lastFolder()) ? dirname(defaultWorkspace()) : undefined,
  );
  if (path) requireLocal(path);
  return path;
}

const writeWorkspace = (path: string, fill: (partial: string) => Promise<unknown>) =>
  writeWhole(path, fill, { ledger: unfinishedFiles, precious: true });

/** Only a backup has its `contents` checked: a damaged workspace is still worth rescuing. */
function copyOpen({ db, jobs, pool }: Session, path: string, title: string, contents = false): Promise<void> {
  return jobs.run({ title }, ({ signal, progress }) =>
    writeWorkspace(path, async (partial) => {
      // The connection would write an encrypted copy in one step, and flush any copy in one.
      const inWorker = (source: string) =>
        pool.run('files/copy', { source, target: partial }, { signal, urgent: true });
      if (!(await copyAtRest(db, inWorker))) {
        signal.throwIfAborted();
        await truncate(partial).catch(() => undefined);
        await copyWorkspace(db, partial, (fraction) => {
          signal.throwIfAborted();
          progress(fraction);
        });
      }
      await verifyCopy(partial, keyOf(db), contents);
      signal.throwIfAborted();
    }),
  );
}

/** A journal beside it is part of it. Opening the copy takes that in, and refuses what is no workspace. */
function copyClosed(source: string, path: string, key?: WorkspaceKey): Promise<void> {
  return writeWorkspace(path, async (partial) => {
    for (const ending of ['', ...JOURNAL_ENDINGS.filter((one) => existsSync(source + one))]) {
      await copyFile(source + ending, partial + ending);
      // Backups are often kept read-only.
      await chmod(partial + ending, 0o600);
    }
    await settleBackup(partial, key);
  });
}

async function backUp(workspaces: Workspaces): Promise<void> {
  const { session } = workspaces;
  const today = new Date().toISOString().slice(0, 10);
  const path = await askForNewFile(`${workspaces.state.name} backup ${today}`, 'Back up to');
  if (path === undefined) return;
  await copyOpen(session, path, 'Backing up', true);
  session.emit({ type: 'message', text: `Backed up to ${basename(path)}.`, failed: false });
}

/** Opens a copy, so that the backup and the present workspace both stay as they are. */
async function restore(workspaces: Workspaces): Promise<void> {
  const backup = await askToOpen({ title: 'Choose a backup', filters });
  const path =
    backup && (await askForLocalFile(`${workspaces.state.name} restored`, 'Restore as a new workspace'));
  if (!backup || !path) return;
  if (isHeld(backup)) {
    await copyOpen(workspaces.session, path, 'Restoring');
    return workspaces.open(path);
  }
  await workspaces.unlocking.withKey(backup, workspaces.key, async (key) => {
    await copyClosed(backup, path, key);
    await workspaces.open(path, { key });
  });
}

/** Goes on in a copy of the open workspace. */
async function saveElsewhere(workspaces: Workspaces): Promise<void> {
  const { session } = workspaces;
  const path = await askForLocalFile(workspaces.state.name, 'Save the workspace as');
  if (path === undefined) return;
  await copyOpen(session, path, 'Saving the workspace');
  await workspaces.open(path, { rescued: true });
}

async function create(workspaces: Workspaces): Promise<void> {
  const path = await askForLocalFile('New workspace', 'New workspace');
  if (path) await workspaces.open(path, { create: true });
}

async function open(workspaces: Workspaces): Promise<void> {
  const path = await askToOpen({ title: 'Open a workspace', filters });
  if (path) await workspaces.open(path);
}

export const workspaceActions = { new: create, open, backUp, restore, saveElsewhere };

/** These work with no workspace open. */
export function appHandlers(
  workspaces: Workspaces,
  files: UserFiles,
): Handlers<'workspace' | 'files' | 'jobs'> {
  return {
    'workspace/state': () => workspaces.describe(),
    'workspace/act': ({ action }) => workspaceActions[action](workspaces),
    'workspace/unlock': ({ secret, remember }) => workspaces.unlocking.unlock(secret, remember),
    'workspace/cancelUnlock': () => workspaces.unlocking.stopWaiting(),
    'workspace/stateAnonymous': () => {
      stateAnonymous(workspaces.session.db);
      workspaces.session.changed('workspace');
    },
    'workspace/setPassphrase': ({ passphrase }) => setPassphrase(workspaces, passphrase),
    'workspace/settlePlainCopies': ({ how }) => settlePlainCopies(workspaces, how),
    'files/choose': ({ kind }) => files.choose(kind),
    'files/savePicture': ({ name, format, bytes }) => files.save(name, format, () => bytes),
    'files/saveRows': ({ name, rows }) => files.save(name, 'csv', () => toCsv(rows)),
    'jobs/list': () => workspaces.current?.session.jobs.list() ?? [],
    'jobs/cancel': ({ jobId }) => workspaces.current?.session.jobs.cancel(jobId),
  };
}

/** A workspace is opened. Anything else is handed to the page, to import. */
export async function receiveDropped(
  path: string,
  files: UserFiles,
  workspaces: Workspaces,
): Promise<Dropped> {
  if (path.endsWith(`.${WORKSPACE_EXTENSION}`) || belongsToWorkspace(path)) {
    await workspaces.open(path);
    return null;
  }
  const file = await files.admit(path);
  if (file.isFolder) return file;
  const format = await pictureFormatOf(path).catch((error: unknown) =>
    Promise.reject(fileFault('read', path, error)),
  );
  return { ...file, isPicture: format !== undefined };
}
