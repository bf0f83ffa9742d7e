import { z } from 'zod';
import { id, name, nothing, returns, savedFile, type ChosenFile } from './channel';

export interface WorkspaceState {
  readonly path: string;
  readonly name: string;
  /** Why it could not be opened. */
  readonly problem: string | null;
  /** Its file has been moved or deleted since it was opened, so it takes no change. */
  readonly displaced: boolean;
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

export const fileKind = z.enum(['table', 'folder', 'model', 'pack', 'reads', 'weights', 'network']);
export const workspaceAction = z.enum(['new', 'open', 'backUp', 'restore', 'saveElsewhere']);

export const appContract = {
  'workspace/state': { input: nothing, output: returns<WorkspaceState>() },
  'workspace/act': { input: z.strictObject({ action: workspaceAction }), output: returns() },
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
