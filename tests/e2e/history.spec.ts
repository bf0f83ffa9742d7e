import { consiliumJson } from '../support/cli';
import { expect, test } from './support/app';
import { awaitResult, expectDrawn, resultOf, shownExperiment } from './support/experiments';
import { copyExperiment } from './support/long-history';
import { finishedRun, FORMULA, MARKUP, nameAndNote, openRun, openScreen, pick, QUICK } from './support/runs';

const line = (app, id) => app.page.getByRole('article', { name: `No. ${id}`, exact: true });
const expectListed = (app, ...ids) =>
  expect(app.page.getByRole('article'))
    .toContainText(ids.map((id) => `No. ${id} ·`))
    .then(() => expect(app.page.getByRole('article')).toHaveCount(ids.length));

test('runs are found, named, compared, deleted and brought back', async ({ app }) => {
  const page = await app.start();
  await openScreen(app, 'Experiments');
  await expect(page.getByText('No experiments yet')).toBeVisible();
  await app.checkScreen('history-empty');
  await app.addSample('Sonar');
  const results = [];
  for (const settings of [{ features: 1 }, { features: 12 }, { folds: 4, features: 6 }]) {
    results.push(await resultOf(app, await finishedRun(app, { ...QUICK, ...settings })));
  }
  await finishedRun(app, { ...QUICK, positive: 'no such class' });
  await app.call('experiments/cancel', await app.call('experiments/start', { datasetId: 1 }));
  await openScreen(app, 'Experiments');
  await expectListed(app, 5, 4, 3, 2, 1);
  await expect(line(app, 4)).toContainText('Failed');
  await expect(line(app, 5)).toContainText('Cancelled');
  await expect(line(app, 2)).toContainText(results[1].metrics.auc.value.toFixed(3));

  await app.button('Name and note of No. 2').click();
  await app.checkScreen('history-note');
  await nameAndNote(app, MARKUP, `${FORMULA} for the poster`);
  await expect(line(app, 2).getByRole('link')).toHaveText(MARKUP);
  await app.button('Star No. 3').click();
  await page.getByRole('searchbox').fill('POSTER =1+1');
  await expectListed(app, 2);
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Starred');
  await app.button('Show everything').click();
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Starred');
  await expectListed(app, 3);
  await page.getByRole('combobox', { name: 'Show' }).selectOption('Everything');
  await app.button('Sort by Features').click();
  await expectListed(app, 2, 3, 1, 5, 4);
  await app.button('Sort by Features').click();
  await expectListed(app, 1, 3, 2, 5, 4);

  for (const id of [1, 2, 3]) await line(app, id).getByRole('checkbox').check();
  await page.setViewportSize({ width: 1100, height: 700 });
  await app.checkScreen('history');
  await app.button('Compare').click();
  const gain = results[1].metrics.auc.value - results[0].metrics.auc.value;
  await expect(page.getByRole('row', { name: 'No. 2 against No. 1' })).toContainText(
    `+${gain.toFixed(3)} AUC`,
  );
  await expect(page.getByRole('row', { name: 'No. 3 against No. 1' })).toContainText('95% CI');
  const settings = page.getByRole('table', { name: 'Settings that differ' });
  await expect(settings.getByRole('rowheader')).toHaveText(['Features to keep', 'Folds']);
  await expect(settings.getByRole('cell')).toHaveText(['1', '12', '6', '3', '3', '4']);
  await expect(page.getByRole('row', { name: `${results[0].selected[0]} Used Used Used` })).toBeVisible();
  await expectDrawn(app, 'ROC curve', 'Precision and recall', 'Calibration', 'Decision curve');
  await page.setViewportSize({ width: 1100, height: 2300 });
  await app.checkScreen('compare');
  await page.setViewportSize({ width: 1100, height: 700 });

  await openScreen(app, 'Experiments');
  await app.button('Delete').click();
  await expectListed(app, 5, 4);
  await app.checkScreen('history-deleted');
  await app.button('Undo').click();
  await expectListed(app, 1, 3, 2, 5, 4);
  await line(app, 5).getByRole('button', { name: 'Resume' }).click();
  await expect(line(app, 5)).toContainText(/Running|Finished/);
});

test('a run is repeated exactly after its labels change, in the app and on the command line', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('Sonar');
  await app.call('datasets/correct', {
    datasetId: 1,
    correction: { kind: 'role', columns: ['V11'], role: 'metadata' },
  });
  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  const mark = (rows, verdict) => app.call('labels/mark', { datasetId: 1, rows, verdict, queue: 'chosen' });
  await mark([5, 150], { state: 'excluded', reason: 'Out of focus' });
  const run = await finishedRun(app, QUICK);
  const original = await resultOf(app, run);
  await openRun(app, run);
  await pick(app, 'More', 'Export for the command line…');
  const spec = await app.save('spec.json', () => app.button('Save the spec…').click());
  await app.button('Close').click();

  await mark([0, 1, 2], { state: 'unsure' });
  await openScreen(app, 'Experiments');
  await expect(line(app, 1)).toContainText('Labels changed');
  await openRun(app, run);
  await pick(app, 'More', 'Re-run exactly');
  await expect(page.getByText('This re-run gave exactly the result of No. 1')).toBeVisible({
    timeout: 90_000,
  });
  expect(shownExperiment(app)).toEqual({ experimentId: 2 });
  expect(await awaitResult(app)).toEqual(original);
  await app.checkScreen('result-rerun');

  await pick(app, 'More', 'Export for the command line…');
  const data = await app.save('data.xlsx', () => app.button('Save the data…').click());
  await expect(page.getByLabel('Then run')).toHaveValue('consilium run data.xlsx --spec spec-2.json');
  await app.checkScreen('result-command-line');
  const { metrics, selected, data: read } = consiliumJson('run', data, '--spec', spec, '--workers', 1);
  expect(read).toMatchObject({ rows: 208, excluded: 2, features: 59, unlabelled: 0 });
  expect({ metrics, selected }).toEqual({ metrics: original.metrics, selected: original.selected });
  await app.button('Close').click();

  await pick(app, 'More', 'Delete');
  await expectListed(app, 1);
  await app.quit();
  copyExperiment(app.workspacePath, 1999);
  await app.start();
  await openScreen(app, 'Experiments');
  await expect(app.page.getByText('2,000 experiments')).toBeVisible();
  expect(await app.page.getByRole('article').count()).toBeLessThan(30);
  await app.page.getByRole('group', { name: 'Experiments' }).press('End');
  await expect(line(app, 1)).toBeVisible();
});
