import { existsSync, readFileSync } from 'node:fs';
import { readTable } from '@core/tables/read-table';
import { drawCohort } from '../support/follow-up';
import { expect, test } from './support/app';
import {
  awaitResult,
  expectDrawn,
  openTab,
  runToResult,
  setAdvanced,
  shownExperiment,
} from './support/experiments';
import { pick, writeCsv } from './support/runs';

test('a short panel prints its equation, and a size on its curve starts a run that says so', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('Wisconsin 683');
  await app.link('New experiment').click();
  await page.getByRole('radio', { name: /Short panel/ }).check();
  await page.getByRole('radio', { name: /An equation/ }).check();
  await app.checkScreen('goals');
  await setAdvanced(app, { Folds: 3, Repeats: 1 });
  const { panelCurve } = await runToResult(app);

  await expect(await openTab(app, 'Equation')).toContainText('Log odds of malignant against benign =');
  await app.checkScreen('result-equation');
  await expect(await openTab(app, 'All features')).toContainText('Higher in malignant');
  await openTab(app, 'Number of features');
  await expectDrawn(app, 'AUC by the number of features');
  await app.checkScreen('result-panel');

  const first = shownExperiment(app).experimentId;
  await page.getByRole('button', { name: /^2 features/ }).click();
  await expect.poll(() => shownExperiment(app).experimentId).not.toBe(first);
  await expect(page.getByText(/chosen after looking at the held-out figures/)).toBeVisible({
    timeout: 200_000,
  });
  const { selected, metrics } = await awaitResult(app);
  expect(selected).toHaveLength(2);
  expect(metrics.auc.value).toBe(panelCurve[1].auc);

  await app.button('Save model').click();
  await app.button('Save').click();
  await expect(
    page.getByText(/^To aim at a sensitivity of 90.0%, call a case “malignant” at a risk of/),
  ).toBeVisible();
  await expect(page.getByText('Log odds of malignant against benign =')).toBeVisible();
  await app.checkScreen('model-equation');
  await app.link('Try one case').click();
  await page.getByLabel(selected[0]).fill('9');
  await page.getByLabel(selected[1]).fill('ten');
  await page.keyboard.press('Tab');
  await expect(page.getByText('"ten" is not one')).toBeVisible();
  await page.getByLabel(selected[1]).fill('10');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('heading', { name: /^Risk of malignant: (9\d|over)/ })).toBeVisible();
  await app.checkScreen('case-typed');
});

test('the most accurate goal shows its members and advice, and a score on paper works as a card and a calculator', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('WDBC, few labels');
  await app.link('New experiment').click();
  await page.getByRole('radio', { name: /Most accurate/ }).check();
  await setAdvanced(app, { Folds: 3, Repeats: 1 });
  const { final } = await runToResult(app);
  await app.checkScreen('result-blend-summary');

  const performance = await openTab(app, 'Performance');
  await expect(performance.getByRole('rowheader', { name: 'Forest' })).toBeVisible();
  const training = await openTab(app, 'Training');
  await expect(training).toContainText(`They overruled the SVM on ${final.graph.overridden.length}.`);
  await app.checkScreen('result-blend');

  await app.link('Duplicate and edit').click();
  await page.getByRole('radio', { name: /A score on paper/ }).check();
  const { score } = await runToResult(app);
  await app.button('Score card').click();
  await expect(page.getByText(/Recommended had 0\.9/)).toBeVisible();
  await app.checkScreen('result-card');
  const pdf = await app.willSave('card.pdf');
  await app.button('Save the card as PDF…').click();
  await expect.poll(() => existsSync(pdf)).toBe(true);
  expect(readFileSync(pdf, 'latin1').match(/\/Type \/Page\b/g)).toHaveLength(1);

  await app.button('Save model').click();
  await app.button('Save').click();
  await expect(app.link('Try one case')).toBeVisible();
  await expect(page.getByText(`take ${score.sensitiveFrom} points or more`)).toBeVisible();
  const html = await app.willSave('card.html');
  await app.button('Save as a calculator…').click();
  await app.checkScreen('model-card');
  await expect.poll(() => existsSync(html)).toBe(true);

  // A session of its own, as a browser would have.
  const [calculator] = await Promise.all([
    app.electron.waitForEvent('window'),
    app.electron.evaluate(
      ({ BrowserWindow }, text) => {
        const window = new BrowserWindow({
          width: 900,
          height: 1000,
          webPreferences: { partition: 'calculator' },
        });
        return window.loadURL(`data:text/html;charset=utf-8,${encodeURIComponent(text)}`);
      },
      readFileSync(html, 'utf8'),
    ),
  ]);
  await expect(calculator.getByRole('status')).toHaveText(`Items still to choose: ${score.items.length}`);
  let total = 0;
  for (const [at, { title, bands }] of score.items.entries()) {
    await calculator
      .getByRole('group', { name: title, exact: true })
      .getByRole('radio')
      .nth(at % 2)
      .check();
    total += bands[at % 2].points;
  }
  const { risk } = score.risks.find((one) => one.total === total);
  await expect(calculator.getByRole('status')).toHaveText(
    `${total} points: the risk of “malignant” is ${(100 * risk).toFixed(1)}%`,
  );
  await calculator.close();
});

test('follow-up between two dates gives curves, is exported without its dates, and is carried on by an update', async ({
  app,
}) => {
  const day = (years) => new Date(Date.UTC(2010, 0, 1 + Math.round(365.25 * years))).toJSON().slice(0, 10);
  const table = (name, censoredBy) =>
    writeCsv(app, name, [
      ['id', 'a', 'b', 'surgery', 'last seen', 'status'],
      ...drawCohort(150, 1, { censoredBy }).patients.map(({ cells }, row) => [
        ...cells.slice(0, 3),
        day(row / 50),
        day(row / 50 + Number(cells[6])),
        cells[7],
      ]),
    ]);
  const page = await app.start();
  await app.previewTable(table('cohort.csv', 12));
  await expect(page.getByText('Follow-up is timed by')).toBeVisible();
  await app.button('Import').click();
  await app.link('New experiment').click();
  await expect(page.getByLabel('Horizon', { exact: true })).toHaveValue('5');
  await setAdvanced(app, { Folds: 2, Repeats: 1 });
  await runToResult(app);
  await expect(page.getByRole('heading', { name: 'cohort, 5 years: Recommended' })).toBeVisible();
  await openTab(app, 'Over time');
  await expectDrawn(app, 'Kaplan–Meier curves by risk group');

  const [specPath, run] = [await app.willSave('spec.json'), shownExperiment(app)];
  await app.call('history/exportSpec', run);
  const settings = JSON.parse(readFileSync(specPath, 'utf8'));
  const dataPath = await app.willSave('data.xlsx');
  await app.call('history/exportData', run);
  const { dataset } = await readTable(readFileSync(dataPath), 'data.xlsx');
  expect(dataset.columns.map(({ name }) => name)).toEqual(['id', 'a', 'b', settings.time]);
  await expect(app.call('labels/queue', { datasetId: 1, queue: 'suspect', shown: [] })).rejects.toThrow(
    'how follow-up ended',
  );

  await app.link('cohort').click();
  await app.willOpen(table('later.csv', 20));
  await pick(app, 'More', 'Update from a table…');
  await app.button('Update').click();
  await app.link('New experiment').click();
  await expect(page.getByText(/followed for less than that/)).toBeVisible();
  await expect(page.getByText(/changed or withdrawn/)).toBeHidden();
});
