// The map in the real window: npm run bench:window -- map.spec
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../e2e/support/app';
import { clusters } from '../support/clusters';

test.setTimeout(0);
const PATIENCE = { timeout: 600_000 };
const FRAMES = 200;

/** Seconds of processor time in all of the app's processes, which other programs do not lengthen. */
const spent = ({ electron }) =>
  electron.evaluate(({ app }) =>
    app.getAppMetrics().reduce((all, { cpu }) => all + cpu.cumulativeCPUUsage, 0),
  );

async function importCases(app, rows) {
  const { columns, labels } = clusters(rows, 30, 0);
  const line = (label, row) => [
    ...columns.map(({ values }) => values[row].toFixed(3)),
    row % 21 ? '' : `kind ${label}`,
  ];
  const path = join(app.folder, 'cases.csv');
  writeFileSync(
    path,
    [[...columns.map(({ name }) => name), 'class'], ...Array.from(labels, line)].join('\n'),
  );
  (await app.start()).setDefaultTimeout(PATIENCE.timeout);
  await app.willOpen(path);
  await app.clickMenu('import-table');
  await app.button('Import').click();
  await app.page.getByRole('tab', { name: 'Cases' }).waitFor();
  await app.call('datasets/check', { datasetId: 1 });
  await app.call('datasets/questions', { datasetId: 1 });
}

const openMap = ({ page }) => page.evaluate(() => (globalThis.location.hash = '/label/1?view=map'));
const picture = ({ page }) =>
  page
    .getByRole('application')
    .locator('canvas')
    .evaluate((one) => one.toDataURL(), null, PATIENCE);

test('5,000 cases can be cancelled, and are drawn alike after a restart', async ({ app }) => {
  await importCases(app, 5000);
  await openMap(app);
  await app.page.getByRole('main').getByRole('button', { name: 'Cancel: Drawing the map' }).click();
  await app.button('Draw the map').click();
  await app.page.getByRole('application').waitFor();
  await app.checkScreen('map-5000');
  const first = await picture(app);
  await app.restart();
  const [before, start] = [await spent(app), performance.now()];
  await openMap(app);
  await app.page.getByRole('application').waitFor(PATIENCE);
  const seconds = (await spent(app)) - before;
  console.log(JSON.stringify({ seconds, byTheClock: (performance.now() - start) / 1000 }));
  expect(seconds).toBeLessThan(15);
  await expect.poll(async () => (await picture(app)) === first).toBe(true);
});

test('50,000 cases pan smoothly', async ({ app }) => {
  await importCases(app, 50_000);
  await openMap(app);
  await app.page.getByRole('application').waitFor();
  await app.checkScreen('map-50000');
  const { x, y } = await app.page.getByRole('application').boundingBox();
  await app.button('Move').click();
  await app.page.mouse.move(x + 200, y + 200);
  await app.page.mouse.down();
  const [before, still] = [await spent(app), await picture(app)];
  await app.page.getByRole('application').evaluate(
    async (stage, [left, top, frames]) => {
      for (let frame = 0; frame < frames; frame++) {
        const at = { clientX: left + 200 + 60 * Math.sin(frame / 10), clientY: top + 200 };
        stage.dispatchEvent(new globalThis.PointerEvent('pointermove', at));
        await new Promise(globalThis.requestAnimationFrame);
      }
    },
    [x, y, FRAMES],
  );
  const milliseconds = (1000 * ((await spent(app)) - before)) / FRAMES;
  console.log(JSON.stringify({ millisecondsInAFrame: milliseconds }));
  expect((await picture(app)) === still).toBe(false);
  expect(milliseconds).toBeLessThan(33);
});
