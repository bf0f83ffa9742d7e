import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import log from 'electron-log/main';
import { z } from 'zod';
import { discardPartial, type PartialLedger } from '../files/io';

const settings = z.object({
  /** Workspace paths, the latest first. */
  recent: z.array(z.string()).default([]),
  /** Where the last file was chosen or saved. */
  folder: z.string().optional(),
  /** Files that are being written. */
  unfinished: z.array(z.string()).default([]),
  /** Workspaces' keys by their salt, each sealed by the system's key store. */
  keys: z.record(z.string(), z.string()).default({}),
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  /** Null suits the pool to cores and free memory. */
  workers: z.int().positive().nullable().default(null),
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximised: z.boolean().default(false),
});
export type Settings = z.infer<typeof settings>;

const settingsFile = () => join(app.getPath('userData'), 'settings.json');

// These are conveniences, so a missing, damaged or unwritable file never stops the app.
export function readSettings(): Settings {
  try {
    return settings.parse(JSON.parse(readFileSync(settingsFile(), 'utf8')));
  } catch {
    return settings.parse({});
  }
}

export function changeSettings(change: Partial<Settings>): void {
  try {
    // Half a file would forget which workspace was open.
    const next = `${settingsFile()}.next`;
    writeFileSync(next, JSON.stringify({ ...readSettings(), ...change }));
    renameSync(next, settingsFile());
  } catch {
    log.warn('The settings could not be saved.');
  }
}

/** Half a backup or export holds case data, so each is noted until it is whole. */
export const unfinishedFiles: PartialLedger = {
  add: (path) => changeSettings({ unfinished: [...readSettings().unfinished, path] }),
  delete: (path) =>
    changeSettings({ unfinished: readSettings().unfinished.filter((other) => other !== path) }),
};

/** Removes what a killed app left. One on a drive that is not there now waits for a later start. */
export async function discardUnfinishedFiles(): Promise<void> {
  for (const path of readSettings().unfinished) if (await discardPartial(path)) unfinishedFiles.delete(path);
}
