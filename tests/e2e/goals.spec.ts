import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from './support/app';
import {
  awaitResult,
  expectDrawn,
  openTab,
  runToResult,
  setAdvanced,
  shownExperiment,
} from './support/experiments';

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
