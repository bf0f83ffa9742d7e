// What people and their systems do to a workspace's file. No label that was shown as saved may be lost.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app';
import { answer, caseShown, lastChange, openLabelling } from './support/labelling';
import { pick } from './support/runs';
import {
  datasetNames,
  largeTable,
  launchAsOrdinaryUser,
  query,
  quitIntact,
  startOnSmallDisk,
} from './support/survival';

const onLinux = process.platform === 'linux';
const banner = (app) => app.page.getByRole('region', { name: 'Workspace' });
const offeredPath = (app) => app.electron.evaluate(() => globalThis.offeredPath);
const partials = (app) => readdirSync(app.folder).filter((name) => name.includes('.partial'));
const labelsIn = (path) => query(path, "SELECT count(*) FROM label_step WHERE kind = 'label'")[0][0];
const labelled = async (app) => (await app.call('datasets/get', { datasetId: 1 })).counts.labelled;

async function startLabelling(app) {
  if (!app.running) await app.start();
  await app.importTable(largeTable(app, 200, 4, 60));
  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  await openLabelling(app, 'random');
}

async function label(app, cases) {
  for (let count = 0; count < cases; count++) await answer(app, '1');
}

/** The page is loaded again for each workspace. */
async function switching(app, act) {
  await Promise.all([app.page.waitForEvent('load'), act()]);
  await app.page.getByRole('navigation').waitFor();
}

test('the one file is the whole workspace: copied when idle, restored from, and exported onto', async ({
  app,
}) => {
  await startLabelling(app);
  await label(app, 3);
  const copy = join(app.folder, 'copy.consilium');
  copyFileSync(app.workspacePath, copy);
  expect(labelsIn(copy)).toBe(3);

  await app.link('Datasets').first().click();
  await app.page.getByRole('link', { name: /large/ }).first().click();
  for (const target of [app.workspacePath, copy]) {
    await app.willSave(target);
    await pick(app, 'More', 'Export…');
    await app.button('Save…').click();
    await expect(app.page.getByRole('alert')).toContainText(
      'is a Consilium workspace, so it was not replaced',
    );
    await app.button('Dismiss').click();
  }
  expect(labelsIn(copy)).toBe(3);

  await openLabelling(app, 'random');
  await label(app, 2);
  await app.willOpen(app.workspacePath);
  const restored = await app.willSave('restored.consilium');
  await switching(app, () => app.clickMenu('restore'));
  expect([(await app.call('workspace/state')).path, await labelled(app)]).toEqual([restored, 65]);

  await openLabelling(app, 'random');
  await label(app, 1);
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].emit('session-end'));
  // Closing waits for background jobs, and the system may not: the file alone must be whole already.
  copyFileSync(restored, copy);
  const beside = () => readdirSync(app.folder).filter((name) => name.startsWith('restored'));
  await expect.poll(beside).toEqual(['restored.consilium']);
  await app.kill();
  expect([app.workspacePath, copy, restored].map(labelsIn)).toEqual([5, 6, 6]);
});

test('a workspace that is renamed or deleted takes no more labels, and can be found or saved', async ({
  app,
}) => {
  test.skip(process.platform === 'win32', 'Windows refuses to move an open workspace.');
  await startLabelling(app);
  await label(app, 3);
  const renamed = join(app.folder, 'renamed.consilium');
  renameSync(app.workspacePath, renamed);
  await caseShown(app);
  await app.page.keyboard.press('1');
  await expect(lastChange(app)).toContainText('Not saved');
  await expect(app.page.getByText(/moved, renamed or deleted, so the change was not saved/)).toBeVisible();
  await expect(banner(app)).toBeVisible();
  await app.checkScreen('workspace-displaced');

  renameSync(renamed, app.workspacePath);
  await expect(banner(app)).toBeHidden();
  await app.page.reload();
  await openLabelling(app, 'random');
  await label(app, 1);
  renameSync(app.workspacePath, renamed);
  await app.willOpen(renamed);
  await switching(app, () => app.button('Find the file…').click());
  await openLabelling(app, 'random');
  await label(app, 1);

  rmSync(renamed);
  await app.answerQuestions(0);
  await app.electron.evaluate(({ app: electronApp }) => electronApp.quit());
  await expect
    .poll(() => app.electron.evaluate(() => globalThis.questions.join()))
    .toContain('loses everything');
  await app.willSave(renamed);
  await switching(app, () => app.button('Save elsewhere…').click());
  await openLabelling(app, 'random');
  await label(app, 1);
  await quitIntact(app, renamed);
  expect(labelsIn(renamed)).toBe(6);
});

test('a last workspace that cannot be found is reported, and no empty one is made', async ({ app }) => {
  await app.start();
  await app.quit();
  rmSync(app.workspacePath);
  const page = await app.start();
  await expect(page.getByRole('alert')).toContainText('"My workspace.consilium" cannot be found');
  expect(existsSync(app.workspacePath)).toBe(false);
});

