import { defineConfig } from 'vitest/config';
import { winePool } from './tests/windows/wine/pool.js';
import everywhere from './vitest.config.js';

/** Set by scripts/test-windows.js, except on Windows itself. */
const nodeUnderWine = process.env.CONSILIUM_WINE_NODE;

/** The tests in which the system has a part: files, storage, decoders and the command line. */
export default defineConfig({
  ...everywhere,
  test: {
    ...everywhere.test,
    pool: nodeUnderWine ? winePool(nodeUnderWine) : 'forks',
    include: [
      'tests/windows/*.test.ts',
      'tests/unit/{files,jobs}/*.test.ts',
      'tests/unit/imaging/{files,folders,network,photos,reference,runtime,slides,variants}.test.ts',
      'tests/integration/{damage,encryption,experiment-store,label-log,reading-packs,released,workspace}.test.ts',
      'tests/integration/{image-folders,network,slide-import,slide-viewer}.test.ts',
      'tests/integration/{extract,inspect,run-predict,save-model,study-and-suggest}.test.ts',
    ],
  },
});
