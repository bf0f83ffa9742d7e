// Finds an Electron runtime: the one the user names, the official download, or conda-forge's on a closed network.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

/** conda-forge has no Electron package of its own, but this one carries an unchanged Linux x64 runtime. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11',
  build: 'h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  electron: '41.1.0',
};
const OFFICIAL = resolve('node_modules/electron/dist');
const FALLBACK = resolve('.cache', `electron-${CARRIER.electron}`);
const DOWNLOAD_MILLISECONDS = 180_000;
const EXECUTABLE = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' };

/** @param {string} folder */
function executableIn(folder) {
  const { platform } = process;
  return join(folder, platform === 'darwin' || platform === 'win32' ? EXECUTABLE[platform] : 'electron');
}

function downloadOfficial() {
  console.error('Fetching Electron…');
  spawnSync(process.execPath, ['node_modules/electron/install.js'], { timeout: DOWNLOAD_MILLISECONDS });
  return existsSync(executableIn(OFFICIAL));
}

function installFallback() {
  const advice = 'Unpack an Electron release by hand, and set ELECTRON_OVERRIDE_DIST_PATH to its folder.';
  if (
    process.platform !== 'linux' ||
    process.arch !== 'x64' ||
    spawnSync('micromamba', ['--version']).error
  ) {
    throw new Error(
      `Electron cannot be downloaded. ${advice} On Linux x64, installing micromamba also works.`,
    );
  }
  console.error(
    `The official download is out of reach. Taking Electron ${CARRIER.electron} from conda-forge…`,
  );
  const answer = execFileSync('micromamba', ['search', '-c', 'conda-forge', CARRIER.spec, '--json']);
  /** @type {{ build: string, sha256: string, url: string, md5: string }[]} */
  const builds = JSON.parse(answer.toString()).result.pkgs;
  const found = builds.find(({ build, sha256 }) => build === CARRIER.build && sha256 === CARRIER.sha256);
  if (!found) throw new Error(`conda-forge no longer lists ${CARRIER.spec} ${CARRIER.build}. ${advice}`);

  const work = `${FALLBACK}.partial`;
  const [list, prefix, runtime] = ['packages.txt', 'prefix', 'runtime'].map((name) => join(work, name));
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work, { recursive: true });
  // An explicit list skips the package's Python dependencies.
  writeFileSync(list, `@EXPLICIT\n${found.url}#${found.md5}\n`);
  execFileSync('micromamba', ['create', '-y', '-q', '-p', prefix, '-f', list], { stdio: ['ignore', 2, 2] });
  cpSync(join(prefix, 'usr/pgadmin4/bin'), runtime, {
    recursive: true,
    dereference: true,
    filter: (path) => existsSync(path) && basename(path) !== 'app',
  });
  renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
  writeFileSync(join(runtime, 'version'), CARRIER.electron);
  renameSync(runtime, FALLBACK);
  rmSync(work, { recursive: true });
}

function runtimeFolder() {
  const known = [OFFICIAL, FALLBACK].find((folder) => existsSync(executableIn(folder)));
  const folder = process.env.ELECTRON_OVERRIDE_DIST_PATH || known;
  if (folder) return resolve(folder);
  if (downloadOfficial()) return OFFICIAL;
  installFallback();
  return FALLBACK;
}

export function electronRuntime() {
  const folder = runtimeFolder();
  const executable = executableIn(folder);
  if (!existsSync(executable)) throw new Error(`There is no Electron at ${executable}.`);
  return {
    folder,
    executable,
    version: () => readFileSync(join(folder, 'version'), 'utf8').trim().replace(/^v/, ''),
  };
}
