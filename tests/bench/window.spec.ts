// How quickly the window starts, and how long it is ever kept waiting: npm run bench:window
// ENCRYPTED=1 measures an encrypted workspace, and TABLE=20000x100 a table of that size in place of the two largest.
// PROFILE=FOLDER saves profiles of the main process and the page for each action,
// and KEEP=FOLDER keeps the imported workspace for the next time.
import { copyFileSync, existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { NEXT_SLICE } from '@core/contract/bridge';
import { range } from '@core/numbers';
import { createRandom } from '@core/random';
import { expect, test } from '../e2e/support/app';
import { openTab } from '../e2e/support/experiments';
import { answer, caseName, lastChange, openLabelling } from '../e2e/support/labelling';
import { openRun, openScreen, QUICK } from '../e2e/support/runs';

test.setTimeout(0);
test.beforeEach(({ app }) => {
  if (process.env.ENCRYPTED) app.protection = 'encrypted';
});

const TABLES = (process.env.TABLE ?? '100000x200 500000x40')
  .split(' ')
  .map((size) => size.split('x').map(Number));
const LONGEST_WAIT = 200;

async function startProfiles({ page, electron }, title) {
  const ofPage = await page.context().newCDPSession(page);
  for (const step of ['enable', 'start']) await ofPage.send(`Profiler.${step}`);
  await electron.evaluate(async () => {
    globalThis.profiler = new (process.getBuiltinModule('node:inspector/promises').Session)();
    globalThis.profiler.connect();
    for (const step of ['enable', 'start']) await globalThis.profiler.post(`Profiler.${step}`);
  });
  const stop = async () => JSON.stringify((await globalThis.profiler.post('Profiler.stop')).profile);
  const save = (name, json) => writeFileSync(join(process.env.PROFILE, `${title}, ${name}.cpuprofile`), json);
  return async () => {
    save('main', await electron.evaluate(stop));
    save('page', JSON.stringify((await ofPage.send('Profiler.stop')).profile));
  };
}

/**
 * The longest wait for a frame and for an answer from the main process while `work` goes on. Other programs
 * lengthen those, so it also gives the most processor time that the main process spent without a break.
 */
async function whileWatching({ page, electron }, title, work) {
  const saveProfile = process.env.PROFILE && (await startProfiles({ page, electron }, title));
  await electron.evaluate(() => {
    const spent = () => (({ user, system }) => (user + system) / 1000)(process.threadCpuUsage());
    let last = spent();
    globalThis.longestBusy = 0;
    clearInterval(globalThis.busyTimer);
    globalThis.busyTimer = setInterval(() => {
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
    globalThis.watching = Promise.all([
      time(watch.frame, frame),
      time(watch.answer, () => Promise.all([globalThis.consilium.invoke('jobs/list'), frame()])),
    ]);
  });
  const start = performance.now();
  await work();
  const seconds = (performance.now() - start) / 1000;
  const { frame, answer } = await page.evaluate(async () => {
    globalThis.watch.on = false;
    // The last wait may be the longest.
    await globalThis.watching;
    return globalThis.watch;
  });
  const busy = Math.round(await electron.evaluate(() => globalThis.longestBusy));
  const at = (waits, share) =>
    Math.round(waits.toSorted((a, b) => a - b)[Math.floor(share * (waits.length - 1))]);
  console.log(
    `${title}: ${seconds.toFixed(1)} s; frames: median ${at(frame, 0.5)} ms, longest ${at(frame, 1)} ms; longest answer ${at(answer, 1)} ms; longest busy ${busy} ms`,
  );
  if (saveProfile) await saveProfile();
  if (test.info().title.startsWith('500000 × 40'))
    expect.soft(at(answer, 1), `${title}: the longest answer`).toBeLessThanOrEqual(LONGEST_WAIT);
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

/** To wait for. An `expect` that is not met yet describes the whole page each time, which holds the page up. */
const firstCell = ({ page }) => page.locator('[aria-label="Cases"] [role="cell"]', { hasText: /\d/ }).first();

/** No two cases are alike, and the first columns tell the classes apart. With IDS=1, each case has a text for its id. */
function largeTable(app, rows, columns, labelled = rows) {
  const [path, random] = [join(app.folder, 'large.csv'), createRandom(1, 'large table')];
  const named = (id, cells) => (process.env.IDS ? [id, ...cells] : cells).join();
  const lines = range(rows).map((row) => {
    const shift = row % 3 === 0 ? 500 : 0;
    const values = range(columns).map(
      (column) => (Math.floor(1000 * random()) + (column < 4 ? shift : 0)) / 10,
    );
    return named(`case-${row}`, [...values, row < labelled ? 'baa'[row % 3] : '']);
  });
  const header = named('id', [...range(columns).map((column) => `x${column}`), 'class']);
  writeFileSync(path, [header, ...lines].join('\n'));
  return path;
}

async function importWatched(app, path) {
  const grid = app.page.getByRole('table', { name: 'Cases' });
  app.page.setDefaultTimeout(PATIENT.timeout);
  await whileWatching(app, 'Preview and import', async () => {
    await app.previewTable(path);
    await app.button('Import').click();
    await firstCell(app).waitFor();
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

/** A request about the dataset. Its reply stays in the page, as handing that to the test would hold the page up. */
async function ask({ page }, channel, input = {}) {
  const failure = await page.evaluate(
    async ([nextSlice, name, value]) => {
      const { message, sliced } = await globalThis.consilium.invoke(name, value);
      while (sliced && (await globalThis.consilium.invoke(nextSlice, sliced)).value);
      return message;
    },
    [NEXT_SLICE, channel, { ...(!('experimentId' in input) && { datasetId: 1 }), ...input }],
  );
  expect(failure).toBeUndefined();
}

const watchRequest = (app, title, channel, input?) =>
  whileWatching(app, title, () => ask(app, channel, input));

async function watchExport(app, title, channel, input) {
  await app.willSave(`${title}.${input.format}`);
  await watchRequest(app, title, channel, input);
}

/** Gives the screens the time to fetch what has changed. */
const settle = ({ page }) => page.waitForTimeout(1500);

async function openDataset(app) {
  await openScreen(app, 'Datasets');
  await app.page.getByRole('link', { name: /large/ }).first().click();
  await firstCell(app).waitFor();
  await settle(app);
}

const READER = { name: 'Reader A', basis: 'clinical' };
const RUN = { experimentId: 1 };

/** Starts the app on a table with 2,000 labels and a finished run. The first test to ask makes that workspace. */
async function startStudied(app, rows, columns) {
  const kept = join(
    process.env.KEEP ?? test.info().project.outputDir,
    `${rows}x${columns}${process.env.IDS ? ' with ids' : ''}.consilium`,
  );
  if (existsSync(kept)) {
    mkdirSync(app.home);
    copyFileSync(kept, app.workspacePath);
  } else {
    await app.start();
    await importWatched(app, largeTable(app, rows, columns, 2000));
    await app.call('labels/setReader', READER);
    await whileWatching(app, 'Change a role, then run', async () => {
      await ask(app, 'datasets/correct', {
        correction: { kind: 'role', columns: ['x13'], role: 'metadata' },
      });
      await ask(app, 'experiments/start', { settings: QUICK });
      await expect.poll(async () => (await app.call('experiments/get', RUN)).status, PATIENT).toBe('done');
    });
    await app.quit();
    copyFileSync(app.workspacePath, kept);
  }
  (await app.start()).setDefaultTimeout(PATIENT.timeout);
}

async function watchQueues(app, queues) {
  for (const queue of queues) await watchRequest(app, `The ${queue} queue`, 'labels/queue', { queue });
}

async function watchEdits(app) {
  const correct = (correction) => ask(app, 'datasets/correct', { correction });
  const megabytes = () => statSync(app.workspacePath).size / 1e6;
  const before = megabytes();
  const times = [];
  await whileWatching(app, 'Edit 10 cells', async () => {
    for (let edit = 1; edit <= 10; edit++) {
      const start = performance.now();
      await correct({ kind: 'cell', row: 997 * edit, column: `x${edit}`, text: '12.5' });
      times.push(Math.round(performance.now() - start));
    }
  });
  times.sort((a, b) => a - b);
  const each = ((megabytes() - before) / times.length).toFixed(2);
  console.log(
    `Edit a cell: median ${times[5]} ms, longest ${times[9]} ms; ${each} MB more, of ${before.toFixed(0)} MB`,
  );
}

async function watchSheets(app) {
  for (const sheet of ['labels', 'audit trail'])
    await watchExport(app, `Export the ${sheet}`, 'review/export', { sheet, format: 'csv' });
}

for (const [rows, columns] of TABLES) {
  test(`${rows} × ${columns}, all labelled`, async ({ app }) => {
    const page = await app.start();
    await importWatched(app, largeTable(app, rows, columns));
    await watchEdits(app);
    await app.call('labels/setReader', READER);
    await whileWatching(app, 'Open the grid of labels', async () => {
      await openScreen(app, 'Label');
      await page.getByRole('tab', { name: 'Grid' }).click();
      await page.getByText(`0 of ${rows.toLocaleString('en')} selected`).waitFor();
    });
    await whileWatching(app, 'Label every case', async () => {
      await app.button('Select all').click();
      await page.keyboard.press('1');
      await lastChange(app).filter({ hasText: 'Saved' }).waitFor();
      await settle(app);
    });
    await whileWatching(app, 'Undo that', async () => {
      await page.keyboard.press('z');
      await lastChange(app).filter({ hasNotText: 'Saved' }).waitFor();
      await settle(app);
    });
    await watchRequest(app, 'Count the readers', 'review/summary');
    await whileWatching(app, 'Open the form of a run', async () => {
      await app.link('New experiment').click();
      await ask(app, 'experiments/check', { settings: QUICK });
    });
    await watchSheets(app);
  });

  test(`${rows} × ${columns}, read`, async ({ app }) => {
    await startStudied(app, rows, columns);
    await whileWatching(app, 'Open the result after a restart', async () => {
      await openRun(app, RUN);
      await openTab(app, 'Suggestions');
      await settle(app);
    });
    await watchRequest(app, 'Open a case of the result', 'cases/ofRun', { ...RUN, row: 5000 });
    await watchExport(app, 'Write the report', 'reports/save', { ...RUN, format: 'html' });
    const predictions = { ...RUN, sheet: 'predictions', format: 'csv' };
    await watchExport(app, 'Export the predictions', 'reports/saveSheet', predictions);
    await watchExport(app, 'Export the dataset', 'datasets/export', { format: 'csv' });
    await app.willSave('backup.consilium');
    await whileWatching(app, 'Back up', () => app.call('workspace/act', { action: 'backUp' }));
  });

  test(`${rows} × ${columns}, in queues`, async ({ app }) => {
    await startStudied(app, rows, columns);
    await whileWatching(app, 'Open the informative queue', () => openLabelling(app, 'informative'));
    await whileWatching(app, 'Label 30 cases', () => timeNextCases(app, 30));
    await watchRequest(app, 'Draw the map', 'map/layout');
    await watchRequest(app, 'Colour the map', 'map/colours', { by: 'label' });
    await watchQueues(app, ['overruled', 'random', 'typical', 'unsure', 'suspect']);
    await whileWatching(app, 'Lock a test set', async () => {
      await ask(app, 'testSets/lock', { testWhere: null, testShare: 0.2 });
      await ask(app, 'labels/queue', { queue: 'test' });
      await settle(app);
    });
    (await app.restart()).setDefaultTimeout(PATIENT.timeout);
    await whileWatching(app, 'Label beside a test set, after a restart', async () => {
      await openLabelling(app, 'random');
      await timeNextCases(app, 5);
    });
  });

  test(`${rows} × ${columns}, browsed and deleted`, async ({ app }) => {
    await startStudied(app, rows, columns);
    await whileWatching(app, 'Open the dataset', () => openDataset(app));
    await watchRequest(app, 'Check the data', 'datasets/check');
    await watchRequest(app, 'Summarise the columns', 'datasets/summaries', {
      columns: range(20).map((column) => `x${column}`),
    });
    await whileWatching(app, 'Search and sort', async () => {
      const sort = { column: 'x2', descending: true };
      for (const view of [{ text: '12.5', sort }, { sort }, { sort: { ...sort, column: null } }])
        await ask(app, 'datasets/rowsInView', { view });
    });
    await whileWatching(app, 'Delete the dataset', async () => {
      await ask(app, 'datasets/delete');
      await settle(app);
    });
  });

  test(`${rows} × ${columns}, updated and erased`, async ({ app }) => {
    await startStudied(app, rows, columns);
    await app.willOpen(largeTable(app, rows, columns, 4000));
    const { token } = await app.call('files/choose', { kind: 'table' });
    await whileWatching(app, 'Update from a file', async () => {
      const table = { file: token, options: {} };
      const { plan } = await app.call('updates/preview', { datasetId: 1, table, choices: {} });
      console.log((await app.call('updates/apply', { planId: plan.planId })).summary);
      await settle(app);
    });
    await watchRequest(app, 'Undo the update', 'datasets/undo', { changeId: 2 });
    await watchRequest(app, 'Erase a patient', 'datasets/erase', { rows: [5000], deleteModels: true });
  });

  test(`${rows} × ${columns}, reviewed`, async ({ app }) => {
    await startStudied(app, rows, columns);
    await openDataset(app);
    for (const channel of [
      'datasets/questions',
      'experiments/dividingColumns',
      'experiments/followUp',
      'labels/curve',
      'labels/profiles',
      'packs/columns',
    ])
      await watchRequest(app, channel.replace('/', ' '), channel);
    for (const channel of ['experiments/subgroupColumns', 'history/reproducibility', 'review/runReaders'])
      await watchRequest(app, channel.replace('/', ' '), channel, RUN);
    await watchRequest(app, 'Suggest a class', 'labels/suggest', { row: 5000 });
    await watchRequest(app, 'Save the model', 'models/save', { ...RUN, name: 'Model' });
    await whileWatching(app, 'Apply it to the dataset', () =>
      app.call('models/apply', { modelId: 1, source: { datasetId: 1 } }),
    );
    await app.willSave('data.csv');
    await watchRequest(app, 'Export the run’s data', 'history/exportData', RUN);
    await watchRequest(app, 'Preview an erasure', 'datasets/erasure', { rows: [5000] });
    await app.willOpen(largeTable(app, rows, columns));
    const { token } = await app.call('files/choose', { kind: 'table' });
    await watchRequest(app, 'Import a label for every case', 'review/import', {
      file: token,
      choices: { byRowOrder: true, labelColumn: 'class' },
      colleague: 'Reader B',
    });
    await watchRequest(app, 'Say what they rest on', 'review/stateBasis', { basis: 'histopathology' });
    await watchRequest(app, 'Merge two classes', 'classes/merge', { classId: 2, intoId: 1 });
    await watchRequest(app, 'Part them again', 'classes/separate', { classId: 2 });
    await watchRequest(app, 'Start a blind read', 'review/startBlind', { reader: 'Reader C', cases: 50 });
  });
}
