import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync, appendFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { lesionPicture, paint, writeLesionFolder, writePicture } from '../support/images';
import { expect, test } from './support/app';
import { columnValues } from './support/columns';
import { drop } from './support/drop';
import { expectShortSummary, openTab, runToResult } from './support/experiments';
import { finishedRun, pick } from './support/runs';

async function openFolder(app, folder) {
  await app.willOpen(folder);
  await app.clickMenu('import-images');
  await expect(app.page.getByRole('heading', { name: 'Import images' })).toBeVisible();
}

test('a folder and a table become a dataset, and a run shows its misclassified images', async ({ app }) => {
  const { folder, labels, cases } = await writeLesionFolder(app.folder, { count: 24, mislabelled: 2 });
  writeFileSync(join(folder, 'broken.jpg'), 'not a picture');
  appendFileSync(labels, 'lost.png,nevus,50\n');
  const page = await app.start();
  await openFolder(app, folder);
  await page.getByRole('radio', { name: 'A table' }).check();
  await app.willOpen(labels);
  await app.button('Choose the table…').click();
  const found = page.getByRole('region', { name: 'What was found' });
  await expect(found).toContainText('1 image without a row, left unlabelled: broken.jpg');
  await expect(found).toContainText('1 row without an image: lost.png');
  await expect(page.getByRole('checkbox', { name: 'age' })).not.toBeChecked();
  await app.checkScreen('images-import');
  await app.button('Import').click();

  const tile = page.getByRole('button', { name: cases[0].image });
  await expect(tile).toContainText(cases[0].diagnosis, { timeout: 90_000 });
  await expect.poll(() => tile.locator('img').evaluate((image) => image.naturalWidth)).toBe(256);
  await app.checkScreen('images-gallery');
  await page.getByRole('tab', { name: /Import notes/ }).click();
  await expect(page.getByRole('group').filter({ hasText: 'could not be read' })).toContainText(
    'broken.jpg: ',
  );
  await app.checkScreen('images-notes');

  await app.link('New experiment').click();
  const result = await runToResult(app);
  await expectShortSummary(app);
  await app.checkScreen('images-summary');
  const features = await openTab(app, 'All features');
  const columns = await app.call('datasets/columns', { datasetId: 1 });
  const { info } = columns.find(({ name }) => name === result.ranking[0].feature);
  for (const words of [info.title, info.family, info.meaning]) await expect(features).toContainText(words);
  const errors = await openTab(app, 'Errors');
  for (const { image } of cases.slice(0, 2))
    await expect(errors.getByRole('button', { name: image }).locator('img')).toBeVisible();
  await app.checkScreen('images-errors');
  await errors.getByRole('button', { name: cases[0].image }).click();
  await expect(page.getByRole('list', { name: 'Reasons' })).toContainText(/than (\d in 10|every)/);
  await app.checkScreen('images-case');
  await app.link('Check its label').click();
  await expect(page.getByRole('img', { name: 'The case' })).toBeVisible();
  await app.checkScreen('images-label');

  await app.link('Experiments').click();
  await page.getByRole('link', { name: 'images: Recommended' }).click();
  const report = await app.save('report.html', () => pick(app, 'Export', 'Report as HTML…'));
  expect(readFileSync(report, 'utf8')).toContain('dermoscopy extractor, version 2');

  const withAge = {
    predictors: ['age', 'border_elongation'],
    selector: 'none',
    learner: 'svm',
    folds: 3,
    repeats: 1,
  };
  await app.call('models/save', { ...(await finishedRun(app, withAge)), name: 'With age' });
  await app.link('Models').click();
  await page.getByRole('link', { name: 'With age' }).click();
  await app.link('Try one case').click();
  await page.getByRole('textbox', { name: 'age' }).fill('700');
  await drop(page, join(folder, cases[0].image));
  await expect(page.getByText('Far from the training cases: age 700')).toBeVisible();
  // The next patient does not inherit that age.
  await drop(page, resolve('tests/fixtures/imaging/photos/profile.heic'));
  await expect(page.getByText('taken as typical: age')).toBeVisible();
  await app.link('Experiments').click();
  await page.getByRole('link', { name: 'images: Recommended' }).click();

  const traces = [Buffer.from('ffd8ffdb', 'hex'), cases[0].image];
  const onDisk = () =>
    traces.map((trace) =>
      ['', '-journal'].some((ending) => readFileSync(app.workspacePath + ending).includes(trace)),
    );
  expect(onDisk()).toEqual([true, true]);
  await app.link('images').click();
  await pick(app, 'More', 'Delete…');
  await app.checkScreen('dataset-delete');
  await app.button('Delete for good').click();
  await expect(page.getByText('Start with your cases')).toBeVisible();
  expect(onDisk()).toEqual([false, false]);
});

