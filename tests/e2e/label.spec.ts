import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeLesionFolder } from '../support/images';
import { expect, test } from './support/app';
import { awaitResult, resultOf, setAdvanced, TRAINING } from './support/experiments';
import {
  answer,
  caseName,
  caseShown,
  fillDialog,
  lastChange,
  openLabelling,
  resizeWindow,
  rowOf,
  storedLabels,
} from './support/labelling';
import { saveCases } from './support/runs';

const QUICK = { folds: 3, selector: 'none', learner: 'svm' };

/** Reaches a control with the Tab key, as a reader without a mouse does. */
async function tabTo(app, control) {
  await expect(control).toBeEnabled();
  for (let presses = 0; presses < 60; presses++) {
    if (await control.evaluate((element) => element === element.ownerDocument.activeElement)) return;
    await app.page.keyboard.press('Tab');
  }
  throw new Error(`The Tab key does not reach ${control}.`);
}

async function activate(app, control) {
  await tabTo(app, control);
  await app.page.keyboard.press('Enter');
}

test('30 cases are labelled by keyboard, read again and adjudicated, and an earlier run keeps its labels', async ({
  app,
}) => {
  const page = await app.start();
  const { keyboard } = page;
  await app.addSample('WDBC, few labels');
  const earlier = await app.call('experiments/start', { datasetId: 1, settings: QUICK });
  await expect.poll(async () => (await app.call('experiments/get', earlier)).status, TRAINING).toBe('done');
  const [earlierInfo, earlierResult] = [
    await app.call('experiments/get', earlier),
    await resultOf(app, earlier),
  ];
  const expected = await storedLabels(app);

  const first = await openLabelling(app);
  await keyboard.press('1');
  await app.checkScreen('label-reader');
  await fillDialog(app, 'Reader A');
  await expect(lastChange(app)).toContainText(`Saved ${first}:`);
  expected[rowOf(first)] = 1;
  let last;
  for (let i = 1; i < 30; i++) {
    last = await answer(app, String(1 + (i % 2)));
    expected[rowOf(last)] = 1 + (i % 2);
  }
  expect(await storedLabels(app)).toEqual(expected);
  await expect(page.getByRole('list', { name: 'Class counts' })).toContainText(
    String(expected.filter((label) => label === 1).length),
  );
  await activate(app, page.getByRole('button', { name: /More labels|than guessing/ }));
  await expect(page.getByRole('img', { name: 'Learning curve' })).toBeVisible();
  await app.checkScreen('label-curve');
  await keyboard.press('Escape');

  await keyboard.press('Control+z');
  await expect(caseName(app)).toHaveText(last);
  expect((await storedLabels(app))[rowOf(last)]).toBe('unlabelled');
  await keyboard.press('y');
  await expect(page.getByRole('list', { name: 'History' })).toContainText(
    /Redo.*Undo: unlabelled.*Read: .*Reader A.*Clinical · Most informative/,
  );
  await expect(page.getByText('Most similar labelled cases')).toBeHidden();
  await keyboard.press('s');
  await expect(page.getByText('Most similar labelled cases')).toBeVisible();
  await app.checkScreen('label-table');
  await keyboard.press('ArrowRight');
  await expect(page.getByText('Most similar labelled cases')).toBeHidden();
  expected[rowOf(await answer(app, 'u'))] = 'unsure';
  expected[rowOf(await caseShown(app))] = 'excluded';
  await keyboard.press('n');
  await fillDialog(app, 'Ask for the slide');
  await keyboard.press('x');
  await app.checkScreen('label-exclude');
  await fillDialog(app, 'Poor smear');
  await expect(lastChange(app)).toContainText('excluded');
  expect(await storedLabels(app)).toEqual(expected);

  await tabTo(app, page.getByRole('tab', { name: 'One at a time' }));
  await keyboard.press('ArrowLeft');
  await activate(app, app.button('Start a blind read…'));
  await keyboard.type('Reader B');
  await app.checkScreen('label-blind-start');
  await keyboard.press('Tab');
  await fillDialog(app, '20');
  const { cases } = await app.call('labels/queue', { datasetId: 1, queue: 'second' });
  await caseShown(app);
  await app.checkScreen('label-blind');
  for (const [i, { row }] of cases.entries())
    await answer(app, String(i < 3 ? 3 - expected[row] : expected[row]));
  await activate(app, app.button('Finish and see the agreement'));
  await expect(page.getByText('3 disagreements are waiting')).toBeVisible();
  await app.checkScreen('label-review');
  expect(await storedLabels(app)).toEqual(expected);
  const { agreements } = await app.call('review/summary', { datasetId: 1 });
  expect(agreements.map(({ cases: read, agreed }) => read - agreed).reduce((a, b) => a + b)).toBe(3);
  await expect(
    page.getByText(`Cohen's kappa is ${agreements[0].kappa.value.toFixed(2)} (95% CI`),
  ).toBeVisible();

  await activate(app, app.button('Your name…'));
  await fillDialog(app, 'Panel');
  await activate(app, app.button('Adjudicate'));
  await expect(page.getByText(/said ".*", and Reader B said/)).toBeVisible();
  for (let i = 0; i < 3; i++) {
    const row = rowOf(await caseShown(app));
    expected[row] = 3 - expected[row];
    await answer(app, String(expected[row]));
  }
  expect(await app.call('review/summary', { datasetId: 1 })).toMatchObject({ agreements, disagreements: 0 });
  expect(await storedLabels(app)).toEqual(expected);
  await app.checkScreen('label-queue-end');

  await activate(app, app.link('New experiment').first());
  await setAdvanced(app, { Repeats: 1 });
  await activate(app, app.button('Run'));
  const { data, fairSample } = await awaitResult(app);
  expect(data).toMatchObject({ labelled: 87, excluded: 1 });
  expect(fairSample.cases + fairSample.picked).toBe(87);
  await expect(page.getByText(`${fairSample.picked} labels came from cases that a queue`)).toBeAttached();
  expect(earlierResult.data).toMatchObject({ labelled: 57, excluded: 0 });
  expect(await app.call('experiments/get', earlier)).toEqual(earlierInfo);
  expect(await resultOf(app, earlier)).toEqual(earlierResult);
  const again = await app.call('history/rerun', earlier);
  await expect.poll(async () => (await app.call('experiments/get', again)).status, TRAINING).toBe('done');
  expect(await resultOf(app, again)).toEqual(earlierResult);
});

