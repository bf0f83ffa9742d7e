import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { consiliumJson } from '../support/cli';
import { samplePath } from '../support/data';
import { expect, test } from './support/app';
import {
  awaitResult,
  duplicate,
  expectDrawn,
  expectShortSummary,
  openTab,
  showAnswers,
  runToResult,
  setAdvanced,
  shownExperiment,
  TRAINING,
} from './support/experiments';

const percent = ({ value }) => `${(100 * value).toFixed(1)}%`;

const workers = (app) =>
  app.electron.evaluate(({ app }) =>
    app.getAppMetrics().filter(({ type, name }) => type === 'Utility' && name === 'Consilium worker'),
  );

test('WDBC with few labels goes from a sample to a result that is still there after a restart', async ({
  app,
}) => {
  let page = await app.start();
  await app.addSample('WDBC, few labels');
  await app.link('New experiment').click();
  await expect(page.getByLabel('Positive class')).toHaveValue('malignant');
  await app.checkScreen('experiment-new');
  const result = await runToResult(app);
  const shown = shownExperiment(app);
  expect((await workers(app)).length).toBeGreaterThan(0);
  expect(result.data).toMatchObject({ labelled: 57, unlabelled: 512, features: 30 });
  expect(result.metrics.accuracy.value).toBeGreaterThan(0.85);

  await expectShortSummary(app);
  await app.checkScreen('result-summary');
  await showAnswers(app);
  const summary = page.getByRole('tabpanel');
  await expect(summary).toContainText(`the AUC was ${result.metrics.auc.value.toFixed(3)}`);
  await expect(summary).toContainText(
    /Did the unlabelled cases help\?Against “Labelled cases only”.*: unclear/,
  );
  await expect(summary).toContainText(
    new RegExp(`Sensitivity\\s*${percent(result.metrics.sensitivity)}\\s*\\([\\d.]+ to [\\d.]+\\)`),
  );
  await expect(summary).toContainText('Few events');
  await app.checkScreen('result-answers');

  await openTab(app, 'Features');
  await expectDrawn(app, 'Held-out importance');
  await app.checkScreen('result-importance');
  await openTab(app, 'Values by class');
  await expectDrawn(app, 'Distribution by class');
  await openTab(app, 'All features');
  const features = page.getByRole('table', { name: 'All features' }).getByRole('rowheader');
  await expect(features).toHaveText(result.ranking.slice(0, 15).map(({ feature }) => feature));
  await app.checkScreen('result-features');

  await openTab(app, 'Performance');
  await expect(page.getByRole('row', { name: 'Labelled cases only n = 57' })).toContainText(
    percent(result.labelledOnly.metrics.accuracy),
  );
  await expect(page.getByRole('row', { name: 'All features n = 57' })).toHaveCount(
    result.allFeatures.aucGain ? 1 : 0,
  );
  await expect(page.getByRole('row', { name: 'For 90.0% sensitivity' })).toContainText(
    percent(result.operatingPoint.specificity),
  );
  await expect(page.getByRole('img', { name: 'Confusion matrix' }).locator('title')).toHaveText(
    result.confusion.flat().map((count) => new RegExp(`: ${Number(count.toFixed(1))}$`)),
  );
  await app.checkScreen('result-performance');

  await openTab(app, 'Curves');
  await expectDrawn(app, 'ROC curve', 'Precision and recall', 'Calibration', 'Decision curve');
  await app.checkScreen('result-curves');

  await expect(await openTab(app, 'Suggestions')).toContainText('1 to 15 of 512');
  await page.getByLabel('Order').selectOption('As in the table');
  await expect(page.getByRole('row').nth(1)).toContainText(
    result.predictions.find(({ truth }) => !truth).predicted,
  );
  await app.checkScreen('result-suggestions');

  await openTab(app, 'Training');
  const trainings = [result.final, ...result.folds];
  await page.getByLabel('Training to show').selectOption({
    index: trainings.findIndex(({ advice }) => advice.length > 0),
  });
  await expectDrawn(app, 'Advice trace');
  await app.checkScreen('result-training');

  await expect(await openTab(app, 'Settings')).toContainText(result.dataHash);
  await app.checkScreen('result-settings');

  page = await app.restart();
  await page.getByRole('navigation').getByRole('link', { name: 'Experiments' }).click();
  await page.getByRole('link', { name: 'WDBC, few labels: Recommended' }).click();
  expect(await awaitResult(app)).toEqual(result);
  expect(shownExperiment(app)).toEqual(shown);
});

