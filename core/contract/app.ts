import { z } from 'zod';
import { id, name, nothing, returns, savedFile, type ChosenFile } from './channel';

/** Undecided takes only samples. Inherited held a user's data before a release could encrypt them. */
export type Protection = 'undecided' | 'inherited' | 'anonymous' | 'encrypted';

export const LEAST_PASSPHRASE_LENGTH = 12;

/** A file that waits for its passphrase. */
export interface LockedFile {
  readonly path: string;
  readonly name: string;
  /** The system has a key store with real protection. */
  readonly canRemember: boolean;
}

export interface WorkspaceState {
  readonly path: string;
  readonly name: string;
  /** Why it could not be opened. */
  readonly problem: string | null;
  /** Its file has been moved or deleted since it was opened, so it takes no change. */
  readonly displaced: boolean;
  /** Null while none is open. */
  readonly protection: Protection | null;
  /** The names of unencrypted upgrade copies beside an encrypted workspace. */
  readonly plainCopies: readonly string[];
  readonly locked: LockedFile | null;
}

export interface JobState {
  readonly id: number;
  readonly title: string;
  /** The screen that shows it, as a route. */
  readonly link: string | null;
  /** Null while it cannot be known. */
  readonly fraction: number | null;
  readonly secondsLeft: number | null;
}

export const fileKind = z.enum([
  'table',
  'folder',
  'picture',
  'slide',
  'model',
  'pack',
  'reads',
  'weights',
  'network',
]);
export const workspaceAction = z.enum(['new', 'open', 'backUp', 'restore', 'saveElsewhere']);

export const appContract = {
  'workspace/state': { input: nothing, output: returns<WorkspaceState>() },
  'workspace/act': { input: z.strictObject({ action: workspaceAction }), output: returns() },
  /** `secret` is the passphrase or the recovery key. */
  'workspace/unlock': {
    input: z.strictObject({ secret: z.string(), remember: z.boolean() }),
    output: returns(),
  },
  'workspace/cancelUnlock': { input: nothing, output: returns() },
  'workspace/stateAnonymous': { input: nothing, output: returns() },
  /** Asks where to save the recovery key, and encrypts. False if the user turned back. */
  'workspace/setPassphrase': {
    input: z.strictObject({ passphrase: z.string().min(LEAST_PASSPHRASE_LENGTH) }),
    output: returns<boolean>(),
  },
  'workspace/settlePlainCopies': {
    input: z.strictObject({ how: z.enum(['encrypt', 'delete']) }),
    output: returns(),
  },
  'files/choose': { input: z.strictObject({ kind: fileKind }), output: returns<ChosenFile | null>() },
  /** Saves what the page drew or tabulated, such as a chart. */
  'files/savePicture': {
    input: z.strictObject({ name, format: z.enum(['png', 'svg']), bytes: z.instanceof(Uint8Array) }),
    output: savedFile,
  },
  'files/saveRows': {
    input: z.strictObject({
      name,
      rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))).min(1),
    }),
    output: savedFile,
  },
  'jobs/list': { input: nothing, output: returns<JobState[]>() },
  'jobs/cancel': { input: z.strictObject({ jobId: id }), output: returns() },
};
