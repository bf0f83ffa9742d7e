// Puts ONNX Runtime beside the build: this system's binary, and WebAssembly for where that does not load. As a
// dependency of the installed command line, its install script would download CUDA libraries, and fail on a closed network.
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const TARGET = 'out/node_modules';
const WEB_FILES = ['ort.node.min.mjs', 'ort-wasm-simd-threaded.mjs', 'ort-wasm-simd-threaded.wasm'];
const PARTS = {
  'onnxruntime-common': ['package.json', 'dist'],
  'onnxruntime-node': ['package.json', 'dist'],
  'onnxruntime-web': ['package.json', ...WEB_FILES.map((name) => `dist/${name}`)],
};

// The tests under Wine leave Windows' binary here.
rmSync(TARGET, { recursive: true, force: true });
for (const [name, parts] of Object.entries(PARTS))
  for (const part of parts)
    cpSync(join('node_modules', name, part), join(TARGET, name, part), { recursive: true });

const binary = `onnxruntime-node/bin/napi-v6/${process.platform}/${process.arch}`;
// There is none for Intel Macs.
if (existsSync(join('node_modules', binary)))
  cpSync(join('node_modules', binary), join(TARGET, binary), { recursive: true });
