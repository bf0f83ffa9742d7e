import { suggestedCases } from '@core/experiment/results/result';
import { range } from '@core/numbers';
import { expect, test } from './support/app';
import { awaitResult, expectDrawn, openTab, resultOf, setAdvanced } from './support/experiments';
import { answer, caseShown } from './support/labelling';
import {
  awkwardTable,
  finishedRun,
  FORMULA,
  MARKUP,
  openScreen,
  pick,
  QUICK,
  writeCsv,
} from './support/runs';

const [header, ...all] = awkwardTable().map((cells) =>
  cells.map((cell) => ({ [MARKUP]: 'malignant', [FORMULA]: 'benign' })[cell] ?? cell),
);
const siteOf = (row) => ['north', 'east', 'south'][row % 3];
const flip = (label) => ({ benign: 'malignant', malignant: 'benign' })[label] ?? label;

/** 300 cases of three sites. The last 60 have no label. */
function study(testLabel = (label) => label) {
  const cases = range(300).map((row) => {
    const label = row < 240 ? all[row].at(-1) : '';
    return [...all[row].slice(0, -1), siteOf(row), siteOf(row) === 'south' ? testLabel(label) : label];
  });
  return [[...header.slice(0, -1), 'site', 'class'], ...cases];
}

test('from a locked test set to a validation that outlasts a restart', async ({ app }) => {
  await app.start();
  await app.importTable(writeCsv(app, 'study.csv', study()));
  await pick(app, 'More', 'Lock a test set…');
  await app.page.getByLabel('Test set by').selectOption('site');
  await app.page.getByLabel('Value of the test set').selectOption('south');
  await app.checkScreen('test-set-lock');
  await app.button('Lock').click();
  await expect(app.page.getByText('A test set of 100 cases is locked (where site=south)')).toBeVisible();
  await app.checkScreen('test-set-locked');

  await app.link('New experiment').click();
  await app.checkScreen('form-first-view');
  await app.page.getByText('Baseline, predictors and test set').click();
  await app.page.getByLabel('Baseline columns').fill(header[2]);
  await app.page.getByLabel('Baseline columns').press('Enter');
  await app.page.getByLabel('Where is it tested?').selectOption('sites');
  await app.checkScreen('form-validation');
  await setAdvanced(app, { Folds: 3, Repeats: 1 });
  await app.button('Run').click();
  const result = await awaitResult(app);
  expect(result.test).toMatchObject({ cases: 80, timesScored: 1 });
  expect(result.leftOut.map(({ name }) => name).sort()).toEqual(['east', 'north']);
  await expect(app.page.getByText(/^On the test set, the model tells/)).toBeVisible();
  await app.checkScreen('result-with-test-set');
  await openTab(app, 'Test set');
  await expectDrawn(app, 'ROC curve');
  await app.checkScreen('result-test-set');
  await openTab(app, 'Sites');
  await app.checkScreen('result-sites');
  await app.button('Save model').click();
  await app.button('Save').click();

  // Another clinic's names, and 20 cases that the model has seen.
  const theirs = [...all.slice(0, 30).filter((_, row) => siteOf(row) !== 'south'), ...all.slice(300)];
  const renamed = result.selected[0];
  await app.link('Apply to new cases').click();
  await app.willOpen(
    writeCsv(app, 'clinic.csv', [
      [...header.slice(0, -1).map((name) => (name === renamed ? 'Their name' : name)), 'site', 'class'],
      ...theirs.map((cells, row) => [
        ...cells.slice(0, -1),
        ['north', 'east'][row % 2],
        cells.at(-1) === 'benign' ? 'harmless' : 'malignant',
      ]),
    ]),
  );
  await app.button('Choose the table…').click();
  await app.button('Apply').click();
  await app.page.getByLabel(`The model’s column “${renamed}”`).selectOption('Their name');
  await app.page.getByLabel('The class “harmless”').selectOption('benign');
  await app.checkScreen('apply-mapping');
  await app.button('Apply').click();
  await expect(app.page.getByText('trained on 20 of these 289 cases')).toBeVisible();
  const figures = () => app.page.getByRole('row', { name: 'This model' }).first();
  await expect(figures()).toContainText('269');
  const before = await figures().textContent();

  await app.restart();
  await openScreen(app, 'Experiments');
  await app.page.getByText('1 external validation').click();
  await app.checkScreen('history-validations');
  await app.link('clinic.csv').click();
  await expect(figures()).toHaveText(before);
  await expect(app.page.getByText('"harmless" as "benign"')).toBeVisible();
  await expect(app.page.getByRole('table', { name: 'By site' })).toContainText('east');
  await app.checkScreen('validation-kept');
  await openTab(app, 'Features');
  await app.checkScreen('validation-shift');
  await app.page.getByRole('tab', { name: 'Predictions (289)' }).click();
  await expect(app.page.getByRole('article', { name: 'case-1', exact: true })).toContainText(
    'Seen in training',
  );

  const again = await resultOf(app, await finishedRun(app, QUICK));
  expect(again.test.timesScored).toBe(2);
  await openScreen(app, 'Models');
  await expect(app.page.getByText(`Test set AUC ${result.test.metrics.auc.value.toFixed(3)}`)).toBeVisible();
  await app.checkScreen('models-with-test-set');
  await openScreen(app, 'Experiments');
  await expect(app.page.getByText('on the test set')).toHaveCount(2);
  await app.page.getByLabel('Choose all that are listed').check();
  await app.checkScreen('history-with-test-set');
  await app.button('Compare').click();
  await expect(app.page.getByRole('row', { name: 'No. 2 against No. 1' })).toContainText('The test set');
  await app.checkScreen('compare-with-test-set');
});