test('the grid labels many as one step, and labels go out and come in as files', async ({ app }) => {
  const page = await app.start();
  await resizeWindow(app, 1100, 700);
  await app.addSample('WDBC, few labels');
  await app.call('labels/setReader', { name: 'Reader A', basis: 'histopathology' });
  const before = await storedLabels(app);
  await openLabelling(app, 'suspect');
  await expect(page.getByText(/but models that did not see this case/)).toBeVisible();
  await app.checkScreen('label-small');
  await page.getByRole('tab', { name: 'Grid' }).click();
  await page.getByLabel('State').selectOption('unlabelled');
  await expect(page.getByText('0 of 512 selected')).toBeVisible();
  const options = page.getByRole('listbox').getByRole('option');
  await options.nth(0).click();
  await options.nth(6).click({ modifiers: ['Shift'] });
  await page.keyboard.press('Shift+ArrowDown');
  await app.checkScreen('label-grid');
  await page.keyboard.press('2');
  await expect(page.getByText('0 of 504 selected')).toBeVisible();
  await page.keyboard.press('z');
  await expect(page.getByText('0 of 512 selected')).toBeVisible();
  expect(await storedLabels(app)).toEqual(before);

  await page.keyboard.press('Control+a');
  await page.keyboard.press('s');
  await page.getByRole('checkbox').uncheck();
  await app.checkScreen('label-accept');
  await app.button('Accept 512 suggestions').click();
  await expect(page.getByText('57 of 569 labelled, and 512 by suggestion')).toBeVisible();

  await page.getByRole('tab', { name: 'Review' }).click();
  await app.button('Export').click();
  const exported = await saveCases(app, 'labels.xlsx', () => app.button('Labels as Excel…').click());
  await app.willOpen(exported);
  await app.button('Import labels…').click();
  await expect(page.getByText('0 new labels, 57 the same as ours, and 0 conflicts.')).toBeVisible();
  await page.keyboard.press('Escape');

  const { classes } = await app.call('datasets/get', { datasetId: 1 });
  const [held, open] = [before.indexOf(1), before.indexOf('unlabelled')];
  const theirs = join(app.folder, 'theirs.csv');
  writeFileSync(
    theirs,
    `Case;Diagnosis\n${held + 1};${classes[1].name}\n${open + 1};atypical\n9999;benign\n`,
  );
  await app.willOpen(theirs);
  await app.button('Import labels…').click();
  await expect(page.getByRole('group', { name: 'Conflicts' })).toContainText(
    `Row ${held + 1}${classes[0].name}Source file${classes[1].name}`,
  );
  await page.keyboard.type('Reader C');
  await app.checkScreen('label-import');
  await app.button('Import').click();
  await expect(page.getByText('Imported 1 label.')).toBeVisible();

  await app.button('Classes…').click();
  await page.getByLabel('Name of benign').fill('harmless');
  await page.getByLabel('Colour of atypical').focus();
  await page.getByLabel('Colour of harmless').selectOption('Teal');
  await app.checkScreen('label-classes');
  await app.button('Merge atypical').click();
  await page.getByLabel('Merge into').selectOption('harmless');
  await app.button('Merge').click();
  await expect(page.getByLabel('Name of atypical')).toBeHidden();
  await app.button('Close').click();
  const after = await app.call('datasets/get', { datasetId: 1 });
  expect(after.counts).toMatchObject({ labelled: 58, accepted: 511 });
  expect((await storedLabels(app))[open]).toBe(
    after.classes.find(({ name, colour }) => name === 'harmless' && colour === 8).id,
  );
  await app.button('Export').click();
  const trail = await saveCases(app, 'trail.csv', () => app.button('Audit trail as CSV…').click());
  expect(readFileSync(trail, 'utf8')).toContain(
    `Imported,Reader A,${open + 1},${open + 1},first,labelled,atypical,Reader C,imported`,
  );
});

