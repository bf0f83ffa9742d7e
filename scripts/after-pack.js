// electron-builder calls this with the packed app, before it makes an installer of it.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isPinned } from './weights.js';
import { supplyLibraries } from './windows-libraries.js';

/** The folder of the runtime that the newest Visual Studio here gives out for redistribution. */
function visualStudioRuntime() {
  const vswhere = `${process.env['ProgramFiles(x86)']}/Microsoft Visual Studio/Installer/vswhere.exe`;
  const pattern = `VC/Redist/MSVC/*/${process.arch}/Microsoft.VC*.CRT/msvcp140.dll`;
  const { stdout } = spawnSync(vswhere, ['-latest', '-products', '*', '-utf8', '-find', pattern], {
    encoding: 'utf8',
  });
  const newest = stdout?.trim().split(/\r?\n/).sort().at(-1);
  return newest ? dirname(newest) : undefined;
}

/** @param {import('electron-builder').AfterPackContext} context */
export default function afterPack({ appOutDir, electronPlatformName, packager }) {
  const networks = join(packager.getResourcesDir(appOutDir), 'networks');
  for (const name of existsSync(networks) ? readdirSync(networks) : [])
    if (!isPinned(readFileSync(join(networks, name))))
      throw new Error(`${name} does not have the expected SHA-256 hash. Remove it from .cache/networks.`);
  if (electronPlatformName === 'win32')
    supplyLibraries(appOutDir, {
      system: `${process.env.SystemRoot}/System32`,
      visualCpp: process.env.CONSILIUM_VISUAL_CPP || visualStudioRuntime(),
    });
}
