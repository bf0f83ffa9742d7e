// How soon a large slide is on the screen, and how soon its own pixels are: npm run bench:window -- slides-viewer
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { range } from '@core/numbers';
import { expect, test } from '../e2e/support/app';
import { tissueTile, writeSlide } from '../support/slides';

test.setTimeout(600_000);

test('the viewer opens a pyramid of 60,000 × 40,000 pixels', async ({ app }) => {
  const tiles = range(7).map((seed) => tissueTile(seed, 20 + 10 * seed, 256));
  const path = await writeSlide(join(app.folder, 'large.svs'), {
    ...{ width: 60_000, height: 40_000, side: 256, micronsPerPixel: 0.25 },
    tileAt: (x, y) => (Math.hypot((x - 117) / 100, (y - 78) / 65) < 1 ? tiles[(x + 3 * y) % 7] : null),
  });
  await app.start();
  await app.willOpen(path);
  const { token: folder } = await app.call('files/choose', { kind: 'picture' });
  await app.call('images/import', {
    folder,
    name: 'Large',
    labels: 'none',
    modality: 'slide',
    extraFeatures: [],
    tiling: { size: 224, most: 8 },
  });
  for (const name of ['normal', 'tumour']) await app.call('classes/add', { datasetId: 1, name });

  // No worker is running after a restart.
  const page = await app.restart();
  const overview = await page.evaluate(async () => {
    const start = performance.now();
    location.hash = '/label/1?row=0';
    const frame = () => new Promise(requestAnimationFrame);
    const isShown = () =>
      document.querySelector('svg.layer') && document.querySelector('.stage img').naturalWidth;
    while (!isShown()) await frame();
    await frame();
    return performance.now() - start;
  });
  const start = performance.now();
  const finest = page.waitForResponse(/\/slides\/1\/0\//);
  for (let step = 0; step < 6; step++) await page.keyboard.press('+');
  expect((await finest).status()).toBe(200);
  await page.getByText('Sharpening…').waitFor({ state: 'hidden' });
  const sharp = performance.now() - start;
  console.info({ overview, sharp, load: loadavg()[0] });
  if (process.env.SCREENSHOTS) await app.checkScreen('slide-large');
  expect(overview).toBeLessThan(1000);
});
