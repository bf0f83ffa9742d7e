import { execFileSync, spawnSync } from 'node:child_process';

export const isRoot = process.getuid?.() === 0;
export const isHeadless =
  process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY;

const LIBRARIES = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1'];

/** @param {string} command */
const lacks = (command) => spawnSync('sh', ['-c', `command -v ${command}`]).status !== 0;

/**
 * Installs Debian packages on a build machine (root, no display). Anywhere else it names the command.
 * @param {string[]} packages
 */
function install(packages) {
  const unattended = isRoot && isHeadless && !lacks('apt-get');
  if (unattended) execFileSync('apt-get', ['update', '-qq'], { stdio: ['ignore', 2, 2] });
  // Debian 13 and Ubuntu 24.04 renamed some libraries.
  const names = packages.map((name) =>
    spawnSync('apt-cache', ['show', `${name}t64`]).stdout?.length ? `${name}t64` : name,
  );
  if (!unattended)
    throw new Error(`System packages are missing. Run: sudo apt-get install ${names.join(' ')}`);
  console.error(`Installing system packages: ${names.join(' ')}`);
  execFileSync('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...names], {
    stdio: ['ignore', 'ignore', 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
}

/** @param {Record<string, string>} commands Each command with the Debian package that has it. */
export function ensureCommands(commands) {
  const missing = Object.entries(commands).flatMap(([command, name]) => (lacks(command) ? name : []));
  if (missing.length > 0) install(missing);
}

/** @param {string} executable */
export function ensureElectronCanRun(executable) {
  if (process.platform !== 'linux') return;
  if (spawnSync('ldd', [executable], { encoding: 'utf8' }).stdout?.includes('not found')) install(LIBRARIES);
  if (isHeadless) ensureCommands({ 'xvfb-run': 'xvfb', xauth: 'xauth', 'fc-list': 'fontconfig' });
}
