import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import afterPack from '../../../scripts/after-pack.js';
import { scratchFolder } from '../../support/cli';
import { hasWeights, WEIGHTS } from '../../support/networks';

const FILE = 'dinov2-small.safetensors';

/** Answers every request with `body`, and as a proxy refuses to go on. */
async function mockServer(body = '') {
  const asked = [];
  const server = createServer(({ url }, response) => (asked.push(url), response.end(body)))
    .on('connect', ({ url }, socket) => (asked.push(url), socket.end('HTTP/1.1 403 Forbidden\r\n\r\n')))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return { asked, host: `127.0.0.1:${server.address().port}` };
}

function folderWithDamagedWeights(below) {
  const folder = scratchFolder();
  mkdirSync(join(folder, below), { recursive: true });
  writeFileSync(join(folder, below, FILE), 'cut short');
  return folder;
}

async function fetchOverDamaged(settings) {
  const cwd = folderWithDamagedWeights('.cache/networks');
  const inherited = Object.entries(process.env).filter(([name]) => !/_proxy$|^HF_/i.test(name));
  const env = { ...Object.fromEntries(inherited), ...settings };
  const { stderr } = await promisify(execFile)('node', [resolve('scripts/fetch-weights.js')], { cwd, env });
  return { stderr, cached: readdirSync(join(cwd, '.cache/networks')) };
}

test.skipIf(!hasWeights)('damaged weights are replaced by those of one revision', async () => {
  const hub = await mockServer(readFileSync(WEIGHTS));
  const { stderr, cached } = await fetchOverDamaged({ HF_ENDPOINT: `http://${hub.host}` });
  expect(hub.asked).toEqual([expect.stringMatching(/\/resolve\/[\da-f]{40}\/model.safetensors$/)]);
  expect(stderr).not.toContain('not fetched');
  expect(cached).toEqual([FILE]);
});

test('neither damaged weights nor a wrong download stay in the cache', async () => {
  const hub = await mockServer('Please sign in');
  const { stderr, cached } = await fetchOverDamaged({ HF_ENDPOINT: `http://${hub.host}` });
  expect(stderr).toContain('not fetched: the file does not have the expected SHA-256');
  expect(cached).toEqual([]);
});

test('the download goes through HTTPS_PROXY', async () => {
  const [hub, proxy] = [await mockServer(), await mockServer()];
  const { stderr } = await fetchOverDamaged({
    HF_ENDPOINT: `https://${hub.host}`,
    HTTPS_PROXY: `http://${proxy.host}`,
  });
  expect(proxy.asked).toEqual([hub.host]);
  expect(stderr).toMatch(/not fetched: .*403/);
});

test('damaged weights are not packaged', () => {
  const context = { appOutDir: folderWithDamagedWeights('networks'), packager: { getResourcesDir: String } };
  expect(() => afterPack(context)).toThrow(`${FILE} does not have the expected SHA-256`);
});
