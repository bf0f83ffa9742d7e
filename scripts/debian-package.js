// electron-builder's own deb target downloads a helper. This makes the same kind of package with dpkg-deb alone.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const EXECUTABLE = 'consilium-desktop';
const HOME = '/opt/Consilium';
const MIME_TYPE = 'application/x-consilium';
const DEPENDS = 'libgtk-3-0 | libgtk-3-0t64, libnss3, libasound2 | libasound2t64, libgbm1';

/** @param {{ name: string, version: string, description: string, author: string }} manifest @param {string} architecture */
function textFiles({ name, version, description, author }, architecture) {
  return {
    'DEBIAN/control': [
      `Package: ${name}`,
      `Version: ${version}`,
      `Architecture: ${architecture}`,
      `Maintainer: ${author}`,
      `Depends: ${DEPENDS}`,
      'Section: science',
      'Priority: optional',
      `Description: ${description}`,
    ],
    [`usr/share/applications/${EXECUTABLE}.desktop`]: [
      '[Desktop Entry]',
      'Type=Application',
      'Name=Consilium',
      `Comment=${description}`,
      `Exec=${HOME}/${EXECUTABLE} %f`,
      `Icon=${EXECUTABLE}`,
      `MimeType=${MIME_TYPE};`,
      'Categories=Science;MedicalSoftware;',
    ],
    [`usr/share/mime/packages/${EXECUTABLE}.xml`]: [
      '<?xml version="1.0" encoding="UTF-8"?>',
      '<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">',
      `  <mime-type type="${MIME_TYPE}"><comment>Consilium workspace</comment><glob pattern="*.consilium"/></mime-type>`,
      '</mime-info>',
    ],
  };
}

/** Wraps electron-builder's unpacked folder, and returns the package's path. */
export function buildDeb() {
  const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
  const [unpacked, architecture] =
    process.arch === 'x64' ? ['linux-unpacked', 'amd64'] : [`linux-${process.arch}-unpacked`, process.arch];
  const root = 'dist/debian';
  /** @param {string} path */
  const inRoot = (path) => (mkdirSync(dirname(join(root, path)), { recursive: true }), join(root, path));

  rmSync(root, { recursive: true, force: true });
  cpSync(join('dist', unpacked), inRoot(HOME), { recursive: true });
  cpSync('resources/icon.png', inRoot(`usr/share/icons/hicolor/512x512/apps/${EXECUTABLE}.png`));
  cpSync('LICENSE', inRoot(`usr/share/doc/${manifest.name}/copyright`));
  symlinkSync(`../..${HOME}/${EXECUTABLE}`, inRoot(`usr/bin/${EXECUTABLE}`));
  for (const [path, lines] of Object.entries(textFiles(manifest, architecture)))
    writeFileSync(inRoot(path), `${lines.join('\n')}\n`);
  execFileSync('chmod', ['-R', 'u=rwX,go=rX', root]);
  // Chromium's sandbox needs this where user namespaces are off.
  chmodSync(join(root, HOME, 'chrome-sandbox'), 0o4755);

  const deb = `dist/${manifest.name}_${manifest.version}_${architecture}.deb`;
  execFileSync('dpkg-deb', ['--root-owner-group', '-Zgzip', '-z6', '--build', root, deb]);
  rmSync(root, { recursive: true });
  return deb;
}
