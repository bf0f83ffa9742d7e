// How quickly the window starts, and how long it is ever kept waiting: npm run bench:window
import { expect, test } from '../e2e/support/app';
import { largeTable } from '../e2e/support/survival';

test.setTimeout(0);

/** The longest wait for a frame and for an answer from the main process while `work` goes on. */
async function whileWatching(page, title, work) {
  await page.evaluate(() => {
    const watch = (globalThis.watch = { frame: [], answer: [], on: true });
    const time = async (waits, next) => {
      while (watch.on) {
        const start = performance.now();
        await next();
        waits.push(performance.now() - start);
      }
    };
    const frame = () => new Promise(globalThis.requestAnimationFrame);
    void time(watch.frame, frame);
    void time(watch.answer, () => Promise.all([globalThis.consilium.invoke('jobs/list'), frame()]));
  });
  const start = performance.now();
  await work();
  const seconds = (performance.now() - start) / 1000;
  const { frame, answer } = await page.evaluate(() => Object.assign(globalThis.watch, { on: false }));
  const at = (waits, share) =>
    Math.round(waits.toSorted((a, b) => a - b)[Math.floor(share * (waits.length - 1))]);
  console.log(
    `${title}: ${seconds.toFixed(1)} s; frames: median ${at(frame, 0.5)} ms, longest ${at(frame, 1)} ms; longest answer ${at(answer, 1)} ms`,
  );
}

test('launch', async ({ app }) => {
  for (let launch = 0; launch < 5; launch++) {
    const start = performance.now();
    await app.start();
    await app.button('Add WDBC').click({ trial: true });
    console.log(`Usable after ${Math.round(performance.now() - start)} ms`);
    await app.quit();
  }
});

test('a run', async ({ app }) => {
  const page = await app.start();
  await app.addSample('WDBC');
  await app.link('New experiment').click();
  await whileWatching(page, 'WDBC with the default preset', async () => {
    await app.button('Run').click();
    await expect(page.getByRole('tab', { name: 'Summary' })).toBeVisible({ timeout: 600_000 });
  });
});

test('a run with 100,000 unlabelled cases', async ({ app }) => {
  const page = await app.start();
  page.setDefaultTimeout(600_000);
  await app.previewTable(largeTable(app, 102_000, 150, 2000));
  await app.button('Import').click();
  await app.link('New experiment').click();
  await whileWatching(page, '2,000 + 100,000 × 150', async () => {
    await app.button('Run').click();
    await page.getByRole('tab', { name: 'Suggestions' }).click();
  });
});

for (const [rows, columns] of [
  [100_000, 200],
  [200, 20_000],
]) {
  test(`${rows} × ${columns}`, async ({ app }) => {
    const path = largeTable(app, rows, columns);
    const page = await app.start();
    const grid = page.getByRole('table', { name: 'Cases' });
    await whileWatching(page, 'Preview and import', async () => {
      await app.previewTable(path);
      await app.button('Import').click({ timeout: 600_000 });
      await expect(grid.getByRole('cell').first()).toHaveText('0', { timeout: 600_000 });
    });
    await whileWatching(page, 'Scroll', () =>
      grid.evaluate(async (scroller) => {
        for (let frame = 0; frame < 300; frame++) {
          scroller.scrollBy(40, 40);
          await new Promise(globalThis.requestAnimationFrame);
        }
      }),
    );
  });
}
