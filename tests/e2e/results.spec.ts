import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { samplePath } from '../support/data';
import { expect, test } from './support/app';
import { duplicate, expectDrawn, openTab, runToResult, setAdvanced } from './support/experiments';
import { answer, storedLabels } from './support/labelling';

const HOSTILE = '<img src=x onerror=alert(1)>';
const linesOf = (path) => readFileSync(path, 'utf8').trim().split(/\r?\n/);

test('the second paper’s preset shows its Pareto front and heat map, and both can be saved', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('Wisconsin 683');
  await app.link('New experiment').click();
  await page.getByText('Follow a paper').click();
  await page.getByRole('radio', { name: /Coelho/ }).check();
  await setAdvanced(app, { Folds: 2, 'Share of labels used': 0.03 });
  const { pareto, calibrated } = await runToResult(app);
  const { solutions, chosen, features } = pareto;

  await expect(await openTab(app, 'Pareto front')).toContainText(`Solution ${chosen + 1} was chosen`);
  await expectDrawn(app, 'Pareto front', 'Relevance of each feature');
  await app.checkScreen('result-pareto');
  const front = linesOf(await app.save('front.csv', () => app.button('Save as CSV: Pareto front').click()));
  expect(front).toHaveLength(solutions.length + 2);
  expect(front.at(-1)).toBe(
    `Chosen: solution ${chosen + 1},${solutions[chosen].norm},${solutions[chosen].error}`,
  );
  const map = linesOf(
    await app.save('map.csv', () => page.getByRole('button', { name: 'Save as CSV: Relevance' }).click()),
  );
  expect(map).toHaveLength(1 + features.length * solutions.length);
  expect(map).toContain(`${features[3]},${chosen + 1} (chosen),${solutions[chosen].relevance[3]}`);
  const picture = readFileSync(
    await app.save('map.png', () => page.getByRole('button', { name: 'Save as PNG: Relevance' }).click()),
  );
  expect([picture.toString('latin1', 1, 4), picture.readUInt32BE(16)]).toEqual(['PNG', 1938]);

  expect(calibrated).toBe(false);
  await expect(await openTab(app, 'Curves')).toContainText('the labels were too few');
  await expect((await openTab(app, 'Errors')).getByRole('columnheader', { name: 'Margin' })).toBeVisible();
});

