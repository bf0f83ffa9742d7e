import { existsSync, statfsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '@core/errors';
import { realPath } from './identity';

/** How Linux numbers NFS, SMB, CIFS, SMB2, AFS and Ceph. */
const NETWORK_FILE_SYSTEMS = [0x6969, 0x517b, 0xff534d42, 0xfe534d42, 0x5346414f, 0xc36400];
/** A share on Windows, where a mapped drive's real path is one too, or one that GNOME has mounted. */
const NETWORK_PATH = /^\\\\(?![?.]\\\w:)|^\/run\/user\/\d+\/gvfs\//;
const SYNCHRONISED_PATH =
  /[\\/](OneDrive( - [^\\/]+)?|Dropbox( \([^\\/]+\))?|Google Drive|My Drive|iCloudDrive|Nextcloud|ownCloud|Library\/(CloudStorage|Mobile Documents))([\\/]|$)/;
/** What Dropbox and Syncthing keep at the top of a folder, whatever its name. */
const SYNC_MARKS = ['.dropbox.cache', '.stfolder'];

function isMarked(folder: string): boolean {
  if (SYNC_MARKS.some((mark) => existsSync(join(folder, mark)))) return true;
  return dirname(folder) !== folder && isMarked(dirname(folder));
}

/** Undefined for a folder that is local, as far as can be told. */
export function sharing(folder: string): 'network' | 'synchronised' | undefined {
  let real = resolve(folder);
  try {
    real = realPath(folder);
    if (process.platform === 'linux' && NETWORK_FILE_SYSTEMS.includes(statfsSync(real).type))
      return 'network';
  } catch {
    // Its name may still tell.
  }
  if (NETWORK_PATH.test(real) || NETWORK_PATH.test(resolve(folder))) return 'network';
  return SYNCHRONISED_PATH.test(real) || isMarked(real) ? 'synchronised' : undefined;
}

/** Locks do not hold there, and a file may be copied halfway through a change. */
export function requireLocal(path: string): void {
  const kind = sharing(dirname(path));
  if (kind)
    throw new InputError(
      `${dirname(path)} is a ${kind} folder, where a workspace can be damaged while it is in use. Choose a folder that is only on this computer. Backups may go there.`,
    );
}
