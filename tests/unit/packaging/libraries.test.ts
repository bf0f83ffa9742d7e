import { copyFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { NtExecutable } from 'pe-library';
import { expect, test } from 'vitest';
import { supplyLibraries } from '../../../scripts/windows-libraries.js';
import { scratchFolder } from '../../support/cli';

const BINDING = 'node_modules/onnxruntime-node/bin/napi-v6/win32/x64/onnxruntime_binding.node';
const VISUAL_CPP = ['msvcp140.dll', 'vcruntime140.dll', 'vcruntime140_1.dll'];

/** A folder of libraries that import nothing, as version 14.`minor` of the linker would make them. */
function libraries(names, minor = 99) {
  const [folder, library] = [scratchFolder(), NtExecutable.createEmpty()];
  Object.assign(library.newHeader.optionalHeader, { majorLinkerVersion: 14, minorLinkerVersion: minor });
  for (const name of names) writeFileSync(join(folder, name), Buffer.from(library.generate()));
  return folder;
}

function appWith(...names) {
  const folder = libraries(names);
  copyFileSync(BINDING, join(folder, basename(BINDING)));
  return folder;
}

test("the build machine's own Visual C++ runtime does not pass for part of Windows", () => {
  const system = libraries(['kernel32.dll', ...VISUAL_CPP]);
  const faults = ['onnxruntime.dll', ...VISUAL_CPP].map((name) => `onnxruntime_binding.node needs ${name}`);
  expect(() => supplyLibraries(appWith(), { system })).toThrow(`: ${faults.join('; ')}.`);
});

test('just the libraries that are imported are put beside a binary', () => {
  const app = appWith('onnxruntime.dll');
  supplyLibraries(app, {
    system: libraries(['KERNEL32.dll']),
    visualCpp: libraries([...VISUAL_CPP, 'vcomp140.dll']),
  });
  expect(
    readdirSync(app)
      .filter((name) => !name.startsWith('onnx'))
      .sort(),
  ).toEqual(VISUAL_CPP);
});

test('a runtime that is older than the binary is refused', () => {
  const sources = { system: libraries(['kernel32.dll']), visualCpp: libraries(VISUAL_CPP, 29) };
  expect(() => supplyLibraries(appWith('onnxruntime.dll'), sources)).toThrow('needs a newer msvcp140.dll');
});
