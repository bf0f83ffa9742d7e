// A new user's way from a folder of pictures to a Word report, and again after the next month's folder.
import { copyFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from '../e2e/support/app';
import { drop } from '../e2e/support/drop';
import { runToResult } from '../e2e/support/experiments';
import { finishedRun, openScreen, pick } from '../e2e/support/runs';
import { externalPath, hasExternalData } from '../support/data';

const source = (...parts) => externalPath('images', 'isic-dermoscopy', ...parts);
const MEASURING = { timeout: 200_000 };

function everyFifthPicture(app, name, first) {
  const folder = join(app.folder, name);
  mkdirSync(folder);
  for (const [i, image] of readdirSync(source('images')).sort().entries())
    if (i % 5 === first) copyFileSync(source('images', image), join(folder, image));
  return folder;
}

async function chooseLabels(app) {
  await app.page.getByRole('radio', { name: 'A table' }).check();
  await app.willOpen(source('labels.csv'));
  await app.button('Choose the table…').click();
}

async function runAndReport(app, cases, started) {
  const seconds = () => ((performance.now() - started) / 1000).toFixed(0);
  await app.link('New experiment').click(MEASURING);
  const { data, metrics } = await runToResult(app);
  console.log(`${cases} pictures: a result after ${seconds()} s`);
  const path = await app.save(`report-${cases}.docx`, () => pick(app, 'Export', 'Report as Word…'));
  console.log(`${cases} pictures: a report after ${seconds()} s`);
  expect(data.labelled).toBe(cases);
  expect(strFromU8(unzipSync(readFileSync(path))['word/document.xml'])).toContain(
    metrics.auc.value.toFixed(3),
  );
  await app.checkScreen(`first-report-${cases}`);
}

test('from a folder to a Word report, twice', async ({ app }) => {
  test.skip(!hasExternalData);
  const [january, february] = ['January', 'February'].map((name, i) => everyFifthPicture(app, name, i));
  app.hasWeights = true;
  const launched = performance.now();
  await app.start();
  await app.willOpen(january);
  await app.clickMenu('import-images');
  await chooseLabels(app);
  await app.button('Import').click(MEASURING);
  await runAndReport(app, 100, launched);

  const page = await app.restart();
  const restarted = performance.now();
  await page
    .getByRole('link', { name: /January/ })
    .first()
    .click();
  await app.willOpen(february);
  await pick(app, 'More', 'Update from a folder…');
  await chooseLabels(app);
  await app.button('Compare with the dataset').click(MEASURING);
  await app.page.getByRole('button', { name: 'Update', exact: true }).click(MEASURING);
  await expect(page.getByText(/^200 cases/)).toBeVisible(MEASURING);
  await runAndReport(app, 200, restarted);
});

test('a dropped photo is explained within two seconds, and the first after a start within three', async ({
  app,
}) => {
  test.skip(!hasExternalData, 'It needs the external data.');
  test.setTimeout(0);
  app.hasWeights = true;
  await app.start();
  await app.willOpen(everyFifthPicture(app, 'study', 0));
  await app.clickMenu('import-images');
  await chooseLabels(app);
  await app.button('Import').click(MEASURING);
  await expect(app.link('New experiment')).toBeVisible(MEASURING);
  await app.call('models/save', { ...(await finishedRun(app, { folds: 2, repeats: 1 })), name: 'Both' });

  const page = await app.restart();
  await openScreen(app, 'Models');
  await page.getByRole('link', { name: 'Both' }).click();
  // The time that it takes to find a photo, in which the network opens.
  await page.waitForTimeout(6000);
  for (const [turn, image] of readdirSync(source('images')).sort().slice(1, 5).entries()) {
    const started = performance.now();
    await drop(page, source('images', image));
    await page.getByRole('img', { name: image, exact: true }).waitFor();
    const seconds = (performance.now() - started) / 1000;
    console.info(`${image}: ${seconds.toFixed(1)} s`);
    expect.soft(seconds).toBeLessThan(turn === 0 ? 3 : 2);
  }
});
