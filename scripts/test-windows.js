// Runs tests on Windows' own Node: directly on Windows, and under Wine on Linux. Arguments go to Vitest.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ensureCommands } from './system-packages.js';
import { supplyLibraries } from './windows-libraries.js';

const HOME = resolve('.cache/windows');
const ONNX_RUNTIME = 'node_modules/onnxruntime-node/bin/napi-v6/win32/x64';

/** Returns the folder of a package for Windows, which is there if `file` is. @param {string} name @param {string} spec @param {string} file */
function fromCondaForge(name, spec, file) {
  const folder = join(HOME, name);
  if (!existsSync(join(folder, file))) {
    if (spawnSync('micromamba', ['--version']).error)
      throw new Error(`Install micromamba, or unpack conda-forge's ${spec} for win-64 in ${folder}.`);
    const source = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge'];
    execFileSync('micromamba', ['create', '-y', '-q', '-p', folder, ...source, spec], { stdio: 'inherit' });
  }
  return folder;
}

/** Installs what is missing, and returns the environment in which Wine finds it. */
function prepareWine() {
  if (process.platform !== 'linux' || process.arch !== 'x64')
    throw new Error('These tests need Windows, or Linux on x64.');
  ensureCommands({ wine: 'wine' });
  const node = fromCondaForge('node', 'nodejs=22.22.2', 'node.exe');
  const visualCpp = fromCondaForge('visual-cpp', 'vc14_runtime', 'msvcp140.dll');
  const prefix = join(HOME, 'wine');
  const env = {
    ...process.env,
    CONSILIUM_WINE_NODE: join(node, 'node.exe'),
    WINEPREFIX: prefix,
    WINEPATH: `Z:${node.replaceAll('/', '\\')}`,
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: [
      // Wine would offer to download .NET and a browser, and add to the desktop's menus.
      'mscoree,mshtml,winemenubuilder.exe=',
      // Its desktop would inherit the pipes of whichever program starts it, and keep them open.
      'explorer.exe=',
      // It has a Visual C++ runtime of its own, which a clean PC has not.
      'msvcp140,msvcp140_1,msvcp140_atomic_wait,vcruntime140,vcruntime140_1=n',
    ].join(';'),
    // It reads the host's file names in the locale's encoding.
    LC_ALL: 'C.UTF-8',
  };
  const ready = join(prefix, 'ready');
  if (!existsSync(ready)) {
    console.error('Setting up Wine…');
    rmSync(prefix, { recursive: true, force: true });
    // Node refuses the version of Windows that Wine starts as.
    execFileSync('wine', ['winecfg', '-v', 'win10'], { env, stdio: 'ignore' });
    // The share that Windows gives drive C.
    const shares = join(prefix, 'dosdevices/unc/localhost');
    mkdirSync(shares, { recursive: true });
    symlinkSync('../../../drive_c', join(shares, 'c$'));
    writeFileSync(ready, '');
  }
  // So the command line runs networks as an installed app would, and the tests' own process as WebAssembly.
  const built = join('out', ONNX_RUNTIME);
  cpSync(ONNX_RUNTIME, built, { recursive: true });
  supplyLibraries(built, { system: join(prefix, 'drive_c/windows/system32'), visualCpp });
  return env;
}

const CONFIG = ['-c', 'vitest.windows.config.ts'];

/** @param {string[]} args @param {NodeJS.ProcessEnv} env */
function run(args, env) {
  const { status } = spawnSync(process.execPath, args, { env, stdio: 'inherit' });
  if (status !== 0) process.exitCode = 1;
}

const onWindows = (env = process.env) =>
  run(['node_modules/vitest/vitest.mjs', 'run', ...CONFIG, ...process.argv.slice(2)], env);

if (process.platform === 'win32') onWindows();
else {
  const wine = prepareWine();
  // Linux makes files for Windows to open, and then opens those that Windows made.
  const exchange = { CONSILIUM_EXCHANGE: '.cache/windows/exchange' };
  /** @param {string} tests */
  const onLinux = (tests) =>
    run(['scripts/launch.js', 'unit', ...CONFIG, 'exchange', '-t', tests], { ...process.env, ...exchange });
  rmSync(exchange.CONSILIUM_EXCHANGE, { recursive: true, force: true });
  onLinux('this system');
  onWindows({ ...wine, ...exchange });
  if (existsSync(join(exchange.CONSILIUM_EXCHANGE, 'win32'))) onLinux('the other system');
}
