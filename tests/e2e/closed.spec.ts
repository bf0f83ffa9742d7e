import { createServer } from 'node:http';
import { expect, test } from './support/app';

test('malformed requests are refused', async ({ app }) => {
  const page = await app.start();
  const requests = [
    ['datasets/get', { datasetId: '1 OR 1=1' }],
    ['datasets/get', { datasetId: 1, more: true }],
    ['datasets/cells', null],
    ['imports/preview', { file: app.workspacePath, options: {} }],
    ['constructor', {}],
    [42, {}],
  ];
  const replies = await page.evaluate(
    (all) => Promise.all(all.map((request) => globalThis.consilium.invoke(...request))),
    requests,
  );
  expect(replies.map(({ code }) => code)).toEqual(requests.map(() => 'refused'));
  await expect(app.call('imports/preview', { file: crypto.randomUUID(), options: {} })).rejects.toThrow(
    'Choose the file again',
  );
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined']);
});

test('the protocol serves the bundle and nothing outside it', async ({ app }) => {
  await app.start();
  const paths = [
    'app/index.html',
    'app/../main/index.js',
    'app/assets/..%2f..%2fmain%2findex.js',
    'app/assets/%2e%2e/%2e%2e/%2e%2e/package.json',
    'app/assets/..%5cindex.html',
    'other/index.html',
    'app/images/1/view',
  ];
  const statuses = await app.electron.evaluate(
    ({ net }, all) => Promise.all(all.map(async (path) => (await net.fetch(`consilium://${path}`)).status)),
    paths,
  );
  expect(statuses).toEqual([200, 404, 404, 404, 404, 404, 404]);
});

test('no request, navigation or new window reaches a server', async ({ app }) => {
  const page = await app.start();
  let connections = 0;
  const server = createServer((_, response) => response.end('here')).on('connection', () => connections++);
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const url = `http://127.0.0.1:${server.address().port}/`;

  const fromMain = await app.electron.evaluate(
    ({ net }, to) => net.fetch(to).then(() => 'reached', String),
    url,
  );
  const fromPage = await page.evaluate(async (to) => {
    const results = [
      await fetch(to).then(
        () => 'reached',
        () => 'blocked',
      ),
      globalThis.open(to),
      await globalThis.Notification.requestPermission(),
    ];
    globalThis.location.href = to;
    return results;
  }, url);
  expect([fromMain, ...fromPage]).toEqual([
    expect.stringContaining('ERR_BLOCKED'),
    'blocked',
    null,
    'denied',
  ]);
  expect(
    await app.electron.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows().map((window) => window.webContents.getURL()),
    ),
  ).toEqual([expect.stringMatching(/^consilium:/)]);
  expect(connections).toBe(0);
  await fetch(url);
  expect(connections).toBe(1);
  server.close().closeAllConnections();

  // This shows that the watch which every test keeps can see a fault.
  expect(app.faults.join()).toContain('Content Security Policy');
  app.faults.length = 0;
});
