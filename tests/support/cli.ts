import { spawnSync } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

/** Wine makes no links. */
export const underWine = process.platform === 'win32' && 'CONSILIUM_WINE_NODE' in process.env;

/** Runs the built command line on plain Node, as users do, but never with their own settings. */
export const consilium = (...args) => consiliumWith(resolve('out/test-settings'), ...args);

export function consiliumWith(settings, ...args) {
  const { status, stdout, stderr } = spawnSync(
    'node',
    [resolve('out/cli/consilium.js'), ...args.map(String)],
    {
      encoding: 'utf8',
      env: { ...process.env, XDG_CONFIG_HOME: settings, APPDATA: settings },
      maxBuffer: 2 ** 28,
    },
  );
  return { status, stdout, stderr };
}

export function consiliumJson(...args) {
  const { status, stdout, stderr } = consilium(...args, '--json');
  if (status !== 0) throw new Error(`Exit status ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** A folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'consilium-'));
  // Windows refuses until work that was cancelled has closed its files.
  onTestFinished(() => rm(folder, { recursive: true, force: true, maxRetries: 20 }));
  return folder;
}

export function scratchFile(name, contents) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, contents);
  return path;
}
