// How quickly the window starts, and how long it is ever kept waiting: npm run bench:window
// ENCRYPTED=1 measures an encrypted workspace, and TABLE=20000x100 a table of that size in place of the two largest.
import { statSync } from 'node:fs';
import { expect, test } from '../e2e/support/app';
import { openTab } from '../e2e/support/experiments';
import { answer, caseName, lastChange, openLabelling } from '../e2e/support/labelling';
import { finishedRun, openRun, QUICK } from '../e2e/support/runs';
import { largeTable } from '../e2e/support/survival';

test.setTimeout(0);
test.beforeEach(({ app }) => {
  if (process.env.ENCRYPTED) app.protection = 'encrypted';
});

const TABLES = (process.env.TABLE ?? '100000x200 500000x40')
  .split(' ')
  .map((size) => size.split('x').map(Number));

/**
 * The longest wait for a frame and for an answer from the main process while `work` goes on. Other programs
 * lengthen those, so it also gives the most processor time that the main process spent without a break.
 */
async function whileWatching({ page, electron }, title, work) {
  await electron.evaluate(() => {
    const spent = () => (({ user, system }) => (user + system) / 1000)(process.threadCpuUsage());
    let last = spent();
    globalThis.longestBusy = 0;
    globalThis.busyTimer ??= setInterval(() => {
      globalThis.longestBusy = Math.max(globalThis.longestBusy, spent() - last);
      last = spent();
    }, 2);
  });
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
  const busy = Math.round(await electron.evaluate(() => globalThis.longestBusy));
  const at = (waits, share) =>
    Math.round(waits.toSorted((a, b) => a - b)[Math.floor(share * (waits.length - 1))]);
  console.log(
    `${title}: ${seconds.toFixed(1)} s; frames: median ${at(frame, 0.5)} ms, longest ${at(frame, 1)} ms; longest answer ${at(answer, 1)} ms; longest busy ${busy} ms`,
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
  await whileWatching(app, 'WDBC with the default preset', async () => {
    await app.button('Run').click();
    await expect(page.getByRole('tab', { name: 'Summary' })).toBeVisible({ timeout: 600_000 });
  });
});

const PATIENT = { timeout: 900_000 };

async function importWatched(app, path) {
  const grid = app.page.getByRole('table', { name: 'Cases' });
  app.page.setDefaultTimeout(PATIENT.timeout);
  await whileWatching(app, 'Preview and import', async () => {
    await app.previewTable(path);
    await app.button('Import').click();
    await expect(grid.getByRole('cell').first()).toHaveText('0', PATIENT);
  });
  return grid;
}

test('a wide table', async ({ app }) => {
  await app.start();
  const grid = await importWatched(app, largeTable(app, 200, 20_000));
  await whileWatching(app, 'Scroll', () =>
    grid.evaluate(async (scroller) => {
      for (let frame = 0; frame < 300; frame++) {
        scroller.scrollBy(40, 40);
        await new Promise(globalThis.requestAnimationFrame);
      }
    }),
  );
});

/** From each key to the frame that shows the next case. */
async function timeNextCases(app, cases) {
  await caseName(app).evaluate((heading) => {
    const waits = (globalThis.nextCase = []);
    let pressed = 0;
    let shown = heading.textContent;
    globalThis.addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), true);
    const watch = () => {
      const name = globalThis.document.querySelector('[aria-label="Case"] h2')?.textContent;
      if (name && name !== shown) waits.push(performance.now() - pressed);
      shown = name ?? shown;
      globalThis.requestAnimationFrame(watch);
    };
    watch();
  });
  for (let count = 0; count < cases; count++) await answer(app, String(1 + (count % 2)));
  const waits = await app.page.evaluate(() => globalThis.nextCase);
  console.log(`The next case: longest of ${waits.length} was ${Math.round(Math.max(...waits))} ms`);
}

for (const [rows, columns] of TABLES) {
  test(`${rows} × ${columns}, all labelled`, async ({ app }) => {
    const page = await app.start();
    await importWatched(app, largeTable(app, rows, columns));
    await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
    await page.getByRole('navigation').getByRole('link', { name: 'Label' }).click();
    await page.getByRole('tab', { name: 'Grid' }).click();
    await expect(page.getByText(`0 of ${rows.toLocaleString('en')} selected`)).toBeVisible(PATIENT);
    await whileWatching(app, 'Label every case', async () => {
      await app.button('Select all').click();
      await page.keyboard.press('1');
      await expect(lastChange(app)).toContainText('Saved', PATIENT);
      await page.waitForTimeout(2000);
    });
    await whileWatching(app, 'Undo that', async () => {
      await page.keyboard.press('z');
      await expect(lastChange(app)).not.toContainText('Saved', PATIENT);
      await page.waitForTimeout(2000);
    });
  });

  test(`${rows} × ${columns}, corrected`, async ({ app }) => {
    await app.start();
    await importWatched(app, largeTable(app, rows, columns, 2000));
    const page = await app.restart();
    const request = { datasetId: 1 };
    const names = (await app.call('datasets/columns', request)).map(({ name }) => name);
    const correct = (correction) => app.call('datasets/correct', { ...request, correction });
    const megabytes = () => statSync(app.workspacePath).size / 1e6;
    const before = megabytes();
    const times = [];
    for (let edit = 1; edit <= 20; edit++) {
      const start = performance.now();
      await correct({ kind: 'cell', row: 997 * edit, column: names[edit], text: '12.5' });
      times.push(Math.round(performance.now() - start));
    }
    times.sort((a, b) => a - b);
    const each = ((megabytes() - before) / times.length).toFixed(2);
    console.log(
      `Edit a cell: median ${times[10]} ms, longest ${times[19]} ms; ${each} MB more, of ${before.toFixed(0)} MB`,
    );
    await page.getByRole('link', { name: /large/ }).first().click();
    await whileWatching(app, 'Change a role, then run', async () => {
      const size = megabytes();
      await correct({ kind: 'role', columns: [names[3]], role: 'metadata' });
      await finishedRun(app, QUICK);
      console.log(`With the run's result, ${(megabytes() - size).toFixed(1)} MB more`);
    });
    await whileWatching(app, 'Search and sort', async () => {
      const view = { text: '12.5', sort: { column: names[2], descending: true } };
      await app.call('datasets/rowsInView', { ...request, view });
      await app.call('datasets/rowsInView', { ...request, view: { sort: view.sort } });
    });
    await app.willSave('backup.consilium');
    await whileWatching(app, 'Back up', () => app.call('workspace/act', { action: 'backUp' }));
  });

  test(`${rows} × ${columns}, 2,000 labelled`, async ({ app }) => {
    await app.start();
    await importWatched(app, largeTable(app, rows, columns, 2000));
    await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
    const run = await finishedRun(app, QUICK);
    const page = await app.restart();
    page.setDefaultTimeout(PATIENT.timeout);
    await whileWatching(app, 'Open the result after a restart', async () => {
      await openRun(app, run);
      await openTab(app, 'Suggestions');
      await page.waitForTimeout(2000);
    });
    await whileWatching(app, 'Open the informative queue', () => openLabelling(app, 'informative'));
    await whileWatching(app, 'Label 30 cases', () => timeNextCases(app, 30));
  });
}
