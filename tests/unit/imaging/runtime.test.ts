import { readFileSync } from 'node:fs';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { DINOV2 } from '@core/data/network';
import { describePicture } from '@core/imaging/embedding/describe';
import { grainyLesion, hasWeights, WEIGHTS } from '../../support/networks';

const SWITCHES = ['ORT_DISABLE_TELEMETRY', 'ORT_RUNNING_UNIT_TESTS'];

beforeEach(() => {
  vi.resetModules();
  vi.doUnmock('onnxruntime-node');
  vi.doUnmock('node:os');
});

const loadRuntime = async () => (await import('../../../main/codecs/network/runtime')).loadRuntime();

test('telemetry is off before the binary is loaded', async () => {
  for (const name of SWITCHES) vi.stubEnv(name, undefined);
  vi.doMock('onnxruntime-node', () => ({ default: SWITCHES.map((name) => process.env[name]) }));
  expect(await loadRuntime()).toEqual(['1', '1']);
});

test.each([
  'win32/x64/onnxruntime.dll',
  'linux/x64/libonnxruntime.so.1',
  'darwin/arm64/libonnxruntime.1.dylib',
])('%s still knows those switches', (name) => {
  const binary = readFileSync(`node_modules/onnxruntime-node/bin/napi-v6/${name}`);
  expect(SWITCHES.filter((one) => binary.includes(one))).toEqual(SWITCHES);
});

test.each([
  ['22.6.0', false],
  ['23.0.0', true],
])('a Mac with the kernel %s uses the binary: %s', async (release, expected) => {
  await import('onnxruntime-web');
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  onTestFinished(() => platform.mockRestore());
  vi.doMock('node:os', () => ({ release: () => release }));
  vi.doMock('onnxruntime-node', () => ({ default: 'the binary' }));
  expect((await loadRuntime()) === 'the binary').toBe(expected);
});

test.skipIf(!hasWeights)('where the binary does not load, WebAssembly gives the same features', async () => {
  async function features() {
    const { openNetwork } = await import('../../../main/codecs/network/open-network');
    const { run, close } = await openNetwork(DINOV2, readFileSync(WEIGHTS));
    return (await describePicture(DINOV2, run, grainyLesion('nevus', 1)).finally(close)).features;
  }
  const usual = await features();
  vi.resetModules();
  vi.doMock('onnxruntime-node', () => Promise.reject(new Error('The specified module could not be found.')));
  expect((await loadRuntime()).env.versions.web).toBeDefined();
  const gaps = (await features()).map((value, i) => Math.abs(value - usual[i]));
  expect(gaps).toHaveLength(768);
  // They are rounded to four decimals.
  expect(Math.max(...gaps)).toBeLessThan(1.5e-4);
});