test('a run that meets a full disk stops, says why, and goes on once there is room', async ({ app }) => {
  test.skip(!onLinux, 'It limits file sizes as Linux does.');
  const disk = await startOnSmallDisk(app);
  await startLabelling(app);
  await label(app, 2);
  await app.clickMenu('workers-1');
  const settings = { selector: 'ade', learner: 'svm', population: 20, generations: 60, folds: 10 };
  const run = await app.call('experiments/start', { datasetId: 1, settings });
  const state = () => app.call('experiments/get', run);
  await expect.poll(async () => (await state()).finishedTasks, { intervals: [20] }).toBeGreaterThan(0);
  disk.fill(0);
  await expect.poll(state).toMatchObject({ status: 'failed', error: expect.stringMatching(/disk.*full/) });
  expect(await app.call('jobs/list')).toEqual([]);
  disk.clear();
  await app.page.evaluate((id) => (globalThis.location.hash = `/experiments/${id}`), run.experimentId);
  await app.button('Try again').click();
  await expect.poll(state, { timeout: 120_000 }).toMatchObject({ status: 'done', error: null });
  await quitIntact(app);
  expect(labelsIn(app.workspacePath)).toBe(2);
});

test('a backup that is killed leaves nothing after the next start', async ({ app }) => {
  await app.start();
  await app.addSample('Sonar');
  const backup = await app.willSave('backup.consilium');
  await app.electron.evaluate((_, folder) => {
    const fs = process.getBuiltinModule('node:fs');
    const begun = () => fs.readdirSync(folder).some((name) => name.endsWith('.partial'));
    const watch = () => (begun() ? process.kill(process.pid, 'SIGKILL') : setImmediate(watch));
    watch();
  }, app.folder);
  await app.clickMenu('back-up').catch(() => undefined);
  await expect.poll(() => app.running).toBe(false);
  expect(partials(app)).toHaveLength(1);
  // A copy that SQLite was writing has a journal too.
  writeFileSync(join(app.folder, `${partials(app)[0]}-journal`), '');
  await app.start();
  await expect.poll(() => partials(app)).toEqual([]);
  expect(existsSync(backup)).toBe(false);
});

test('an ordinary user is told that a folder is read-only', async ({ app }) => {
  test.skip(!onLinux, 'It takes file permissions away as Linux does.');
  const folder = join(app.folder, 'archive');
  const archived = join(folder, 'study.consilium');
  mkdirSync(folder);
  copyFileSync('tests/fixtures/released/1/workspace.consilium', archived);
  chmodSync(archived, 0o444);
  chmodSync(folder, 0o555);
  launchAsOrdinaryUser(app);
  const page = await app.start([archived]);
  await expect(page.getByRole('alert')).toContainText('read-only');

  await app.willOpen(archived);
  await app.willSave('mine.consilium');
  await switching(app, () => app.clickMenu('restore'));
  expect(await datasetNames(app)).toContain('Generated lesions');
  await app.willSave('archive/new.consilium');
  for (const action of ['new', 'back-up', 'restore']) {
    await app.clickMenu(action);
    await expect(page.getByRole('alert'), action).toContainText('read-only');
    await app.button('Dismiss').click();
  }
  expect(readdirSync(folder)).toEqual(['study.consilium']);
  chmodSync(folder, 0o755);
});

test('every action of the File menu works, and its dialog starts in the last folder', async ({ app }) => {
  const page = await app.start();
  const openPath = async () => (await app.call('workspace/state')).path;
  await app.importTable(largeTable(app, 30, 2));
  await app.willOpen(app.folder);
  await app.clickMenu('import-images');
  await expect(page.getByRole('heading', { name: 'Import images' })).toBeVisible();
  expect(await offeredPath(app)).toBe(app.folder);

  const backup = await app.willSave('backup.consilium');
  await app.clickMenu('back-up');
  await expect(page.getByText('Backed up to backup.consilium.')).toBeVisible();

  const fresh = await app.willSave('fresh.consilium');
  await switching(app, () => app.clickMenu('new'));
  expect(await offeredPath(app)).toBe(join(app.folder, 'New workspace.consilium'));
  expect([await openPath(), await datasetNames(app)]).toEqual([fresh, []]);

  await app.willOpen(backup);
  const restored = await app.willSave('restored.consilium');
  await switching(app, () => app.clickMenu('restore'));
  expect([await openPath(), await datasetNames(app)]).toEqual([restored, ['large']]);

  await app.willOpen(fresh);
  await switching(app, () => app.clickMenu('open'));
  expect(await openPath()).toBe(fresh);
  await switching(app, () => app.clickMenu(app.workspacePath));
  expect(await openPath()).toBe(app.workspacePath);

  // As macOS hands over a file that was double-clicked.
  await switching(app, async () => {
    const handled = await app.electron.evaluate(({ app: electronApp }, path) => {
      let prevented = false;
      electronApp.emit('open-file', { preventDefault: () => (prevented = true) }, path);
      return prevented;
    }, fresh);
    expect(handled).toBe(true);
  });
  expect(await openPath()).toBe(fresh);

  await app.clickMenu('quit').catch(() => undefined);
  await expect.poll(() => app.running).toBe(false);
  expect(readdirSync(app.folder).filter((name) => /journal|partial/.test(name))).toEqual([]);
});
