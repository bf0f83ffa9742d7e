import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

/** Benchmarks run one at a time, for as long as they take. */
export default defineConfig({
  resolve: { alias: { '@core': resolve('core') } },
  test: {
    include: ['tests/bench/**/*.bench.ts'],
    fileParallelism: false,
    disableConsoleIntercept: true,
    testTimeout: 0,
    hookTimeout: 0,
  },
});