test('one worker, two workers and the command line give the same result', async ({ app }) => {
  const page = await app.start();
  await app.clickMenu('workers-1');
  await app.addSample('WDBC');
  await app.link('New experiment').click();
  await setAdvanced(app, { Folds: 1 });
  await expect(page.getByRole('alert')).toHaveText('Enter a whole number from 2 up to 100.');
  await expect(app.button('Run')).toBeDisabled();
  await app.checkScreen('experiment-advanced');
  await setAdvanced(app, { Folds: 3, Repeats: 2, 'Share of labels used': 0.3 });
  const onOne = await runToResult(app);

  await app.clickMenu('workers-2');
  await duplicate(app);
  await expect(page.getByLabel('Share of labels used')).toHaveValue('0.3');
  expect(await runToResult(app)).toEqual(onOne);
  expect((await workers(app)).length).toBeGreaterThanOrEqual(2);

  const printed = consiliumJson(
    'run',
    samplePath('wdbc'),
    '--folds',
    3,
    '--repeats',
    2,
    '--labelled-fraction',
    0.3,
  );

  // Node and Electron differ in the last digit of exp and log, which an iterative fit carries into its risks.
  const toSixPlaces = (value) =>
    JSON.parse(JSON.stringify(value), (_, own) => (typeof own === 'number' ? expect.closeTo(own, 6) : own));
  const { notice, decisionRisk } = printed;
  const warnings = onOne.cautions.map(({ text }) => text);
  // The command line leaves out the model and the empty suggestions.
  expect(printed).toEqual(
    toSixPlaces({ ...onOne, model: undefined, suggestions: undefined, notice, decisionRisk, warnings }),
  );
  expect(printed.metrics).toEqual(onOne.metrics);
});

test('a long run trains in a utility process, is watched, cancelled, resumed and interrupted', async ({
  app,
}) => {
  let page = await app.start();
  await app.clickMenu('workers-1');
  await app.addSample('WDBC');
  await app.link('New experiment').click();
  await page.getByText('Follow a paper').click();
  await page.getByRole('radio', { name: /Masood/ }).check();
  await setAdvanced(app, { Generations: 100_000, Population: 8 });
  await app.button('Run').click();
  await expect(page.getByRole('heading', { name: '0 of 10 folds finished' })).toBeVisible();
  await page.getByRole('navigation').getByRole('link', { name: 'Datasets' }).click();
  await page.getByRole('region', { name: 'Running jobs' }).getByRole('link').click();
  await expectDrawn(app, 'Search fitness: fold 1');
  await expect(page.getByText('it is not the model’s accuracy')).toBeVisible();
  const busiest = async () =>
    (await workers(app)).toSorted((a, b) => b.cpu.cumulativeCPUUsage - a.cpu.cumulativeCPUUsage)[0];
  const { pid, cpu } = await busiest();
  await expect
    .poll(async () => (await busiest()).cpu.cumulativeCPUUsage, TRAINING)
    .toBeGreaterThan(cpu.cumulativeCPUUsage + 0.2);
  await app.checkScreen('experiment-live');

  await app.button('Cancel').click();
  await expect(page.getByRole('heading', { name: 'This run was cancelled' })).toBeVisible();
  await expect.poll(async () => (await workers(app)).map((worker) => worker.pid)).not.toContain(pid);
  await app.checkScreen('experiment-cancelled');
  await app.button('Resume').click();
  await expect(page.getByRole('region', { name: 'Progress' })).toBeVisible();
  page = await app.restart();
  await page.getByRole('navigation').getByRole('link', { name: 'Experiments' }).click();
  await page.getByRole('link', { name: 'WDBC: Masood' }).click();
  await expect(page.getByRole('heading', { name: 'This run was interrupted' })).toBeVisible();
});

test('a table with one class or no labels says what to do, and a failed run is kept', async ({ app }) => {
  const page = await app.start();
  for (const [name, label, message] of [
    ['one', 'benign', 'There is only one class, "benign". Label at least 2 cases of another class too.'],
    ['none', '', 'No case has a label. Label a few cases of each class'],
  ]) {
    const path = join(app.folder, `${name}.csv`);
    writeFileSync(
      path,
      ['size,depth,class', ...[3.5, 1.5, 4.5, 2.5].map((size) => `${size},${size * size},${label}`)].join(
        '\n',
      ),
    );
    await app.importTable(path);
    await app.link('New experiment').click();
    await expect(page.getByRole('alert')).toContainText(message);
    await expect(app.button('Run')).toBeDisabled();
  }
  await app.checkScreen('experiment-no-labels');

  const { experimentId } = await app.call('experiments/start', { datasetId: 1 });
  await page.goto(page.url().replace(/#.*/, `#/experiments/${experimentId}`));
  await expect(page.getByRole('heading', { name: 'This run failed' })).toBeVisible();
  await expect(page.getByRole('alert')).toContainText('There is only one class');
});

test('logistic regression goes from the form to a saved model that the command line applies', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('WDBC');
  await app.link('New experiment').click();
  await setAdvanced(app, {
    Learner: { label: 'Ridge logistic regression' },
    'Feature selection': { label: 'No selection' },
    Folds: 3,
  });
  await expect(page.getByLabel('Ridge penalty')).toHaveValue('auto');
  await expect(page.getByLabel('Cost (C)')).toBeHidden();
  const result = await runToResult(app);
  expect(result.final.fitted).toMatchObject({ learner: 'logistic', labelled: 569, converged: true });
  const training = await openTab(app, 'Training');
  await expect(training.getByRole('columnheader', { name: 'Ridge penalty' })).toBeVisible();
  await app.checkScreen('result-logistic');

  const path = await app.willSave('logistic.json');
  await app.call(
    'models/export',
    await app.call('models/save', { ...shownExperiment(app), name: 'Logistic' }),
  );
  const { predictions } = consiliumJson('predict', path, samplePath('wdbc'));
  expect(predictions.filter(({ predicted, truth }) => predicted === truth).length).toBeGreaterThan(
    0.95 * 569,
  );
});