test('flipping every locked label changes no model, queue or suggestion', async ({ app }) => {
  await app.start();
  const seen = [];
  for (const [i, testLabel] of [undefined, flip].entries()) {
    const datasetId = i + 1;
    await openScreen(app, 'Datasets');
    await app.importTable(writeCsv(app, `study-${datasetId}.csv`, study(testLabel)));
    await app.call('datasets/rename', { datasetId, name: 'Study' });
    await app.call('testSets/lock', { datasetId, testWhere: 'site=south', testShare: 0 });
    const result = await app.call(
      'experiments/result',
      await finishedRun(app, { ...QUICK, learner: 'semi-advised' }, datasetId),
    );
    const queues = [];
    const { scored, places } = suggestedCases(result);
    const suggestions = places.map((place) => ({ row: scored.rows[place] }));
    for (const queue of ['informative', 'random', 'suspect', 'overruled'])
      queues.push((await app.call('labels/queue', { datasetId, queue })).cases);
    expect([...queues.flat(), ...suggestions].filter(({ row }) => siteOf(row) === 'south')).toEqual([]);
    const { similar, confident } = await app.call('labels/suggest', { datasetId, row: 297 });
    const { profiles } = await app.call('labels/profiles', { datasetId });
    seen.push({
      auc: result.test.metrics.auc.value,
      learned: [result.model, result.predictions, queues, confident, similar.map(({ row }) => row), profiles],
    });
  }
  expect(seen[1].learned).toEqual(seen[0].learned);
  expect(seen[0].auc + seen[1].auc).toBeCloseTo(1, 10);
  expect((await app.call('labels/queue', { datasetId: 1, queue: 'test' })).total).toBe(20);

  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  await app.page.evaluate(() => (globalThis.location.hash = '/label/1?row=299'));
  await caseShown(app);
  await app.page.keyboard.press('s');
  await expect(app.page.getByText('without the model’s help')).toBeVisible();
  await answer(app, '1');
  const [{ history }] = await app.call('labels/cases', { datasetId: 1, rows: [299] });
  expect(history[0].suggestionVisible).toBe(false);
});
