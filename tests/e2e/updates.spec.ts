import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { lesionPicture, paint, writePicture } from '../support/images';
import { standsAlone } from '../../core/data/blocks';
import { expect, test } from './support/app';
import { pick } from './support/runs';

const fixture = (name) => resolve('tests/fixtures/updates', name);
const preview = (app) => app.page.getByRole('region', { name: 'What would change' });
const openTab = (app, name) => app.page.getByRole('tab', { name }).click();

async function previewTable(app, path) {
  await app.willOpen(path);
  await pick(app, 'More', 'Update from a table…');
}

async function update(app, size) {
  await app.button('Update').click();
  await expect(app.page.getByRole('tablist')).toBeVisible();
  await expect(app.page.getByText(size)).toBeVisible();
}

/** Each case's class and its cells in these columns. */
async function stored(app, ...names) {
  const request = { datasetId: 1 };
  const { classes } = await app.call('datasets/get', request);
  const columns = (await app.call('datasets/columns', request)).filter(standsAlone).map(({ name }) => name);
  const spans = { rows: { from: 0, count: 100 }, columns: { from: 0, count: 200 } };
  const { rows } = await app.call('datasets/cells', { ...request, ...spans, view: {} });
  return rows.map(({ classId, cells }) => [
    classes.find(({ id }) => id === classId)?.name ?? null,
    ...names.map((name) => cells[columns.indexOf(name)]),
  ]);
}

test('a table is corrected and goes through two updates, a restart and an undo', async ({ app }) => {
  let page = await app.start();
  const first = join(app.folder, 'january.csv');
  writeFileSync(first, readFileSync(fixture('t1.csv'), 'utf8').replace('C3,64,7.31', 'C3,64,7310'));
  await app.previewColumns(first);
  await page.getByLabel('These labels mean unlabelled').fill('pending');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('list', { name: 'Class counts' })).not.toContainText('pending');
  await app.button('Import').click();

  await openTab(app, 'Columns');
  await app.button('Change psa').click();
  await page.getByLabel('Missing codes').fill('999');
  await page.getByRole('textbox', { name: 'Name' }).fill('PSA level');
  await app.button('Save').click();
  await openTab(app, 'Data check (1)');
  await expect(page.getByText('7310 (C3)')).toBeVisible();
  await app.checkScreen('update-check');
  await app.button('Show the cells to correct them').click();
  await page.getByRole('cell', { name: '7310' }).dblclick();
  await page.getByRole('textbox', { name: /PSA level/ }).fill('7,31');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tab', { name: 'Data check', exact: true })).toBeVisible();
  await app.button('Show all cases').click();
  await page.getByRole('searchbox').fill('>70');
  await page.getByRole('button', { name: 'age', exact: true }).click();
  await app.checkScreen('update-grid');

  const classes = await app.call('classes/list', { datasetId: 1 });
  const [b, bening] = ['B', 'bening'].map((wanted) => classes.find(({ name }) => name === wanted));
  await app.call('classes/edit', { datasetId: 1, classId: b.id, name: 'benign', colour: b.colour });
  await app.call('classes/merge', { datasetId: 1, classId: bening.id, intoId: b.id });
  await previewTable(app, fixture('t2.csv'));
  await expect(preview(app)).toContainText('14 new · 0 changed · 0 unchanged');
  await update(app, '54 cases · 4 features');

  page = await app.restart();
  await page.getByRole('link', { name: /january/ }).click();
  const march = join(app.folder, 'march.csv');
  writeFileSync(
    march,
    'diagnosis;psa;id;volume\nB;7310;C3;31,5\nB;5,55;C1;22,5\nbening;999;C55;40,5\nother;4,5;C56;38,5\n',
  );
  await previewTable(app, march);
  await expect(preview(app)).toContainText('2 new · 2 changed');
  await expect(
    page.getByRole('checkbox', { name: 'Put back 1 value that you corrected here' }),
  ).not.toBeChecked();
  await app.checkScreen('update-preview');
  await page.getByLabel('What other is').selectOption('M');
  await expect(page.getByText('other is read as M')).toBeVisible();
  await update(app, '56 cases · 5 features');
  const cases = await stored(app, 'id', 'PSA level', 'volume');
  expect([0, 2, 41, 54, 55].map((row) => cases[row])).toEqual([
    ['benign', 'C1', 5.55, 22.5],
    ['benign', 'C3', 7.31, 31.5],
    [null, 'C42', null, null],
    ['benign', 'C55', null, 40.5],
    ['M', 'C56', 4.5, 38.5],
  ]);

  await previewTable(app, march);
  await expect(preview(app)).toContainText('nothing would change');
  await expect(app.button('Update')).toBeDisabled();
  await app.link('The dataset').click();
  const april = join(app.folder, 'april.csv');
  writeFileSync(april, 'id,psa,volume\nC1,9.5,60.5\nC57,4.5,30.5\n');
  await previewTable(app, april);
  await expect(preview(app)).toContainText('1 new · 0 changed · 0 unchanged · 1 to decide');
  await expect(app.button('Update')).toBeDisabled();
  await page.getByRole('radio', { name: 'Correction' }).check();
  await expect(preview(app)).toContainText('1 case added, 2 cells changed');
  await app.checkScreen('update-doubt');
  await app.link('The dataset').click();
  await openTab(app, /Changes/);
  await page.getByRole('region', { name: 'Changes' }).getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('54 cases · 4 features')).toBeVisible();
  expect((await stored(app))[0]).toEqual(['M']);
  await app.checkScreen('update-changes');

  await openTab(app, 'Cases');
  await page.getByLabel('Select row 2', { exact: true }).check();
  await app.button('Remove 1 case').click();
  await expect(page.getByText('53 cases · 4 features')).toBeVisible();
  await pick(app, 'More', 'Export…');
  await expect(page.getByRole('dialog')).toContainText('3 removed cases will be left out');
  await app.checkScreen('update-export');
});

