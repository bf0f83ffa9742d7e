import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom } from '../../core/random';
import { writePicture, type Diagnosis } from '../support/images';
import { MARKS } from '../support/marks';
import {
  chequerboard,
  cropOf,
  grainyLesion,
  hasWeights,
  WEIGHTS_FOLDER,
  writeTinyNetwork,
} from '../support/networks';
import { expect, test } from './support/app';
import { drop } from './support/drop';
import { expectShortSummary, openTab, showAnswers } from './support/experiments';
import { finishedRun, openRun, openScreen, pick } from './support/runs';

const MEASURING = { timeout: 150_000 };

async function writeLesions(folder, count, inked?: Diagnosis) {
  for (let seed = 0; seed < count; seed++) {
    const diagnosis: Diagnosis = seed % 2 ? 'melanoma' : 'nevus';
    const picture = grainyLesion(diagnosis, seed);
    await writePicture(
      join(folder, diagnosis, `${seed}.png`),
      diagnosis === inked ? MARKS.ink(picture, createRandom(seed)) : picture,
    );
  }
  return folder;
}

async function openFolder(app, folder) {
  await app.willOpen(folder);
  await app.clickMenu('import-images');
  await expect(app.page.getByRole('heading', { name: 'Import images' })).toBeVisible();
}

