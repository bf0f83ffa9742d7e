import { readFileSync } from 'node:fs';
import { consiliumJson } from '../support/cli';
import { samplePath } from '../support/data';
import { expect, test } from './support/app';
import { duplicate, expectDrawn, setAdvanced, shownExperiment, TRAINING } from './support/experiments';
import { pick } from './support/runs';

test('a study is estimated, run, drawn and exported, and equals the command line’s', async ({ app }) => {
  const page = await app.start();
  await app.addSample('Wisconsin 683');
  await app.link('New experiment').click();
  await page.getByRole('tab', { name: 'A study' }).click();
  await expect(page.getByRole('radio')).toHaveCount(4);
  await page.getByRole('radio', { name: 'Error by share of labels' }).check();
  await page.getByLabel('Repeats').fill('1');
  await setAdvanced(app, { Folds: 3, 'Points to measure': '0.05, 2' });
  await expect(page.getByRole('alert')).toContainText(
    '2 cannot be a point on the axis "Share of training labels used". Give a number above 0 up to 1.',
  );
  await setAdvanced(app, { 'Points to measure': '0.05, 0.1, 0.3' });
  await expect(page.getByText(/This study needs 36 runs and roughly \d+ (s|min)/)).toBeVisible(TRAINING);
  await page.locator('summary').click();
  await app.checkScreen('study-new');

  await app.button('Run study').click();
  const saveCsv = app.button('Save as CSV: Error by share of labels');
  await expect(saveCsv).toBeVisible(TRAINING);
  await expectDrawn(app, 'Error by share of labels', 'Difference of SVM from Semi-advised SVM');
  await app.checkScreen('study-result');
  const result = await app.call('studies/result', shownExperiment(app));
  const { mean, low, high } = result.series[1].points[0];
  const exported = await app.save('study.csv', () => saveCsv.click());
  expect(readFileSync(exported, 'utf8')).toContain(`\nSVM,0.05,${mean},${low},${high}`);
  const report = await app.save('study.html', () => pick(app, 'Export', 'Report as HTML…'));
  expect(readFileSync(report, 'utf8')).toContain(
    `${(100 * mean).toFixed(1)}% <small>(${(100 * low).toFixed(1)} to`,
  );
  const printed = consiliumJson(
    'study',
    'label-ratio',
    samplePath('wisconsin-683'),
    '--folds',
    3,
    '--repeats',
    1,
    '--points',
    '0.05,0.1,0.3',
  );
  expect(printed.series).toEqual(result.series);

  await duplicate(app);
  await expect(page.getByLabel('Points to measure')).toHaveValue('0.05, 0.1, 0.3');
  await page.getByRole('radio', { name: 'Accuracy by number of features' }).check();
  await page.getByLabel('Repeats').fill('100');
  await app.button('Run study').click();
  await expect(page.getByRole('heading', { name: /% finished/ })).toBeVisible(TRAINING);
  await app.button('Cancel').click();
  await expect(page.getByRole('heading', { name: 'This study was cancelled' })).toBeVisible();
  await app.button('Resume').click();
  await expect(page.getByRole('region', { name: 'Progress' })).toBeVisible();
});
