import { execFileSync, spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from '@playwright/test';

/** The rows of a query on a closed workspace. SQLite runs on Electron's Node, as it crashes Node 20. */
export function query(path, sql) {
  const script =
    'console.log(JSON.stringify(require("better-sqlite3")(process.argv[1]).prepare(process.argv[2]).raw().all()))';
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1' };
  return JSON.parse(
    execFileSync(process.env.CONSILIUM_ELECTRON, ['-e', script, path, sql], { env }).toString(),
  );
}

/** Quits, and checks that the workspace is sound. */
export async function quitIntact(app, path = app.workspacePath) {
  await app.quit();
  expect(query(path, 'PRAGMA integrity_check')).toEqual([['ok']]);
  expect(query(path, 'PRAGMA foreign_key_check')).toEqual([]);
}

export const datasetNames = async (app) => (await app.call('datasets/list')).map(({ name }) => name);

export const processIds = (app) =>
  app.electron.evaluate(({ app: electronApp }) => electronApp.getAppMetrics().map(({ pid }) => pid));

export const workerIds = (app) =>
  app.electron.evaluate(({ app: electronApp }) =>
    electronApp.getAppMetrics().flatMap(({ name, pid }) => (name === 'Consilium worker' ? pid : [])),
  );

/** A process that has ended but has not been reaped is not running. */
export function stillRunning(pids) {
  return pids.filter((pid) => {
    try {
      return process.platform === 'linux'
        ? !/State:\s+Z/.test(readFileSync(`/proc/${pid}/status`, 'utf8'))
        : process.kill(pid, 0);
    } catch {
      return false;
    }
  });
}

export function largeTable(app, rows, columns, labelled = rows) {
  const path = join(app.folder, 'large.csv');
  const header = [...Array.from({ length: columns }, (_, column) => `x${column}`), 'class'];
  const line = (_, row) => [
    ...header.slice(1).map((_, column) => ((row * 7919 + column * row + column) % 1009) / 10),
    row < labelled ? 'baa'[row % 3] : '',
  ];
  writeFileSync(path, [header, ...Array.from({ length: rows }, line)].join('\n'));
  return path;
}

/** Starts the app through a shell command, to which its own command line is appended. */
export function launchThrough(app, prefix) {
  const [plain, script] = [app.command.bind(app), join(app.folder, 'launch.sh')];
  writeFileSync(script, `#!/bin/sh\n${prefix} "${plain().executablePath}" "$@"\n`, { mode: 0o755 });
  app.command = (args) => ({ ...plain(args), executablePath: script });
}

/** Root ignores permissions, so under root the app is started as nobody, who is given the test's folder. */
export function launchAsOrdinaryUser(app) {
  if (process.getuid() !== 0) return;
  const asNobody = ['--reuid=65534', '--regid=65534', '--clear-groups'];
  const needed = [resolve('package.json'), app.command().executablePath];
  if (spawnSync('setpriv', [...asNobody, 'ls', ...needed]).status !== 0) {
    // The checkout is closed to other users, so root gives up its right over permissions instead.
    return launchThrough(app, 'exec setpriv --bounding-set -dac_override');
  }
  const display = join(app.folder, 'Xauthority');
  if (process.env.XAUTHORITY) copyFileSync(process.env.XAUTHORITY, display);
  launchThrough(app, `HOME="${app.folder}" XAUTHORITY="${display}" exec setpriv ${asNobody.join(' ')}`);
  execFileSync('chown', ['-R', '65534:65534', app.folder]);
}

/**
 * Starts the app, and gives a way to stop its workspace from growing past some `room`. The limit on a file's size also
 * holds for Chromium's shared memory, so the workspace is first made larger than any block of that.
 */
export async function startOnSmallDisk(app) {
  launchThrough(app, "trap '' XFSZ; exec");
  await app.start();
  await app.quit();
  query(
    app.workspacePath,
    "INSERT INTO setting VALUES ('padding', json_quote(hex(zeroblob(16000000)))) RETURNING 1",
  );
  await app.start();
  const limit = (bytes) => execFileSync('prlimit', [`--pid=${app.pid}`, `--fsize=${bytes}:`]);
  return { fill: (room) => limit(statSync(app.workspacePath).size + room), clear: () => limit('unlimited') };
}
