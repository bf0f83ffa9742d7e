import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { consiliumJson } from '../support/cli';
import { writeLesionFolder } from '../support/images';
import { expect, test } from './support/app';
import { expectDrawn, TRAINING } from './support/experiments';
import {
  awkwardTable,
  finishedRun,
  FORMULA,
  MARKUP,
  openRun,
  openScreen,
  pick,
  QUICK,
  saveSheets,
  writeCsv,
} from './support/runs';

async function saveModel(app, name, spec = QUICK) {
  await openRun(app, await finishedRun(app, spec));
  await app.button('Save model').click();
  await app.page.getByRole('dialog').getByRole('textbox').fill(name);
  await app.button('Save').click();
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText(name);
}

function exportModel(app, whileOpen) {
  return app.save('model.json', async () => {
    await app.button('Export model…').click();
    await expect(app.page.getByRole('dialog')).toContainText('The file holds no training case', TRAINING);
    await whileOpen?.(app.page.getByRole('dialog'));
    await app.button('Export').click();
  });
}

async function importModel(app, contents) {
  writeFileSync(join(app.folder, 'given.json'), contents);
  await openScreen(app, 'Models');
  await app.willOpen(join(app.folder, 'given.json'));
  await app.button('Import a model…').click();
}

/** As docs/model-file.md describes it. */
function withChecksum(file) {
  const sorted = (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.keys(value)
            .sort()
            .map((key) => [key, value[key]]),
        )
      : value;
  const checksum = createHash('sha256').update(JSON.stringify(file.model, sorted)).digest('hex');
  return JSON.stringify({ ...file, checksum });
}

async function choose(app, path, button) {
  await app.willOpen(path);
  await app.page.getByRole('button', { name: button }).click();
}

test('a model is saved, exported, imported and validated on another table', async ({ app }) => {
  const [header, ...cases] = awkwardTable();
  const page = await app.start();
  await openScreen(app, 'Models');
  await expect(page.getByText('No saved models yet')).toBeVisible();
  await app.checkScreen('models-empty');
  await app.importTable(writeCsv(app, 'training.csv', [header, ...cases.slice(0, 200)]));
  await saveModel(app, 'First');
  await pick(app, 'More', 'Rename…');
  await page.getByRole('dialog').getByRole('textbox').fill(MARKUP);
  await app.button('Rename').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await app.checkScreen('model');
  const exact = await exportModel(app, async (dialog) => {
    await dialog.getByRole('radio', { name: 'The exact model' }).check();
    await expect(dialog).toContainText('This model file holds case data');
    await expect(dialog).not.toContainText('The file holds no training case');
    await app.checkScreen('model-export-exact');
  });
  expect(JSON.parse(readFileSync(exact, 'utf8')).model.copy).toBeUndefined();
  rmSync(exact);
  let described;
  const exported = await exportModel(app, async (dialog) => {
    described = await dialog.locator('.notice p').allTextContents();
    await app.checkScreen('model-export');
  });
  expect(described.join(' ')).toMatch(/exact model’s class in \d/);
  expect(JSON.parse(readFileSync(exported, 'utf8')).notice).toContain(described.join(' '));
  await pick(app, 'More', 'Delete…');
  await app.button('Delete for good').click();
  await expect(page.getByText('No saved models yet')).toBeVisible();

  const text = readFileSync(exported, 'utf8');
  for (const [contents, refusal] of [
    [text.slice(0, 500), 'it is not valid JSON'],
    [text.replace(/"version":\d+/, '"version":99'), 'from a newer version of Consilium'],
    [text.replace(/"offset":/, '"offset":1'), 'checksum does not match'],
  ]) {
    await importModel(app, contents);
    await expect(page.getByText(refusal)).toBeVisible();
  }
  await importModel(app, text);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await openScreen(app, 'Models');
  await expect(page.getByText('Imported · 4 features')).toBeVisible();
  await app.checkScreen('models');
  await page.getByRole('link', { name: MARKUP }).click();
  await expect(page.getByText('its figures are the exact model’s')).toBeVisible();
  await app.button('Export model…').click();
  await expect(page.getByRole('dialog')).toContainText('The file holds no training case');
  await expect(page.getByRole('dialog').getByRole('radio')).toHaveCount(0);
  await app.button('Cancel').click();
  await app.link('Apply to new cases').click();

  const giant = cases[0].map((cell, j) => (j === 0 ? 'giant' : j < 11 ? 50 * cell : ''));
  const others = [header, ...cases.slice(200), giant];
  await choose(
    app,
    writeCsv(
      app,
      'short.csv',
      others.map((cells) => cells.toSpliced(3, 1)),
    ),
    'Choose the table…',
  );
  await app.button('Apply').click();
  await expect(page.getByLabel(`The model’s column “${MARKUP} size”`)).toBeVisible();
  await expect(app.button('Apply')).toBeDisabled();
  await choose(
    app,
    writeCsv(
      app,
      'reversed.csv',
      others.map((cells) => cells.toReversed()),
    ),
    'Table: short.csv',
  );
  await expect(app.button('Apply')).toBeEnabled();
  await app.checkScreen('apply-table');
  await app.button('Apply').click();

  const expected = consiliumJson('predict', exported, writeCsv(app, 'others.csv', others));
  const right = expected.predictions.filter(
    ({ predicted }, row) => predicted === others[row + 1].at(-1),
  ).length;
  expect(right).toBeGreaterThan(300);
  await expect(page.getByRole('row', { name: 'This model n = 369' }).first()).toContainText(
    `${((100 * right) / 369).toFixed(1)}%`,
  );
  // The workspace has the key, and the command line has not.
  expect(expected.checks.lacksKey).toBe(true);
  await expect(page.getByText('It could not be checked')).toHaveCount(0);
  await expectDrawn(app, 'ROC curve');
  await page.setViewportSize({ width: 1100, height: 2000 });
  await app.checkScreen('apply-validation');
  await page.setViewportSize({ width: 1100, height: 700 });

  await page.getByRole('tab', { name: 'Predictions (370)' }).click();
  const [{ predicted, confidence, drivers }] = expected.predictions;
  await expect(page.getByRole('article', { name: 'case-201' })).toContainText(
    `${predicted}${(100 * confidence).toFixed(1)}%${drivers[0].feature}`,
  );
  expect(await page.getByRole('article').count()).toBeLessThan(30);
  await page.getByRole('group', { name: 'Predictions' }).press('End');
  await expect(page.getByRole('article', { name: 'giant' })).toContainText('Far from the training cases');
  await expect(page.locator('main img')).toHaveCount(0);
  await app.checkScreen('apply-predictions');
  await expect(page.getByRole('tab', { name: `Errors (${369 - right})` })).toBeVisible();
  const [fields, ...rows] = await saveSheets(app, 'Predictions');
  expect(rows.map((cells) => Number(cells[fields.indexOf('score')]))).toEqual(
    expected.predictions.map(({ score }) => score),
  );
  expect(fields).toContain(`probability_${FORMULA}`);
  expect(rows[0][fields.indexOf('notice')]).toContain('not a medical device');

  await app.button('Choose other cases').click();
  await page.getByRole('radio', { name: 'A dataset' }).check();
  await page.getByRole('combobox', { name: 'Dataset' }).selectOption({ index: 1 });
  await app.button('Apply').click();
  await expect(page.getByText('this very table, so no figures are given')).toBeVisible();
});

