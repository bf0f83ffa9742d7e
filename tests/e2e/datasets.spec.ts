import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { samplePath } from '../support/data';
import { expect, test } from './support/app';
import { drop } from './support/drop';

test('a sample is browsed, renamed, exported, and still there after a restart', async ({ app }) => {
  let page = await app.start();
  await expect(page.getByText('Start with your cases')).toBeVisible();
  await app.checkScreen('datasets-empty');
  await app.addSample('WDBC, few labels');
  await expect(page.getByRole('list', { name: 'Class counts' })).toHaveText(
    /benign\s*36.*malignant\s*21.*unlabelled\s*512|malignant\s*21.*benign\s*36.*unlabelled\s*512/,
  );
  await expect(page.getByRole('cell', { name: '17.99', exact: true })).toBeVisible();
  expect(await page.getByRole('row').count()).toBeLessThan(60);
  await app.checkScreen('dataset-grid');
  await page.getByRole('table', { name: 'Cases' }).evaluate((grid) => grid.scrollTo(0, 1e6));
  await expect(page.getByRole('row').last()).toContainText(/569.*7\.76/);

  await page.getByRole('tab', { name: 'Columns' }).click();
  await expect(page.getByText('6.981 to 28.11')).toBeVisible();
  await page
    .getByLabel(/^Role of/)
    .first()
    .selectOption('ignored');
  await app.button('Delete for good').click();
  await expect(page.getByText('29 features')).toBeVisible();
  await app.checkScreen('dataset-columns');

  await app.button('More').click();
  await app.button('Rename…').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('<b>Mine</b>');
  await app.checkScreen('dataset-rename');
  await page.keyboard.press('Enter');
  await app.button('More').click();
  await app.button('Export…').click();
  await page.getByLabel('Format').selectOption('CSV');
  await expect(page.getByRole('dialog')).toContainText('CSV cannot hold roles');
  const exported = await app.save('mine.csv', () => app.button('Save…').click());
  expect(readFileSync(exported, 'utf8').trim().split('\n')).toHaveLength(570);

  page = await app.restart();
  await expect(page.getByRole('link', { name: '<b>Mine</b>' })).toContainText('569 cases · 29 features');
  await app.checkScreen('datasets-list');
});

test('the import screen asks what the file leaves open, takes changes, and appends rows', async ({ app }) => {
  const page = await app.start();
  const [first, second] = ['clinic.csv', 'more.csv'].map((name) => join(app.folder, name));
  const rows = [
    'P1;1,5;4,2;benign',
    'P2;<5;3,1;Benign ',
    'P3;2,25;NA;melanoma',
    'P4;3,5;7,7;',
    'P5;4,5;1,1;-1',
    'P6;0,5;2,9;melanoma',
  ];
  writeFileSync(first, ['case_id;depth;width;diagnosis', ...rows].join('\r\n'));
  writeFileSync(second, 'width,case_id,depth\n1.5,P7,2.5\n2.5,P8,9.75\n');

  await app.previewColumns(first);
  const question = page.locator('.notice', { hasText: '<5' });
  await expect(question).toContainText('line 3');
  await expect(app.button('Import')).toBeDisabled();
  await app.checkScreen('import-question');
  await question.getByRole('button', { name: /missing/i }).click();
  await expect(page.getByText('6 rows × 4 columns · 2 features · 2 missing cells')).toBeVisible();
  await page.getByLabel('These labels mean unlabelled').fill('-1');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('list', { name: 'Class counts' })).toContainText(/unlabelled\s*2/);
  expect(await app.call('datasets/list')).toEqual([]);
  await app.button('Import').click();

  await app.button('More').click();
  await app.willOpen(second);
  await app.button('Update from a table…').click();
  await app.button('Update').click();
  await expect(page.getByText('8 cases · 2 features')).toBeVisible();
  await expect(page.getByRole('row').last()).toHaveText(/8\s*unlabelled\s*P8\s*9\.75\s*2\.5/);
});

test('a ragged file is refused by line, and nothing is stored', async ({ app }) => {
  const page = await app.start();
  const path = join(app.folder, 'ragged.csv');
  writeFileSync(path, 'a,b,class\n1,2,x\n3,4,y\n5,6,7,x\n8,9,y\n');
  await app.previewColumns(path);
  await expect(page.getByRole('alert')).toContainText(/line 4/i);
  await expect(app.button('Import')).toBeDisabled();
  expect(await app.call('datasets/list')).toEqual([]);
});

test('a file that is dropped on the window opens in the import screen', async ({ app }) => {
  const page = await app.start();
  await drop(page, samplePath('sonar'));
  await expect(page.getByText('208 rows × 61 columns')).toBeVisible();
});