test('outlines are redrawn or supplied, and images added, after the originals are gone', async ({ app }) => {
  const [folder, more, masks] = ['first', 'more', 'masks'].map((name) => join(app.folder, name));
  for (const [seed, diagnosis] of ['melanoma', 'nevus', 'nevus'].entries()) {
    await writePicture(join(folder, diagnosis, `${seed}.png`), lesionPicture(diagnosis, seed));
  }
  mkdirSync(more);
  copyFileSync(join(folder, 'melanoma/0.png'), join(more, 'same.png'));
  await writePicture(join(more, 'resized.jpg'), lesionPicture('nevus', 1, 320));
  await writePicture(join(more, 'Nevus/new.png'), lesionPicture('nevus', 9));
  await writePicture(
    join(masks, '2_segmentation.png'),
    paint(256, 192, (x, y) =>
      Math.abs(x - 128) < 80 && Math.abs(y - 96) < 20 ? [255, 255, 255] : [0, 0, 0],
    ),
  );

  const page = await app.start();
  await openFolder(app, folder);
  await expect(page.getByRole('list', { name: 'Class counts' })).toHaveText(/melanoma\s*1.*nevus\s*2/);
  await app.button('Import').click();
  await page.getByRole('button', { name: 'nevus/1.png' }).click({ timeout: 90_000 });
  rmSync(folder, { recursive: true });
  const before = await columnValues(app, 'border_elongation');

  await app.button('Redraw').click();
  const box = await page.getByRole('img', { name: 'The case' }).boundingBox();
  for (const x of [0.3, 0.4, 0.5]) await page.mouse.click(box.x + x * box.width, box.y + box.height / 2);
  await app.button('Use this outline').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  await app.button('Start again').click();
  for (const [x, y] of [
    [0.2, 0.4],
    [0.8, 0.4],
    [0.8, 0.6],
    [0.2, 0.6],
  ])
    await page.mouse.click(box.x + x * box.width, box.y + y * box.height);
  await app.checkScreen('images-redraw');
  await app.button('Use this outline').click();
  await expect(app.button('Back to automatic')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
  await app.button('Close').click();
  await app.willOpen(masks);
  await app.button('Use a folder of masks…').click();
  await expect(page.getByText('Measured 1 image again')).toBeVisible();
  const after = await columnValues(app, 'border_elongation');
  expect(after[0]).toBe(before[0]);
  for (const row of [1, 2]) expect(after[row]).toBeGreaterThan(before[row]);

  await app.willOpen(more);
  await app.button('More').click();
  await app.button('Update from a folder…').click();
  await app.button('Compare with the dataset').click();
  await expect(page.getByText('2 new · 0 changed · 1 unchanged')).toBeVisible();
  await app.button('Update').click();
  await expect(page.getByRole('list', { name: 'Class counts' })).toHaveText(/nevus\s*3.*unlabelled\s*1/);
  await page.getByRole('tab', { name: /Import notes/ }).click();
  await expect(page.getByText('nevus/1.png = resized.jpg')).toBeVisible();
  const groups = await columnValues(app, 'group');
  expect(groups).toEqual([null, 'nevus/1.png', null, null, 'nevus/1.png']);
});
