// Installs the built installer and the command line outside the checkout, and makes each do real work.
// Arguments choose among them: node scripts/check-installs.js [tarball] [git] [app]
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { flipFuses, FuseV1Options, FuseVersion, getCurrentFuseWire } from '@electron/fuses';
import { CACHED_WEIGHTS } from './weights.js';

const outside = mkdtempSync(join(tmpdir(), 'consilium-installed-'));
const APP_TESTS = ['main-job', 'images', 'network', 'report', 'slide-import', 'encryption'];
const FUSE_OFF = '0'.charCodeAt(0);

/** Through Node, as on Windows `npm` is a batch file. @param {string[]} args */
function npm(args, cwd = '.') {
  assert(process.env.npm_execpath, 'Run this as npm run test:installs.');
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
}

/** @param {string} name @param {string} source */
function checkCommandLine(name, source) {
  const cwd = join(outside, name);
  mkdirSync(join(cwd, 'slides'), { recursive: true });
  writeFileSync(join(cwd, 'package.json'), '{}');
  npm(['install', '--no-audit', '--no-fund', source], cwd);
  /** @param {string[]} args */
  const consilium = (...args) => JSON.parse(npm(['exec', '--no', '--', 'consilium', ...args, '--json'], cwd));

  const { metrics } = consilium('run', resolve('resources/samples/wdbc.csv'), '--folds', '3');
  assert(metrics.accuracy.value > 0.9);
  // Each has its own decoder.
  for (const slide of ['jpeg-rgb.svs', 'jpeg-2000-rgb.svs'])
    cpSync(join('tests/fixtures/slides', slide), join(cwd, 'slides', slide));
  const describe = existsSync(CACHED_WEIGHTS) ? ['both', '--weights', resolve(CACHED_WEIGHTS)] : ['measures'];
  const { images } = consilium(
    'extract',
    'slides',
    '--modality',
    'slide',
    '--tile-size',
    '64',
    '--out',
    'tiles.csv',
    '--describe',
    ...describe,
  );
  assert.equal(images, 2);
  console.log(
    `From the ${name}: WDBC's accuracy is ${metrics.accuracy.value.toFixed(3)}, and two slides were described (${describe[0]}).`,
  );
}

/** @param {string} ending */
function installer(ending) {
  const name = readdirSync('dist').find((one) => one.endsWith(ending));
  assert(name, 'Run npm run package first.');
  return resolve('dist', name);
}

/** NSIS takes a folder only as the last argument, with no quotes. @param {string} program @param {string} folder */
function runSilently(program, folder) {
  const options = { argv0: `"${program}"`, windowsVerbatimArguments: true };
  assert.equal(spawnSync(program, ['/S', '/currentuser', folder], options).status, 0, program);
}

/** Returns the installed program, and its resources. @param {string} folder */
function installApp(folder) {
  if (process.platform === 'win32') {
    runSilently(installer('.exe'), `/D=${folder}`);
    return [join(folder, 'Consilium.exe'), join(folder, 'resources')];
  }
  if (process.platform === 'darwin') {
    const volume = join(outside, 'volume');
    execFileSync('hdiutil', ['attach', '-nobrowse', '-mountpoint', volume, installer('.dmg')]);
    execFileSync('ditto', [join(volume, 'Consilium.app'), join(folder, 'Consilium.app')]);
    execFileSync('hdiutil', ['detach', volume]);
    return ['MacOS/Consilium', 'Resources'].map((part) => join(folder, 'Consilium.app/Contents', part));
  }
  execFileSync('dpkg-deb', ['--extract', installer('.deb'), folder]);
  return [join(folder, 'usr/bin/consilium-desktop'), join(folder, 'opt/Consilium/resources')];
}

async function checkApp() {
  const folder = join(outside, 'app');
  const [program, resources] = installApp(folder);
  try {
    const licences = readdirSync(join(resources, 'licences'));
    for (const name of ['GPL-3.txt', 'LGPL-3.txt', 'libvips']) assert(licences.includes(name), name);
    const inspector = FuseV1Options.EnableNodeCliInspectArguments;
    assert.equal((await getCurrentFuseWire(program))[inspector], FUSE_OFF, 'The inspector is on.');
    // The tests drive the app through it, so this copy alone gets it back.
    await flipFuses(program, { version: FuseVersion.V1, [inspector]: true, resetAdHocDarwinSignature: true });
    const env = { ...process.env, CONSILIUM_PACKAGED: program };
    execFileSync(process.execPath, ['scripts/launch.js', 'e2e', ...APP_TESTS], { env, stdio: 'inherit' });
  } finally {
    // That install has shortcuts and registry entries too. With `_?=`, the uninstaller is waited for.
    if (process.platform === 'win32') runSilently(join(folder, 'Uninstall Consilium.exe'), `_?=${folder}`);
  }
}

/** @type {Record<string, () => unknown>} */
const CHECKS = {
  tarball() {
    npm(['pack', '--silent', '--pack-destination', outside]);
    const [tarball] = readdirSync(outside).filter((name) => name.endsWith('.tgz'));
    checkCommandLine('tarball', join(outside, tarball));
  },
  git: () => checkCommandLine('git URL', `git+${pathToFileURL('.')}`),
  app: checkApp,
};

try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
    assert(name in CHECKS, `Choose among ${Object.keys(CHECKS).join(', ')}.`);
    await CHECKS[name]();
  }
} finally {
  rmSync(outside, { recursive: true, force: true });
}
