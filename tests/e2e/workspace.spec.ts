import { spawnSync } from 'node:child_process';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app';
import { datasetNames, largeTable, query, quitIntact, startOnSmallDisk } from './support/survival';

const onLinux = process.platform === 'linux';

test('a backup restores after the workspace is damaged', async ({ app }) => {
  await app.start();
  await app.addSample('Sonar');
  const backup = await app.willSave('backup.consilium');
  await app.clickMenu('back-up');
  await expect(app.page.getByText('Backed up to backup.consilium.')).toBeVisible();
  await app.clickMenu('new');
  await expect(app.page.getByRole('alert')).toContainText('already exists');
  await app.quit();

  const damaged = readFileSync(app.workspacePath).fill(7, 4096, 5 * 4096);
  writeFileSync(app.workspacePath, damaged);
  const page = await app.start();
  await expect(page.getByRole('alert')).toContainText('The workspace is damaged');
  await app.checkScreen('workspace-problem');
  await app.willOpen(app.workspacePath);
  await app.willSave('restored.consilium');
  await app.button('Restore a backup…').click();
  await expect(page.getByText('This backup is damaged')).toBeVisible();
  await app.willOpen(backup);
  const restored = await app.willSave('restored.consilium');
  await app.button('Restore a backup…').click();
  await expect(page.getByRole('link', { name: /Sonar/ })).toContainText('208 cases');
  await quitIntact(app, restored);
  expect(readFileSync(app.workspacePath).equals(damaged)).toBe(true);
});

test('a newer or foreign file is refused, and the open workspace stays open', async ({ app }) => {
  await app.start();
  await app.addSample('Sonar');
  await app.quit();
  const [newer, foreign] = ['newer.consilium', 'foreign.consilium'].map((name) => join(app.folder, name));
  const bytes = readFileSync(app.workspacePath);
  bytes.writeUInt32BE(999, 60); // Where SQLite keeps user_version.
  writeFileSync(newer, bytes);
  copyFileSync('resources/icon.png', foreign);

  const page = await app.start();
  for (const [path, message] of [
    [newer, 'from a newer version'],
    [foreign, 'not a Consilium workspace'],
  ]) {
    await app.willOpen(path);
    await app.clickMenu('open');
    await expect(page.getByRole('alert').filter({ hasText: message })).toBeVisible();
  }
  expect(await datasetNames(app)).toEqual(['Sonar']);
  await quitIntact(app);
});

test('a second instance hands its workspace to the first, and ends', async ({ app }) => {
  const page = await app.start();
  await app.addSample('Sonar');
  await app.willSave('other.consilium');
  await app.clickMenu('new');
  await expect(page.getByText('Start with your cases')).toBeVisible();

  const { executablePath, args } = app.command([app.workspacePath]);
  const second = spawnSync(executablePath, args, { encoding: 'utf8', timeout: 60_000 });
  expect([second.status, second.stderr]).toEqual([0, expect.stringContaining('already running')]);
  await expect(page.getByRole('link', { name: /Sonar/ })).toBeVisible();
  await quitIntact(app);
});

test('a full disk is reported, loses nothing, and the work goes on once there is room', async ({ app }) => {
  test.skip(!onLinux, 'It limits file sizes as Linux does.');
  const disk = await startOnSmallDisk(app);
  const { page } = app;
  await app.addSample('WDBC');
  await app.link('Datasets').first().click();
  disk.fill(20_000);
  await app.button('Add Sonar').click();
  await expect(page.getByRole('alert')).toContainText(/disk.*full/);
  disk.clear();
  expect(await datasetNames(app)).toEqual(['WDBC']);
  await app.addSample('Sonar');
  await quitIntact(app);
});

test('killing the app during an import stores none of it', async ({ app }) => {
  await app.start();
  await app.addSample('Sonar');
  await app.previewTable(largeTable(app, 12_000, 100));
  // Dies between two of the transactions that write the columns.
  await app.electron.evaluate((_, file) => {
    const { statSync: stat } = process.getBuiltinModule('node:fs');
    const watch = () => (stat(file).size > 3e6 ? process.kill(process.pid, 'SIGKILL') : setImmediate(watch));
    watch();
  }, app.workspacePath);
  await app.button('Import').click({ timeout: 90_000 });
  await expect.poll(() => app.running, { timeout: 90_000 }).toBe(false);
  expect(query(app.workspacePath, 'SELECT count(*) FROM data_table')).toEqual([[2]]);

  await app.start();
  expect(await datasetNames(app)).toEqual(['Sonar']);
  await quitIntact(app);
  expect(query(app.workspacePath, 'SELECT count(*) FROM data_table')).toEqual([[1]]);
});

test('a crashed window comes back and says so', async ({ app }) => {
  await app.start();
  await app.addSample('Sonar');
  const inWindow = (script) =>
    app.electron.evaluate(({ BrowserWindow }, code) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      return webContents.isCrashed() || webContents.isLoading() ? '' : webContents.executeJavaScript(code);
    }, script);
  await app.electron.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const gone = new Promise((done) => webContents.once('render-process-gone', () => done(undefined)));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return gone;
  });
  await expect
    .poll(() => inWindow('document.body.innerText'))
    .toMatch(/208 cases[^]*The window stopped and was reopened/);
  await quitIntact(app);
});