test('images go through two updates and a restart, and keep their patients and outlines', async ({ app }) => {
  async function batch(name, seeds, table) {
    const folder = join(app.folder, name);
    for (const [image, seed] of Object.entries(seeds))
      await writePicture(join(folder, image), lesionPicture('nevus', seed));
    writeFileSync(`${folder}.csv`, table.join('\n'));
    return folder;
  }
  async function chooseTable(folder) {
    await app.page.getByRole('radio', { name: 'A table' }).check();
    await app.willOpen(`${folder}.csv`);
    await app.button('Choose the table…').click();
  }
  async function previewFolder(folder, withTable) {
    await app.willOpen(folder);
    await pick(app, 'More', 'Update from a folder…');
    if (withTable) await chooseTable(folder);
    await app.button('Compare with the dataset').click();
    await expect(preview(app)).toBeVisible({ timeout: 60_000 });
  }

  const january = await batch('January', { 'IMG_1.png': 1, 'IMG_2.png': 2, 'IMG_3.png': 3, 'IMG_4.png': 4 }, [
    'file,patient,diagnosis',
    ...['IMG_1.png,P1,nevus', 'IMG_2.png,P1,', 'IMG_3.png,P2,melanoma', 'IMG_4.png,P2,nevus'],
  ]);
  let page = await app.start();
  await app.willOpen(january);
  await app.clickMenu('import-images');
  await chooseTable(january);
  await app.button('Import').click();
  await expect(page.getByRole('tab', { name: 'Gallery' })).toBeVisible({ timeout: 60_000 });
  const polygon = [
    [0.3, 0.3],
    [0.7, 0.3],
    [0.5, 0.8],
  ];
  // Images get their ids in the order in which the workers finish them.
  const images = await app.call('images/list', { datasetId: 1 });
  const idOf = (wanted) => images.find(({ name }) => name === wanted).id;
  await app.call('images/outline', { imageId: idOf('IMG_2.png'), polygon });
  const measures = (await app.call('datasets/columns', { datasetId: 1 })).flatMap(({ name, info }) =>
    info ? name : [],
  );
  const drawn = (await stored(app, ...measures))[1].slice(1);

  // Returning patients with one image each, a label for a known image, and a new column.
  const february = await batch('February', { 'IMG_2.png': 2, 'IMG_5.png': 5, 'IMG_6.png': 6 }, [
    'patient,file,diagnosis,site',
    ...['P1,IMG_2.png,melanoma,arm', 'P2,IMG_5.png,nevus,leg', 'P3,IMG_6.png,,arm'],
  ]);
  await previewFolder(february, true);
  await expect(preview(app)).toContainText('2 new · 1 changed');
  await app.checkScreen('update-images');
  await update(app, /^6 cases/);

  page = await app.restart();
  await page
    .getByRole('link', { name: /January/ })
    .first()
    .click();
  const march = await batch('March', { 'IMG_1.png': 7 }, []);
  copyFileSync(join(january, 'IMG_3.png'), join(march, 'again.png'));
  await previewFolder(march, false);
  await expect(preview(app)).toContainText('1 new · 0 changed · 1 unchanged');
  await update(app, /^7 cases/);
  expect(await stored(app, 'image', 'patient', 'site')).toEqual([
    ['nevus', 'IMG_1.png', 'P1', null],
    ['melanoma', 'IMG_2.png', 'P1', 'arm'],
    ['melanoma', 'IMG_3.png', 'P2', null],
    ['nevus', 'IMG_4.png', 'P2', null],
    ['nevus', 'IMG_5.png', 'P2', 'leg'],
    [null, 'IMG_6.png', 'P3', 'arm'],
    [null, 'March/IMG_1.png', null, null],
  ]);
  await previewFolder(march, false);
  await expect(preview(app)).toContainText('nothing would change');
  await app.link('The dataset').click();

  const masks = join(app.folder, 'masks');
  mkdirSync(masks);
  const disc = paint(256, 192, (x, y) => Array(3).fill(Math.hypot(x - 128, y - 96) < 45 ? 255 : 0));
  for (const name of ['IMG_2.png', 'IMG_3.png']) await writePicture(join(masks, name), disc);
  await app.willOpen(masks);
  await app.button('Use a folder of masks…').click();
  await app.button('Keep the drawn outlines').click();
  await expect(page.getByText('Measured 1 image again')).toBeVisible({ timeout: 60_000 });
  expect((await stored(app, ...measures))[1].slice(1)).toEqual(drawn);

  await openTab(app, /Changes/);
  const undo = page.getByRole('region', { name: 'Changes' }).getByRole('button', { name: 'Undo' });
  await undo.click();
  await expect(page.getByText('Undid: Changed the outline of IMG_3.png')).toBeVisible();
  expect((await app.call('images/get', { imageId: idOf('IMG_3.png') })).outlineSource).toBe('automatic');
  await undo.click();
  await expect(page.getByText(/^6 cases/)).toBeVisible();
  expect(await app.call('images/list', { datasetId: 1 })).toHaveLength(6);
  rmSync(join(january, 'IMG_4.png'));
  await app.call('images/outline', { imageId: idOf('IMG_4.png'), polygon });
  await expect(page.getByRole('region', { name: 'Changes' })).toContainText('viewing copy was measured');
});
