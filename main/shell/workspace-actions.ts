import { existsSync } from 'node:fs';
import { chmod, copyFile } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Handlers } from '@core/contract';
import type { Dropped } from '@core/contract/bridge';
import { InputError } from '@core/errors';
import { toCsv } from '@core/formats/csv';
import { belongsToWorkspace, isHeld, JOURNAL_ENDINGS } from '../files/identity';
import { pictureFormatOf } from '../files/image-folder';
import { fileFault, writeWhole } from '../files/io';
import { refuseLoneLog, settleWorkspace } from '../store/workspace';
import type { Session } from '../workflows/session';
import { WORKSPACE_EXTENSION } from './paths';
import { unfinishedFiles } from './settings';
import { askToOpen, askToSave, type UserFiles } from './user-files';
import type { Workspaces } from './workspaces';

const PAGES_AT_ONCE = 1000;
const filters = [{ name: 'Consilium workspaces', extensions: [WORKSPACE_EXTENSION, 'bak'] }];

/** Never an existing file: replacing one could destroy weeks of labelling. */
async function askForNewFile(name: string, title: string): Promise<string | undefined> {
  const path = await askToSave(name, WORKSPACE_EXTENSION, { title });
  if (path === undefined) return undefined;
  if (existsSync(path)) throw new InputError(`${basename(path)} already exists. Choose a new name.`);
  refuseLoneLog(path);
  return path;
}

function sessionOf({ current }: Workspaces): Session {
  if (!current) throw new InputError('No workspace is open.');
  return current.session;
}

const writeWorkspace = (path: string, fill: (partial: string) => Promise<unknown>) =>
  writeWhole(path, fill, { ledger: unfinishedFiles, precious: true });

/** Through the open connection, which sees the file wherever it now is, and whole while work goes on. */
function copyOpen({ db, jobs }: Session, path: string, title: string): Promise<void> {
  return jobs.run({ title }, ({ signal, progress }) =>
    writeWorkspace(path, (partial) =>
      db.backup(partial, {
        progress({ totalPages, remainingPages }) {
          signal.throwIfAborted();
          progress(1 - remainingPages / totalPages);
          return PAGES_AT_ONCE;
        },
      }),
    ),
  );
}

/** A journal beside it is part of it. Opening the copy takes that in, and refuses what is no workspace. */
function copyClosed(source: string, path: string): Promise<void> {
  return writeWorkspace(path, async (partial) => {
    for (const ending of ['', ...JOURNAL_ENDINGS.filter((one) => existsSync(source + one))]) {
      await copyFile(source + ending, partial + ending);
      // Backups are often kept read-only.
      await chmod(partial + ending, 0o600);
    }
    settleWorkspace(partial);
  });
}

async function backUp(workspaces: Workspaces): Promise<void> {
  const session = sessionOf(workspaces);
  const today = new Date().toISOString().slice(0, 10);
  const path = await askForNewFile(`${workspaces.state.name} backup ${today}`, 'Back up to');
  if (path === undefined) return;
  await copyOpen(session, path, 'Backing up');
  session.emit({ type: 'message', text: `Backed up to ${basename(path)}.`, failed: false });
}

/** Opens a copy, so that the backup and the present workspace both stay as they are. */
async function restore(workspaces: Workspaces): Promise<void> {
  const backup = await askToOpen({ title: 'Choose a backup', filters });
  const path =
    backup && (await askForNewFile(`${workspaces.state.name} restored`, 'Restore as a new workspace'));
  if (!backup || !path) return;
  if (isHeld(backup)) await copyOpen(sessionOf(workspaces), path, 'Restoring');
  else await copyClosed(backup, path);
  await workspaces.open(path);
}

/** Goes on in a copy of the open workspace. */
async function saveElsewhere(workspaces: Workspaces): Promise<void> {
  const session = sessionOf(workspaces);
  const path = await askForNewFile(workspaces.state.name, 'Save the workspace as');
  if (path === undefined) return;
  await copyOpen(session, path, 'Saving the workspace');
  await workspaces.open(path, { rescued: true });
}

async function create(workspaces: Workspaces): Promise<void> {
  const path = await askForNewFile('New workspace', 'New workspace');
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
    'workspace/state': () => workspaces.state,
    'workspace/act': ({ action }) => workspaceActions[action](workspaces),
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
  if (path.endsWith(`.${WORKSPACE_EXTENSION}`) || (await belongsToWorkspace(path).catch(() => false))) {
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
