import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from './support/app';
import { columnValues } from './support/columns';
import { openTab } from './support/experiments';
import { finishedRun, openRun, openScreen, pick, QUICK } from './support/runs';

const FILE = resolve('tests/fixtures/faults/49-identifiers/one-row-each.csv');

test('identifiers are found at import, stay out of a report, and a patient is erased for good', async ({
  app,
}) => {
  let page = await app.start();
  await app.previewTable(FILE);
  await page.getByText('4 columns identify people').click();
  await page.getByLabel('nhs_number (').selectOption('Do not import');
  await page.getByLabel('date_of_birth (').selectOption({ index: 2 });
  await expect(page.getByRole('columnheader', { name: 'age (date_of_birth)' })).toBeVisible();
  await app.checkScreen('privacy-import');
  await app.button('Import').click();
  await expect(page.getByRole('tab', { name: 'Cases' })).toBeVisible();
  expect(
    new Set([...(await columnValues(app, 'nhs_number')), ...(await columnValues(app, 'date_of_birth'))]),
  ).toEqual(new Set([null]));
  await page.getByRole('tab', { name: 'Columns' }).click();
  await expect(page.getByText('Holds free text, so it stays in this workspace.')).toBeVisible();
  await app.checkScreen('privacy-columns');

  const run = await finishedRun(app, { ...QUICK, features: 2 });
  await app.call('models/save', { ...run, name: 'First model' });
  await openRun(app, run);
  const report = readFileSync(
    await app.save('report.html', () => pick(app, 'Export', 'Report as HTML…')),
    'utf8',
  );
  const listed = await app.save('predictions.csv', async () => {
    await pick(app, 'Export', 'Predictions as CSV…');
    await app.checkScreen('privacy-list');
    await app.button('Save…').click();
  });
  expect(report + readFileSync(listed, 'utf8')).not.toMatch(/H\d{7}/);

  await openScreen(app, 'Datasets');
  await page.getByRole('link', { name: 'one-row-each' }).first().click();
  await page
    .getByRole('row', { name: /H2003363/ })
    .getByRole('checkbox')
    .check();
  await app.button('Erase the patient…').click();
  await expect(page.getByRole('dialog')).toContainText('First model');
  await app.checkScreen('privacy-erase');
  await app.button('Erase for good').click();
  await expect(page.getByText('Erased 1 patient, with 1 case.')).toBeVisible();

  page = await app.restart();
  expect(await app.call('models/list')).toEqual([]);
  expect(readFileSync((await app.call('workspace/state')).path, 'latin1')).not.toContain('H2003363');
  await openRun(app, run);
  await expect(page.getByRole('tabpanel')).toContainText('1 case was erased');
  for (const tab of ['Features', 'Performance', 'Curves', 'Errors', 'Training']) await openTab(app, tab);
});