test('a region of the map is labelled in bulk, by lasso and by keyboard', async ({ app }) => {
  const page = await app.start();
  await resizeWindow(app, 1100, 700);
  await app.addSample('WDBC, few labels');
  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  const before = await storedLabels(app);
  const first = await openLabelling(app, 'random');
  await page.keyboard.press('l');
  await expect(page.getByRole('heading', { name: `Most like ${first}` })).toBeVisible();
  const map = page.getByRole('application');
  const { x, y, width, height } = await map.boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  for (const [across, down] of [
    [width / 2, 5],
    [width / 2, height - 5],
    [5, height - 5],
  ])
    await page.mouse.move(x + across, y + down);
  await page.mouse.up();
  await expect(page.getByRole('heading', { name: 'In the region' })).toBeVisible();
  const ticked = async () => parseInt(await page.getByText(/of \d+ selected/).textContent());
  const caught = await ticked();
  const odd = page.getByRole('listbox').getByRole('option', { selected: true }).first();
  const oddRow = rowOf(await odd.locator('[title^=Row]').textContent());
  await odd.click();
  await app.checkScreen('label-map');
  await page.keyboard.press('1');
  await expect(lastChange(app)).toContainText(`Saved ${caught - 1} cases`);
  const { rows, x: across } = await page.evaluate(async () => {
    const { value } = await globalThis.consilium.invoke('map/layout', { datasetId: 1 });
    return { rows: [...value.rows], x: [...value.x] };
  });
  const after = await storedLabels(app);
  const changed = rows.filter((row) => after[row] !== before[row]);
  const left = rows.filter((row) => after[row] === 'unlabelled' && row !== oddRow);
  expect([changed.length, after[oddRow]]).toEqual([caught - 1, 'unlabelled']);
  expect(Math.max(...changed.map((row) => across[row]))).toBeLessThan(
    Math.min(...left.map((row) => across[row])),
  );

  for (const key of ['z', 'Escape', '+', 'ArrowRight', 'Home', 'ArrowLeft']) await page.keyboard.press(key);
  const inRing = parseInt(await page.getByText(/^\d+ cases in the ring/).textContent());
  await page.keyboard.press('Enter');
  await expect(page.getByText(`of ${inRing} selected`)).toBeVisible();
  expect(await storedLabels(app)).toEqual(before);
});

test('unlabelled images lead straight to adding classes, then to the first label', async ({ app }) => {
  const { folder } = await writeLesionFolder(app.folder, { count: 10 });
  const page = await app.start();
  await app.willOpen(folder);
  await app.clickMenu('import-images');
  await app.button('Import').click();
  await app.link('Label cases').click({ timeout: 90_000 });
  await expect(page.getByRole('dialog', { name: 'Classes' })).toBeVisible();
  await page.keyboard.type('nevus\nmelanoma\n');
  await expect(page.getByLabel('Name of melanoma')).toBeVisible();
  await page.keyboard.press('Enter');
  const first = await caseShown(app);
  await page.keyboard.press('2');
  await fillDialog(app, 'Reader A');
  await expect(lastChange(app)).toHaveText(`Saved ${first}: melanoma`);
  for (const key of '121') await answer(app, key);
  await page.keyboard.press('o');
  await expect(app.button('Outline')).toHaveAttribute('aria-pressed', 'false');
  await page.keyboard.press('s');
  await expect(page.getByText('Most similar labelled cases')).toBeVisible();
  await app.checkScreen('label-image');
  await answer(app, 'a');
  await page.getByRole('tab', { name: 'Grid' }).click();
  await page.getByRole('listbox').getByRole('option').nth(1).click();
  await expect(page.getByRole('listbox').getByText('suggested')).toHaveCount(1);
  await app.checkScreen('label-image-grid');
  await page.getByRole('tab', { name: 'Map' }).click();
  await app.button('Zoom in').click();
  await expect(page.getByRole('application').locator('img').first()).toBeVisible();

  await app.call('review/startBlind', { datasetId: 1, reader: 'Reader B', cases: 4 });
  await expect(caseName(app)).toHaveText('Case 1');
  expect(await app.call('images/get', { imageId: 1 })).toMatchObject({ name: '' });
  await expect(app.button('Outline')).toBeVisible();
});
