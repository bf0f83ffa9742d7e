import type { Handlers } from '@core/contract';
import type { appContract } from '@core/contract/app';
import type { Dropped } from '@core/contract/bridge';
import { toCsv } from '@core/formats/csv';
import { belongsToWorkspace } from '../files/identity';
import { pictureFormatOf } from '../files/image-folder';
import { fileFault } from '../files/io';
import { WORKSPACE_EXTENSION } from './paths';
import type { UserFiles } from './user-files';
import { workspaceActions } from './workspace-actions';
import type { Workspaces } from './workspaces';

/** These work with no workspace open. */
export function appHandlers(workspaces: Workspaces, files: UserFiles): Handlers<typeof appContract> {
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
