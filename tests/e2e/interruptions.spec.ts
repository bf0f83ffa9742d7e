import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from './support/app';
import { expectDrawn, openTab, resultOf } from './support/experiments';
import {
  datasetNames,
  largeTable,
  processIds,
  quitIntact,
  stillRunning,
  workerIds,
} from './support/survival';

const SHORT = { selector: 'ade', learner: 'svm', population: 20, generations: 15, folds: 6, repeats: 1 };
const ENDLESS = { selector: 'ade', generations: 100_000 };

async function startRun(app, settings) {
  const { experimentId } = await app.call('experiments/start', { datasetId: 1, settings });
  await app.page.evaluate((id) => (globalThis.location.hash = `/experiments/${id}`), experimentId);
  return { experimentId };
}

const until = (app, run, key) =>
  expect.poll(async () => (await app.call('experiments/get', run))[key], {
    intervals: [20],
    timeout: 120_000,
  });

test('a run under way shows a provisional result, which is gone once it is cancelled', async ({ app }) => {
  const page = await app.start();
  await app.addSample('WDBC');
  // The shuffles come last, and keep the run going.
  const run = await startRun(app, { features: 5, folds: 3, repeats: 1, permutations: 2000 });
  const provisional = page.getByRole('region', { name: 'Provisional result' });
  await expect(provisional).toContainText('Scored: 3 of 3 folds', { timeout: 120_000 });
  await expect(provisional).toContainText('Provisional, and not for quoting');
  await expect(provisional).toContainText('It uses 5 of 30 features');
  await app.checkScreen('result-provisional');
  await page.getByRole('region', { name: 'Progress' }).getByRole('button', { name: 'Cancel' }).click();
  await until(app, run, 'status').toBe('cancelled');
  await expect(provisional).toBeHidden();
});

test('a run that loses a worker, and then the app, resumes to the same result', async ({ app }) => {
  await app.start();
  await app.addSample('WDBC');
  await app.clickMenu('workers-1');
  const run = await startRun(app, SHORT);
  await until(app, run, 'finishedTasks').toBeGreaterThan(0);
  for (const pid of await workerIds(app)) process.kill(pid, 'SIGKILL');
  await expect(app.page.getByText('A background worker stopped unexpectedly').first()).toBeVisible();
  const { finishedTasks } = await app.call('experiments/get', run);

  await app.button('Try again').click();
  await until(app, run, 'finishedTasks').toBeGreaterThan(finishedTasks);
  const pids = await processIds(app);
  await app.kill();
  await expect.poll(() => stillRunning(pids)).toEqual([]);

  await app.start();
  expect(await app.call('experiments/get', run)).toMatchObject({ status: 'interrupted' });
  await until(app, run, 'finishedTasks').toBeGreaterThan(finishedTasks);
  await app.clickMenu('workers-2');
  await app.call('experiments/resume', run);
  const unbroken = await startRun(app, SHORT);
  for (const each of [run, unbroken]) await until(app, each, 'status').toBe('done');
  expect(await resultOf(app, run)).toEqual(await resultOf(app, unbroken));
  await openTab(app, 'Training');
  await expectDrawn(app, 'Search fitness', 'Adaptation of F and Cr');
  await quitIntact(app);
});

test('a worker that runs out of memory fails its job with that reason', async ({ app }) => {
  test.skip(process.platform !== 'linux', 'It limits memory as Linux does.');
  const page = await app.start();
  await app.addSample('Sonar');
  const limited = await workerIds(app);
  for (const pid of limited) execFileSync('prlimit', [`--pid=${pid}`, '--data=1000000:']);
  await app.previewTable(largeTable(app, 12_000, 100));
  await expect(page.getByRole('alert')).toContainText('out of memory');
  // There may have been a second worker, which is still alive.
  for (const pid of limited) spawnSync('prlimit', [`--pid=${pid}`, '--data=unlimited:']);
  await app.addSample('WDBC');
  expect(await datasetNames(app)).toEqual(['WDBC', 'Sonar']);
  await quitIntact(app);
});

test('quitting with a job running asks first, and leaves no process behind', async ({ app }) => {
  await app.start();
  await app.addSample('WDBC');
  const run = await startRun(app, ENDLESS);
  await expect
    .poll(async () => (await app.call('experiments/live', run))?.search?.steps.length ?? 0)
    .toBeGreaterThan(0);
  await app.answerQuestions(0);
  await app.electron.evaluate(({ app: electronApp }) => electronApp.quit());
  await expect
    .poll(() => app.electron.evaluate(() => globalThis.questions.join()))
    .toContain('Stop the work that is still running?');
  await until(app, run, 'status').toBe('running');

  const pids = await processIds(app);
  expect(stillRunning(pids)).toEqual(expect.arrayContaining(await workerIds(app)));
  await quitIntact(app);
  await expect.poll(() => stillRunning(pids)).toEqual([]);
  await app.start();
  await until(app, run, 'status').toBe('interrupted');
});
