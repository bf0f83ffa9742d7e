import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { TUMOUR_LEFT, writeSlideStudy, writeStudySlide } from '../support/slide-study';
import { expect, test } from './support/app';
import { drop } from './support/drop';
import { caseName, lastChange, storedLabels } from './support/labelling';

test('a slide is zoomed, drawn on, found again and judged', async ({ app }) => {
  const folder = join(app.folder, 'slides');
  const request = await writeSlideStudy(folder, 6);
  const page = await app.start();
  await app.willOpen(folder);
  const { token } = await app.call('files/choose', { kind: 'folder' });
  await app.call('images/import', { ...request, folder: token });
  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  const labels = await storedLabels(app);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  renameSync(folder, `${folder}-moved`);
  await page.evaluate(() => (location.hash = '/label/1?row=6'));
  await app.willOpen(join(`${folder}-moved`, 'normal/Okafor-10.svs'));
  const piece = page.waitForResponse(/\/slides\/\d+\/0\//);
  await app.button('Find it…').click();
  await expect(page.getByText('Found 12 slides.')).toBeVisible();
  expect((await piece).status()).toBe(200);
  await expect(page.getByRole('img', { name: /Scale bar: \d+ µm/ })).toBeVisible();

  // With the keys alone, around the two tiles on the right. The digit is the region's, and not the slide's.
  const name = await caseName(app).textContent();
  const [right, up, down] = ['Right', 'Up', 'Down'].map((way) => `Shift+Arrow${way}`);
  await press(
    'r',
    right,
    up,
    up,
    ' ',
    right,
    right,
    ' ',
    down,
    down,
    down,
    down,
    ' ',
    'Shift+ArrowLeft',
    'Shift+ArrowLeft',
    ' ',
  );
  await app.checkScreen('slide-drawing');
  await press('1');
  const regions = page.getByRole('list', { name: 'Regions' });
  await expect(regions).toHaveText(/normal\s*2 measured tiles · Reader A/);
  await press('z');
  await expect(regions).toBeHidden();
  expect(await storedLabels(app)).toEqual(labels);
  await press('2');
  await expect(lastChange(app)).toHaveText(`Saved ${name}: tumour`);

  const settings = { learner: 'logistic', selector: 'none', folds: 3, repeats: 1 };
  const run = await app.call('experiments/start', { datasetId: 1, settings });
  await expect
    .poll(async () => (await app.call('experiments/get', run)).status, { timeout: 60_000 })
    .toBe('done');
  await app.call('models/save', { ...run, name: 'Model' });
  await page.evaluate(() => (location.hash = '/models/1'));
  await drop(page, await writeStudySlide(join(app.folder, 'new.svs'), 50, true));
  await expect(page.getByText('The model’s call:')).toContainText('tumour');
  await app.checkScreen('slide-verdict');
  await app.button('Most suspicious').click();
  await app.button('Next').click();
  await expect(page.getByText(/2 of 6: score/)).toBeVisible();
  const saved = await app.save('tiles.geojson', () => app.button('Export for QuPath…').click());
  expect(JSON.parse(readFileSync(saved, 'utf8')).features[0].geometry.coordinates[0][0][0]).toBe(TUMOUR_LEFT);
});
