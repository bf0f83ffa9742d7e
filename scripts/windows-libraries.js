// Makes sure that a folder's Windows binaries find their libraries on a clean PC.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Format, NtExecutable } from 'pe-library';

/** A build machine has these in System32, but they are no part of Windows. */
const VISUAL_CPP = /^(concrt|mfc|msvcp|msvcr|vcamp|vccorlib|vcomp|vcruntime)\d/;
/** Names that Windows resolves with no file. */
const API_SET = /^(api|ext)-ms-/;

const { Import, DelayImport } = Format.ImageDirectoryEntry;

/** The libraries that it needs to load and those that it asks for later, in lower case. @param {string} path */
function readBinary(path) {
  const binary = NtExecutable.from(readFileSync(path), { ignoreCert: true });
  const { optionalHeader, optionalHeaderDataDirectory } = binary.newHeader;
  /** @param {number} address */
  function bytesAt(address) {
    const section = binary.getAllSections().findLast(({ info }) => info.virtualAddress <= address);
    if (!section?.data) throw new Error(`${path} points outside itself.`);
    return Buffer.from(section.data, address - section.info.virtualAddress);
  }
  /** Each record holds the address of a name, and an empty one ends the table. @type {(table: number, size: number, nameAt: number) => string[]} */
  function namesIn(table, size, nameAt) {
    const { virtualAddress } = optionalHeaderDataDirectory.get(table);
    const names = [];
    for (
      let record = virtualAddress, name;
      record && (name = bytesAt(record).readUInt32LE(nameAt));
      record += size
    )
      names.push(bytesAt(name).toString('latin1', 0, bytesAt(name).indexOf(0)).toLowerCase());
    return names;
  }
  return {
    imports: namesIn(Import, 20, 12),
    delayed: namesIn(DelayImport, 32, 4),
    toolset: 100 * optionalHeader.majorLinkerVersion + optionalHeader.minorLinkerVersion,
  };
}

/** @param {string} folder @param {string} name */
const findIn = (folder, name) => readdirSync(folder).find((file) => file.toLowerCase() === name);

/**
 * Copies the Visual C++ runtime beside each binary that imports it, which is where Node looks first,
 * and throws if one needs a library that is neither there nor in Windows.
 * @param {string} folder
 * @param {{ system: string, visualCpp?: string }} sources Windows' System32, and the runtime's redistributable files.
 */
export function supplyLibraries(folder, { system, visualCpp }) {
  const binaries = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(dll|exe|node)$/i.test(name))
    .map((name) => join(folder, name));
  const faults = [];
  for (const path of binaries) {
    const { imports, delayed, toolset } = readBinary(path);
    // A delayed import may be of a part of Windows that only some editions have.
    for (const name of [...imports, ...delayed.filter((name) => VISUAL_CPP.test(name))]) {
      if (API_SET.test(name) || findIn(dirname(path), name)) continue;
      if (!VISUAL_CPP.test(name) && findIn(system, name)) continue;
      const file = visualCpp && findIn(visualCpp, name);
      if (!file) faults.push(`${basename(path)} needs ${name}`);
      // An older runtime loads, and then crashes.
      else if (readBinary(join(visualCpp, file)).toolset < toolset)
        faults.push(`${basename(path)} needs a newer ${name}`);
      else {
        copyFileSync(join(visualCpp, file), join(dirname(path), file));
        binaries.push(join(dirname(path), file));
      }
    }
  }
  if (faults.length > 0)
    throw new Error(
      `Neither Windows nor the installer would bring these: ${faults.join('; ')}. CONSILIUM_VISUAL_CPP can name a folder with the Visual C++ runtime.`,
    );
}
