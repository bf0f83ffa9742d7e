// Runs the app or a test suite on the Electron runtime: node scripts/launch.js app|unit|e2e [arguments]
import { spawnSync } from 'node:child_process';
import { electronRuntime } from './electron-runtime.js';
import { ensureElectronCanRun, isHeadless, isRoot } from './system-packages.js';

const [target, ...rest] = process.argv.slice(2);
const VIRTUAL_DISPLAY = isHeadless ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1200x24'] : [];

try {
  const { folder, executable } = electronRuntime();
  ensureElectronCanRun(executable);
  /** @type {Record<string, string[]>} */
  const commands = {
    app: [...VIRTUAL_DISPLAY, executable, '.', ...(isRoot ? ['--no-sandbox'] : [])],
    // better-sqlite3 needs a newer Node than 20, and Electron brings one.
    unit: [executable, 'node_modules/vitest/vitest.mjs', 'run'],
    e2e: [...VIRTUAL_DISPLAY, process.execPath, 'node_modules/@playwright/test/cli.js', 'test'],
  };
  if (target === 'app' && isHeadless)
    console.error('There is no display, so the window opens on a virtual one.');
  const [command, ...args] = commands[target];
  const env = {
    ...process.env,
    ELECTRON_OVERRIDE_DIST_PATH: folder,
    CONSILIUM_ELECTRON: executable,
    ELECTRON_RUN_AS_NODE: target === 'unit' ? '1' : undefined,
  };
  process.exitCode = spawnSync(command, [...args, ...rest], { stdio: 'inherit', env }).status ?? 1;
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
