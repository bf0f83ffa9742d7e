import { resolve } from 'node:path';
import { expect, test } from './support/app';

const path = (name) => resolve('tests/fixtures/tables', name);

test('each guess about a table is shown in the preview, and can be changed there', async ({ app }) => {
  let page = await app.start();
  const summary = page.getByRole('main');
  const type = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press('Tab');
  };

  await app.previewColumns(path('faults/legend.xlsx'));
  await expect(summary).toContainText('30 rows × 7 columns · 4 features · 0 missing cells');
  await expect(page.getByLabel('Header is on row')).toHaveAttribute('placeholder', '8 (found)');
  await expect(page.getByLabel('Type of White')).toHaveValue('ticks');
  await app.checkScreen('import-legend');
  await page.getByLabel('Type of White').selectOption('categorical');
  await expect(summary).toContainText('20 missing cells');
  await type('Header is on row', '7');
  await expect(page.getByRole('alert')).toContainText('Row 7 cannot be the header');
  await type('Header is on row', '8');
  await expect(summary).toContainText('30 rows');

  await app.previewColumns(path('faults/ticks.xlsx'));
  await page.getByLabel('Role of Melanoma').selectOption('label');
  await expect(summary).toContainText(/no\s*6.*yes\s*6/);
  await page.getByLabel('Role of Melanoma').selectOption('oneHot');
  await page.getByLabel('Role of Naevus').selectOption('oneHot');
  await expect(summary).toContainText(/Melanoma\s*6.*Naevus\s*6/);

  await app.previewColumns(path('formats/ward.xls'));
  await page.getByLabel('Leave out hidden rows and columns').check();
  await expect(summary).toContainText('5 rows × 6 columns');
  await app.previewColumns(path('formats/clinic.ods'));
  await expect(summary).toContainText('24 rows × 10 columns');
  await app.previewColumns(path('formats/clinic-14.dta'));
  await page.getByLabel('Coded values').selectOption({ label: 'Codes' });
  await expect(summary).toContainText(/0\s*11.*1\s*11/);
  await app.previewColumns(path('formats/clinic.zsav'));
  await expect(summary).toContainText(/benign\s*11.*malignant\s*11/);
  await app.checkScreen('import-spss');

  await app.previewColumns(path('faults/region-na.csv'));
  await expect(page.getByText('"NA" was read as missing among the categories of: region')).toBeVisible();
  await app.button('4 missing in region').click();
  await type('Real values in region', 'NA');
  await expect(summary).toContainText('1 missing cell');
  await app.checkScreen('import-column-missing');
  await app.button('Import').click();
  await expect(page.getByRole('tab', { name: 'Cases' })).toBeVisible();

  page = await app.restart();
  await page.getByRole('link', { name: 'region-na' }).first().click();
  await expect(page.getByRole('row', { name: /P0/ })).toContainText(/NA\s*139\.98/);
});