test('three classes are read by class and by site, and an error opens in the labelling screen', async ({
  app,
}) => {
  const [header, ...cases] = linesOf(samplePath('wdbc')).map((line) => line.split(','));
  const [first, last] = [header.findIndex((name) => /radius/.test(name)), header.length - 1];
  const classOf = (cells) => (cells[last] === 'benign' ? 'benign' : cells[first] > 17 ? HOSTILE : '=1+1');
  const path = join(app.folder, 'sites.csv');
  const rows = cases
    .slice(0, 240)
    .map((cells, row) => [
      `case-${row + 1}`,
      ...cells.slice(first + 1, first + 7),
      ['North', 'South', 'West'][row % 3],
      classOf(cells),
    ]);
  writeFileSync(path, [['id', ...header.slice(first + 1, first + 7), 'site', 'class'], ...rows].join('\n'));

  const page = await app.start();
  await app.importTable(path);
  await app.call('datasets/correct', {
    datasetId: 1,
    correction: { kind: 'role', columns: ['site'], role: 'metadata' },
  });
  await app.link('New experiment').click();
  await setAdvanced(app, {
    'Feature selection': { value: 'fisher' },
    Folds: 3,
    Repeats: 1,
    'Features to keep': 2,
  });
  const result = await runToResult(app);
  await page.setViewportSize({ width: 1100, height: 700 });
  await openTab(app, 'Performance');
  await expect(page.getByRole('img', { name: 'Confusion matrix' })).toContainText(HOSTILE);
  await app.checkScreen('result-three-classes');
  const matrix = await app.save('matrix.csv', () => app.button('Save as CSV: Confusion matrix').click());
  const ofFormula = linesOf(matrix).filter((line) => /^"?'=1\+1/.test(line));
  expect(ofFormula.map((line) => Number(line.split(',').at(-1)))).toEqual(result.confusion[1]);

  await expect(await openTab(app, 'Selection')).toContainText(
    `Nogueira’s index is ${result.stability.toFixed(2)}`,
  );
  await expectDrawn(app, 'Selection stability');
  await app.checkScreen('result-stability');

  await openTab(app, 'Cross-validation');
  await expect(page.getByRole('table', { name: 'By class' }).getByRole('rowheader')).toContainText(
    result.classes,
  );
  await openTab(app, 'Subgroups');
  const north = result.predictions.filter(({ row }) => row % 3 === 1);
  const right = north.filter(({ truth, predicted }) => truth === predicted).length;
  await expect(page.getByRole('row', { name: 'North' }).getByRole('cell').nth(3)).toContainText(
    `${((100 * right) / north.length).toFixed(1)}%`,
  );
  await app.checkScreen('result-subgroups');

  await expect(await openTab(app, 'Errors')).toContainText(
    `${result.errors.length} errors in 240 held-out cases`,
  );
  await app.checkScreen('result-errors');
  const worst = result.predictions
    .filter(({ row }) => result.errors.includes(row))
    .sort((a, b) => b.confidence - a.confidence)[0];
  await expect(page.getByRole('rowheader').first()).toHaveText(worst.id);
  await app.button(worst.id).click();
  await expect(page.getByRole('dialog')).toContainText(/Scored by the model that held this case out/);
  await app.checkScreen('case-of-error');
  await app.link('Check its label').click();
  await expect(page).toHaveURL(new RegExp(`/label/1\\?row=${worst.row - 1}$`));
  await expect(page.getByText(worst.id, { exact: true }).first()).toBeVisible();

  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  await expect(app.button('Reader A · Clinical')).toBeVisible();
  await answer(app, String((await storedLabels(app))[worst.row - 1]));
  const [{ history }] = await app.call('labels/cases', { datasetId: 1, rows: [worst.row - 1] });
  expect(history[0]).toMatchObject({ actor: 'Reader A', basis: 'imported', suggestionVisible: true });
});

test('accepted suggestions count only on request, and the result says where its labels came from', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('WDBC, few labels');
  const { rows } = await app.call('datasets/cells', {
    datasetId: 1,
    rows: { from: 0, count: 20 },
    columns: { from: 0, count: 0 },
  });
  const [picked, ...guessed] = rows
    .flatMap(({ state }, row) => (state === 'unlabelled' ? row : []))
    .slice(0, 3);
  const { classes } = await app.call('datasets/get', { datasetId: 1 });
  const classId = classes.find(({ name }) => name === 'malignant').id;
  await app.call('labels/setReader', { name: 'Reader one', basis: 'histopathology' });
  await app.call('labels/mark', {
    datasetId: 1,
    rows: [picked],
    verdict: { state: 'labelled', classId },
    queue: 'informative',
  });
  await app.call('labels/accept', {
    datasetId: 1,
    suggestions: guessed.map((row) => ({ row, classId })),
    queue: 'random',
  });

  await app.link('New experiment').click();
  await setAdvanced(app, { 'Feature selection': { value: 'fisher' }, Folds: 2 });
  expect((await runToResult(app)).data.labelled).toBe(58);
  const warnings = page.getByRole('tabpanel');
  await expect(warnings).toContainText('fair sample of 57 cases. Another 1 label came from');
  await expect(warnings).not.toContainText('accepted suggestions');

  await duplicate(app);
  await page.getByRole('switch', { name: 'Count 2 accepted suggestions as labels' }).check();
  await page.getByLabel('Positive class').selectOption('benign');
  await app.checkScreen('experiment-duplicate');
  const { data, spec } = await runToResult(app);
  expect([data.labelled, spec.positive, spec.selector, spec.folds]).toEqual([60, 'benign', 'fisher', 2]);
  await expect(warnings).toContainText('2 of 60 labels came from accepted suggestions');
});
