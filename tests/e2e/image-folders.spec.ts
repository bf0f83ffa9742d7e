import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { lesionPicture, paint, writePicture } from '../support/images';
import { expect, test } from './support/app';
import { columnValues } from './support/columns';
import { drop } from './support/drop';

test('dropped folders get roles and masks, a picture joins its dataset, and a workspace opens', async ({
  app,
}) => {
  const folder = join(app.folder, 'clinic');
  const places = ['train_set/nevus/P1', 'train_set/nevus/P1', 'train_set/melanoma/P2', 'test_set/nevus/P3'];
  for (const [seed, place] of places.entries())
    await writePicture(
      join(folder, place, `${seed}.png`),
      lesionPicture(seed === 2 ? 'melanoma' : 'nevus', seed),
    );
  const darkOnWhite = paint(256, 192, (x, y) => Array(3).fill(Math.hypot(x - 128, y - 96) < 48 ? 0 : 255));
  await writePicture(join(folder, places[0], '0_mask.png'), darkOnWhite);
  mkdirSync(join(folder, 'test_set/keratosis'));
  const phonePicture = join(folder, 'test_set/keratosis/IMG_1.DNG');
  writeFileSync(phonePicture, '');
  writeFileSync(join(folder, 'notes.txt'), '');

  let page = await app.start();
  await drop(page, folder);
  const found = page.getByRole('region', { name: 'What was found' });
  const role = (level) => page.getByRole('combobox', { name: `Role of level ${level}` });
  const counts = () => page.getByRole('list', { name: 'Class counts' });
  await expect(found).toContainText('3 images without a mask');
  await expect(found).toContainText('IMG_1.DNG: Camera raw files are not read');
  await expect(found).toContainText('left out whole: test_set/keratosis');
  await expect(role(3)).toHaveValue('group');
  await app.checkScreen('images-folder-levels');
  await role(1).selectOption('class');
  await expect(counts()).toHaveText(/test_set\s*1.*train_set\s*3/);
  await role(2).selectOption('class');
  await role(1).selectOption('metadata');
  await expect(counts()).toHaveText(/melanoma\s*1.*nevus\s*3/);
  await app.button('Import').click();
  await expect(page.getByRole('button', { name: 'P1/0.png' }).getByTitle(/inverted/)).toBeVisible({
    timeout: 90_000,
  });

  await drop(page, await writePicture(join(app.folder, 'new.webp'), lesionPicture('nevus', 9)));
  await expect(page.getByRole('heading', { name: 'Update clinic from a folder' })).toBeVisible();
  await app.checkScreen('images-one-picture');
  await app.button('Compare with the dataset').click();
  await app.button('Update').click();
  await expect(page.getByRole('button', { name: /^new\.webp/ })).toBeVisible();
  for (const name of ['jpeg.dcm', 'turned.heic']) {
    await drop(page, resolve('tests/fixtures/imaging/photos', name));
    await expect(found).toContainText('1 image');
    if (name === 'jpeg.dcm') {
      await expect(page.getByRole('checkbox', { name: /DICOM file’s patient id/ })).toBeChecked();
      await app.checkScreen('images-dicom');
    }
    await app.button('Compare with the dataset').click();
    await app.button('Update').click();
    await expect(page.getByRole('button', { name })).toBeVisible();
  }
  await drop(page, phonePicture);
  await expect(page.getByRole('alert')).toContainText('IMG_1.DNG: Camera raw files are not read');

  await app.quit();
  const copy = join(app.folder, 'Colleague.consilium');
  copyFileSync(app.workspacePath, copy);
  page = await app.start();
  await drop(page, copy);
  await expect(page.getByText('Colleague')).toBeVisible();
  const patients = await columnValues(app, 'group');
  expect([...patients.slice(0, 4), patients[5]]).toEqual(['P3', 'P2', 'P1', 'P1', 'H-4711']);
  expect(await columnValues(app, 'folder_1')).toEqual([
    'test_set',
    'train_set',
    'train_set',
    'train_set',
    null,
    null,
    null,
  ]);
});
