// Compiles the AssemblyScript kernels into a TypeScript module, so that every bundle carries its own copy.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = 'core/kernels/assembly';
const TARGET = 'core/kernels/compiled.ts';

const inputs = ['scripts/build-kernels.js', ...readdirSync(SOURCES).map((name) => join(SOURCES, name))];
const changed = Math.max(...inputs.map((path) => statSync(path).mtimeMs));

if (!existsSync(TARGET) || statSync(TARGET).mtimeMs < changed) {
  const { default: asc } = await import('assemblyscript/asc');
  // Relaxed SIMD stays off: it gives different results on different processors.
  const flags = '-O3 --noAssert --runtime stub --enable simd --use abort= --outFile kernels.wasm'.split(' ');
  const { error } = await asc.main([join(SOURCES, 'index.ts'), ...flags], {
    stderr: process.stderr,
    // The decorator is written as a comment, so that the formatter and the linter can parse the sources.
    readFile: (name) =>
      existsSync(name) ? readFileSync(name, 'utf8').replaceAll('// @inline', '@inline') : null,
    writeFile(_name, contents) {
      const base64 = Buffer.from(contents).toString('base64');
      writeFileSync(TARGET, `export const KERNELS_BASE64 =\n  '${base64}';\n`);
    },
  });
  if (error) throw error;
}
