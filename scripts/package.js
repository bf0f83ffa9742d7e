// Builds an installer for this system. On Linux that is a .deb, made with no download.
import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build, Platform } from 'electron-builder';
import { buildDeb } from './debian-package.js';
import { electronRuntime } from './electron-runtime.js';
import { ensureCommands } from './system-packages.js';
import { CACHED_WEIGHTS } from './weights.js';

const isLinux = process.platform === 'linux';
const RESOURCES = process.platform === 'darwin' ? 'Electron.app/Contents/Resources' : 'resources';
const runtime = electronRuntime();

if (!existsSync(CACHED_WEIGHTS)) {
  if (process.argv.includes('--release')) throw new Error("A release must carry the network's weights.");
  console.error("This installer will not carry the network's weights, as they were not fetched.");
}

await build({
  targets: isLinux ? Platform.LINUX.createTarget('dir') : undefined,
  publish: 'never',
  config: {
    electronDist: runtime.folder,
    electronVersion: runtime.version(),
    // A runtime that is given as a folder is copied whole, with Electron's demonstration app.
    afterExtract: ({ appOutDir }) => rm(join(appOutDir, RESOURCES, 'default_app.asar'), { force: true }),
  },
});

if (isLinux) {
  ensureCommands({ 'dpkg-deb': 'dpkg' });
  console.log(`Built ${buildDeb()}`);
}
