import { resolve } from 'node:path';
import { expect, test } from './support/app';
import { runToResult, setAdvanced } from './support/experiments';
import { finishedRun, QUICK, readCsv, writeCsv } from './support/runs';

const fault = (name) => resolve('tests/fixtures/faults', name);
const part = (app, name) => app.page.getByRole('region', { name });
const question = (app) => app.page.getByRole('group', { name: 'Open question' });

test('an import is three questions, answered where the evidence is plain', async ({ app }) => {
  const page = await app.start();
  await app.previewTable(fault('28-patient-on-first-row-only/a.csv'));
  await expect(part(app, 'Who is the patient?')).toContainText('24 patients or slides');
  await expect(page.getByLabel('Typed on the first row only')).toBeChecked();
  await expect(question(app)).toHaveCount(0);
  await app.checkScreen('questions-plain');

  await app.previewTable(fault('35-outcome-on-another-row/a.csv'));
  await expect(page.getByLabel('One row for each patient')).toBeChecked();
  await expect(part(app, 'What was understood')).toContainText('60 rows');
  await app.checkScreen('questions-joined');

  await app.previewTable(fault('31-missing-in-one-class/a.csv'));
  await expect(question(app)).toContainText('Whether "ferritin" is empty');
  const controls = page
    .getByRole('main')
    .locator('button, a, input, select, summary')
    .filter({ visible: true });
  expect(await controls.count()).toBeLessThanOrEqual(20);
  await app.checkScreen('questions-open');
  await app.button('No, leave it out').click();
  await expect(part(app, 'What is known beforehand?')).toContainText('and not from ferritin');
  await app.button('Import').click();
  await app.link('New experiment').click();
  await expect(app.button('Run')).toBeEnabled();
});

test('a question that is left open stops the run, and its answer outlasts a restart and can be undone', async ({
  app,
}) => {
  await app.start();
  await app.importTable(fault('46-known-after-the-outcome/leak-cat.csv'));
  await expect(question(app)).toContainText('"treatment" alone all but settles the label');
  await app.checkScreen('questions-dataset');
  await app.link('New experiment').click();
  await expect(question(app)).toBeVisible();
  await expect(app.button('Run')).toBeDisabled();
  await app.checkScreen('questions-run');
  await app.button('No, leave it out').click();
  await setAdvanced(app, { Folds: 3, Repeats: 1 });
  expect((await runToResult(app)).metrics.auc.low).toBeLessThan(0.5);

  const page = await app.restart();
  await page.getByRole('link', { name: 'leak-cat' }).first().click();
  await page.getByRole('tab', { name: 'Changes' }).click();
  await expect(page.getByText('Left "treatment" out of the features')).toBeVisible();
  await expect(question(app)).toHaveCount(0);
  await page.getByRole('button', { name: /^Undo/ }).first().click();
  await expect(question(app)).toContainText('treatment');
});

test('saying that the ids are of other patients replaces the validation', async ({ app }) => {
  const page = await app.start();
  await app.importTable(fault('44-training-patients-return/visit1.csv'));
  await app.call('models/save', { ...(await finishedRun(app, QUICK)), name: 'Visit 1' });
  const [header, ...rows] = readCsv(fault('44-training-patients-return/visit2.csv'));
  await app.willOpen(
    writeCsv(app, 'clinic.csv', [
      header,
      ...rows.map((cells, row) => (row % 2 ? cells.with(0, `Q${row}`) : cells)),
    ]),
  );
  await page.evaluate(() => (location.hash = '#/models/1/apply'));
  await app.button('Choose the table…').click();
  await app.button('Apply').click();
  await expect(page.getByText('of patients whom the model was trained on')).toBeVisible();
  await app.button('Those ids are other patients').click();
  await app.button('Score them too').click();
  await expect(page.getByRole('rowheader', { name: `This model n = ${rows.length}` })).toBeVisible();
  await app.checkScreen('questions-other-patients');
  expect(await app.call('models/validations', {})).toHaveLength(1);
});