test('a copy that agrees poorly is refused, and the exact model offered', async ({ app }) => {
  const page = await app.start();
  await app.importTable(writeCsv(app, 'training.csv', awkwardTable().slice(0, 200)));
  await saveModel(app, 'Spiky', { ...QUICK, features: 10, gamma: 30 });
  await app.button('Export model…').click();
  await expect(page.getByRole('alert')).toContainText('agrees too poorly', TRAINING);
  await expect(app.button('Export')).toBeDisabled();
  await app.checkScreen('model-export-refused');
  await page.getByRole('radio', { name: 'The exact model' }).check();
  await expect(app.button('Export')).toBeEnabled();
});

test('a model of images is validated on another folder, unless its extractor differs', async ({ app }) => {
  const [training, other] = [
    await writeLesionFolder(join(app.folder, 'a'), { count: 12 }),
    await writeLesionFolder(join(app.folder, 'b'), { count: 4, seed: 4 }),
  ];
  writeFileSync(join(other.folder, 'broken.jpg'), 'not a picture');
  const page = await app.start();
  const chosen = async (kind, path) => (
    await app.willOpen(path),
    (await app.call('files/choose', { kind })).token
  );
  const source = {
    folder: await chosen('folder', training.folder),
    labels: { file: await chosen('table', training.labels), options: {} },
  };
  await app.call('images/import', { ...source, name: 'Lesions', modality: 'dermoscopy', extraFeatures: [] });
  await saveModel(app, 'Lesion model');
  const file = JSON.parse(readFileSync(await exportModel(app), 'utf8'));

  await app.link('Apply to new cases').click();
  await choose(app, other.folder, 'Choose the folder…');
  await page.getByRole('radio', { name: 'A table Joined' }).check();
  await choose(app, other.labels, 'Choose the table…');
  await expect(page.getByRole('region', { name: 'What was found' })).toContainText('melanoma');
  await app.checkScreen('apply-images');
  await app.button('Apply').click();
  await expect(page.getByText('Files that could not be read: broken.jpg')).toBeVisible(TRAINING);
  await expect(page.getByRole('rowheader', { name: 'This model n = 4' })).toBeVisible();
  await page.getByRole('tab', { name: 'Predictions (4)' }).click();
  await expect(page.getByRole('article').locator('strong')).toHaveText(
    other.cases.map(({ looksLike }) => looksLike),
  );
  await app.checkScreen('apply-image-predictions');

  file.model.origin.extractor.version += 1;
  await importModel(app, withChecksum(file));
  await app.link('Apply to new cases').click();
  await choose(app, other.folder, 'Choose the folder…');
  await app.button('Apply').click();
  await expect(
    page.getByText('version 3 of the dermoscopy extractor, which this version of Consilium does not have'),
  ).toBeVisible();
});
