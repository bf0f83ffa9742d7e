import { resolve } from 'node:path';
import { defineConfig } from 'vite';

export default defineConfig({
  resolve: { alias: { '@core': resolve('core') } },
  ssr: {
    noExternal: true,
    external: ['jschardet', 'libheif-js', 'onnxruntime-node', 'onnxruntime-web', 'wasm-vips'],
  },
  logLevel: 'warn',
  build: {
    ssr: true,
    minify: true,
    target: 'node20',
    license: { fileName: 'licences.md' },
    outDir: 'out/cli',
    rolldownOptions: {
      input: { consilium: 'main/cli/consilium.ts', worker: 'main/cli/worker.ts' },
      // The chunks stay beside worker.js, which they find by their own address.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
