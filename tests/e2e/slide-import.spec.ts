import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { smallSlide } from '../support/cohort';
import { expect, test } from './support/app';
import { drop } from './support/drop';

test('a dropped folder of slides becomes a dataset, which a restart keeps', async ({ app }) => {
  const folder = join(app.folder, 'scans');
  for (const [seed, path] of ['benign/a.svs', 'malignant/b.svs'].entries())
    await smallSlide(folder, path, seed);
  writeFileSync(join(folder, 'benign/empty.svs'), '');
  let page = await app.start();
  await drop(page, folder);
  await expect(page.getByRole('radio', { name: /^Slides/ })).toBeChecked();
  await page.getByText('Named measures', { exact: true }).click();
  await page.getByText('Tiles and regions').click();
  await page.getByLabel('Most tiles').fill('2');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('region', { name: 'How slides are cut' })).toContainText(
    /Up to 2 tiles.*0\.5 µm/,
  );
  await app.checkScreen('slides-import');
  await app.button('Import').click();
  await expect(page.getByRole('button', { name: /b\.svs/ })).toBeVisible({ timeout: 60_000 });
  page = await app.restart();
  await expect(page.getByRole('link', { name: /scans\s*2 slides/ })).toBeVisible();
});