test('images go to a result and to predictions with the network, which stays one family', async ({ app }) => {
  test.skip(!hasWeights, 'The weights were not fetched.');
  test.slow();
  const folder = await writeLesions(join(app.folder, 'study'), 18, 'melanoma');
  await writePicture(join(folder, 'nevus', 'crop.png'), cropOf(grainyLesion('nevus', 0), 25, 10, 200, 170));
  await writePicture(join(folder, 'nevus', 'stray.png'), chequerboard());
  const later = join(app.folder, 'later');
  await writePicture(join(later, 'new.png'), grainyLesion('melanoma', 99));
  app.hasWeights = true;
  const page = await app.start();
  await openFolder(app, folder);
  await expect(page.getByRole('radio', { name: 'Both' })).toBeChecked();
  await expect(app.button('Import')).toBeEnabled(MEASURING);
  await app.checkScreen('network-import');
  await app.button('Import').click();
  await page.getByRole('tab', { name: /Import notes/ }).click(MEASURING);
  expect(JSON.stringify(await app.call('datasets/notes', { datasetId: 1 }))).toContain(
    'Near: nevus/0.png, nevus/crop.png',
  );
  const images = await app.call('images/list', { datasetId: 1 });
  expect(images.filter(({ doubt }) => doubt?.includes('unlike')).map(({ name }) => name)).toEqual([
    'nevus/stray.png',
  ]);
  await page.getByRole('tab', { name: 'Columns' }).click();
  await page.getByRole('searchbox').fill('network');
  await expect(page.getByRole('combobox', { name: /Role of (Pretrained network|network_)/ })).toHaveCount(1);

  const run = await finishedRun(app, { selector: 'none', learner: 'svm', folds: 3, repeats: 1 });
  await openRun(app, run);
  await expect(page.getByText(/^This may be a shortcut/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Examples of the shortcut' }).getByRole('img')).toHaveCount(
    6,
  );
  await expectShortSummary(app);
  await app.checkScreen('network-result');
  await showAnswers(app);
  await expect(page.getByText('What does the network add?')).toBeVisible();
  const features = await openTab(app, 'All features');
  await features.getByRole('searchbox').fill('Pretrained');
  await expect(features).toContainText('768 numbers, taken together');
  const report = readFileSync(
    await app.save('report.html', () => pick(app, 'Export', 'Report as HTML…')),
    'utf8',
  );
  expect(report).toContain('DINOv2-small (Oquab et al. 2024');
  expect(report).not.toMatch(/network_\d|Network feature \d|consilium_surroundings|outside\/1/);

  await app.call('models/save', { ...run, name: 'Both' });
  await openScreen(app, 'Models');
  await page.getByRole('link', { name: 'Both' }).click();
  await expect(app.link('Try one case')).toBeVisible();
  await drop(page, join(later, 'new.png'));
  const risk = await page
    .getByRole('heading', { name: /^(Risk of|Score for) melanoma/ })
    .textContent(MEASURING);
  await expect(page.getByRole('img', { name: /^Heat map/ })).toBeVisible();
  await app.checkScreen('case-dropped');
  await app.link('Both').click();
  await page.getByRole('link', { name: /^Apply/ }).click();
  await app.willOpen(later);
  await app.button('Choose the folder…').click();
  await app.button('Apply').click();
  await page.getByRole('button', { name: 'new.png' }).click(MEASURING);
  await expect(page.getByRole('dialog')).toContainText(risk, MEASURING);
  await expect(page.getByRole('dialog').getByRole('figure').filter({ hasText: 'melanoma' })).toHaveCount(4);
  await app.checkScreen('network-predictions');
  await app.button('Close').click();
  // The 122 named measures that vary, and one row for the network.
  await expect(await openTab(app, 'Features')).toContainText('1 to 15 of 123');
  await expect(page.getByRole('main')).not.toContainText(/network_\d|Network feature \d/);

  await writePicture(join(later, 'nevus', 'again.png'), cropOf(grainyLesion('nevus', 2), 20, 5, 210, 175));
  await app.willOpen(later);
  const { token } = await app.call('files/choose', { kind: 'folder' });
  await app.call('updates/measure', { datasetId: 1, name: 'later', folder: token, labels: 'none' });
  await page.evaluate(() => (location.hash = '#/datasets/1/update?fileName=later'));
  await expect(page.getByText('nevus/2.png = nevus/again.png')).toBeVisible();
});

test("without the weights all else works, and a dataset gains the user's own network", async ({ app }) => {
  test.slow();
  const folder = await writeLesions(join(app.folder, 'photos'), 6);
  const own = writeTinyNetwork(join(app.folder, 'own.onnx'), 1, 'side');
  let page = await app.start();
  await openFolder(app, folder);
  await expect(page.getByText('The weights of DINOv2-small are not on this computer')).toBeVisible();
  await expect(page.getByRole('radio', { name: /^Named measures/ })).toBeChecked();
  await page.getByRole('radio', { name: 'Any other picture' }).check();
  await app.button('Import').click();
  await app.button('Add a network’s features…').click(MEASURING);
  const before = await app.call('datasets/get', { datasetId: 1 });

  writeFileSync(join(app.folder, 'model.safetensors'), 'cut short');
  await app.willOpen(app.folder);
  await app.button('Choose the weights’ folder…').click();
  await expect(page.getByRole('alert')).toContainText('is not that of the DINOv2-small network');
  await app.checkScreen('network-missing');
  if (hasWeights) {
    await app.willOpen(WEIGHTS_FOLDER);
    await app.button('Choose the weights’ folder…').click();
    await expect(app.button('Add')).toBeEnabled(MEASURING);
  }

  await app.willOpen(own);
  await app.button('Use my own network…').click();
  await app.button('Use this network').click();
  await expect(page.getByRole('alert').last()).toContainText('leaves its input size open');
  await page.getByRole('spinbutton', { name: 'Input size' }).fill('96');
  await app.button('Use this network').click();
  await expect(page.getByText('own.onnx, 8 features')).toBeVisible();
  rmSync(folder, { recursive: true });
  await app.button('Add').click();
  await expect(page.getByText('photos now has the network’s features.')).toBeVisible(MEASURING);

  await app.quit();
  rmSync(join(app.home, 'networks'), { recursive: true });
  page = await app.start();
  const after = await app.call('datasets/get', { datasetId: 1 });
  expect(after).toMatchObject({
    classes: before.classes,
    counts: before.counts,
    features: before.features + 8,
  });
  await page.getByRole('link', { name: 'photos' }).click();
  await app.willOpen(writeTinyNetwork(join(app.folder, 'other.onnx'), 2, 'side'));
  await app.button('Choose the network’s file…').click();
  await expect(page.getByRole('alert')).toContainText('is not that of a supplied network');
  await app.willOpen(own);
  await app.button('Choose the network’s file…').click();
  await expect(app.button('Choose the network’s file…')).toBeHidden();
});
