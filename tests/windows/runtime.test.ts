import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { underWine } from '../support/cli';

const load = (folder) =>
  spawnSync('node', ['-p', `require('./${folder}/onnxruntime-node').env.versions.node`], {
    encoding: 'utf8',
    env: { ...process.env, ORT_DISABLE_TELEMETRY: '1', ORT_RUNNING_UNIT_TESTS: '1' },
  });

// A real PC may have the Visual C++ runtime from some other program.
test.runIf(underWine)(
  "ONNX Runtime's binary loads only with the libraries that packaging puts beside it",
  () => {
    expect(load('node_modules').stderr).toContain('ERR_DLOPEN_FAILED');
    expect(load('out/node_modules').stdout).toMatch(/^1\.\d+/);
  },
);
