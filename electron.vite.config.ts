import { resolve } from 'node:path';
import vue from '@vitejs/plugin-vue';
import { defineConfig } from 'electron-vite';

const shared = { resolve: { alias: { '@core': resolve('core') } }, logLevel: 'warn' } as const;
const license = { fileName: 'licences.md' };

// fflate declares a `require` that clashes with the one that electron-vite adds, so it is a dependency and not bundled.
// The targets are those of the oldest runtime that the launch script may pick, Electron 41.
export default defineConfig({
  main: {
    ...shared,
    build: {
      target: 'node24',
      license,
      // Copied beside the build by scripts/copy-onnx-runtime.js.
      externalizeDeps: { include: ['onnxruntime-node', 'onnxruntime-web'] },
      rolldownOptions: { input: { index: 'main/index.ts', worker: 'main/jobs/worker.ts' } },
    },
  },
  preload: {
    ...shared,
    build: {
      target: 'node24',
      rolldownOptions: { input: { index: 'preload/index.ts' }, output: { format: 'cjs' } },
    },
  },
  renderer: {
    ...shared,
    root: 'renderer',
    plugins: [vue()],
    build: {
      target: 'chrome146',
      license,
      minify: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: resolve('renderer/index.html') },
    },
  },
});
