import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { extractText } from 'unpdf';
import { expect, test } from './support/app';
import { openTab, resultOf, runToResult, setAdvanced } from './support/experiments';
import {
  awkwardTable,
  finishedRun,
  FORMULA,
  MARKUP,
  nameAndNote,
  openRun,
  openScreen,
  pick,
  QUICK,
  saveSheets,
  writeCsv,
} from './support/runs';

const NOTICE = 'not a medical device';

test('a run becomes a report and spreadsheets, in which names and notes stay text', async ({ app }) => {
  const table = awkwardTable().map((cells, row) => (row > 300 ? cells.with(-1, '') : cells));
  const page = await app.start();
  await app.importTable(writeCsv(app, 'cases.csv', table));
  await app.link('New experiment').click();
  await setAdvanced(app, { 'Feature selection': { value: 'pearson' }, Folds: 3, 'Features to keep': 4 });
  const result = await runToResult(app);

  const [name, note] = [`Pilot ${MARKUP}`, `${FORMULA} <script>alert(2)</script> checked by hand`];
  await pick(app, 'More', 'Name and note…');
  await nameAndNote(app, name, note);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(name);
  await expect(page.getByText(note)).toBeVisible();
  await expect(page.locator('main img, main script')).toHaveCount(0);
  await page.setViewportSize({ width: 1100, height: 700 });
  await app.button('Export').click();
  await app.checkScreen('result-export');
  await page.keyboard.press('Escape');

  const ethics = `Approved by ${MARKUP}`;
  await pick(app, 'Export', 'Study details…');
  await page.getByRole('textbox', { name: /^Ethics/ }).fill(ethics);
  await app.checkScreen('study-details');
  await page.keyboard.press('Escape');

  const html = readFileSync(
    await app.save('report.html', () => pick(app, 'Export', 'Report as HTML…')),
    'utf8',
  );
  const report = await page.evaluate((source) => {
    // Styles are taken out, as the app's own policy would report them.
    const parsed = new globalThis.DOMParser().parseFromString(
      source.replace(/<style>[^]*?<\/style>| style="[^"]*"/g, ''),
      'text/html',
    );
    return {
      title: parsed.title,
      text: parsed.body.textContent,
      active: parsed.querySelectorAll('img, script, link, [src], [onerror]').length,
      charts: parsed.querySelectorAll('figure > svg').length,
    };
  }, html);
  expect(report).toMatchObject({ title: name, active: 0 });
  expect(report.charts).toBeGreaterThan(3);
  for (const words of [
    note,
    `${MARKUP} size`,
    NOTICE,
    result.dataHash,
    result.metrics.auc.value.toFixed(3),
    'None (imported)',
  ]) {
    expect(report.text).toContain(words);
  }

  const pdfPath = await app.save('report.pdf', () => pick(app, 'Export', 'Report as PDF…'));
  const pdf = readFileSync(pdfPath, 'latin1');
  expect(pdf).toMatch(/^%PDF-[^]*%%EOF\s*$/);
  expect(pdf.match(/\/Type \/Page\b/g).length).toBeGreaterThan(3);
  expect(pdf).toMatch(/\/MediaBox \[0 0 59[45][.\d]* 84[12]/);
  expect(pdf).toContain('/Title (Pilot <img src=x onerror=alert\\(1\\)>)');
  expect(pdf).toContain('/Title (Limitations)');
  const word = unzipSync(
    readFileSync(await app.save('report.docx', () => pick(app, 'Export', 'Report as Word…'))),
  );
  const texts = [
    report.text,
    (await extractText(new Uint8Array(readFileSync(pdfPath)), { mergePages: true })).text,
    await page.evaluate(
      (xml) => new globalThis.DOMParser().parseFromString(xml, 'text/xml').documentElement.textContent,
      strFromU8(word['word/document.xml']),
    ),
  ];
  const figures = [result, result.logistic].flatMap(({ metrics }) =>
    Object.entries(metrics).map(([metric, { value, low, high }]) =>
      metric === 'auc'
        ? `${value.toFixed(3)} (${low.toFixed(3)} to ${high.toFixed(3)})`
        : `${(100 * value).toFixed(1)}% (${(100 * low).toFixed(1)} to ${(100 * high).toFixed(1)})`,
    ),
  );
  const unspaced = (text) => text.normalize('NFKC').replace(/\s/g, '');
  for (const text of texts)
    for (const words of [...figures, note, ethics]) expect(unspaced(text)).toContain(unspaced(words));
  await expect
    .poll(() => app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length))
    .toBe(1);
  const copies = readdirSync(app.home, { recursive: true, withFileTypes: true }).filter(
    (entry) =>
      entry.isFile() &&
      !/\.consilium|^lock/i.test(entry.name) &&
      readFileSync(join(entry.parentPath, entry.name)).includes('checked by hand'),
  );
  expect(copies).toEqual([]);

  const ranking = await saveSheets(app, 'Ranking');
  expect(ranking.slice(1).map(([, feature]) => feature.replace(/^'/, ''))).toEqual(
    result.ranking.map(({ feature }) => feature),
  );
  const [header, ...predictions] = await saveSheets(app, 'Predictions');
  expect(predictions.map((cells) => cells[header.indexOf('id')])).toEqual(table.slice(1).map(([id]) => id));
  expect(predictions[0][header.indexOf('notice')]).toContain(NOTICE);
});

test('charts and tables leave the app fit to print, and the history, form and manual keep their word', async ({
  app,
}) => {
  const page = await app.start();
  await app.addSample('Wisconsin 683');
  await app.link('New experiment').click();
  await setAdvanced(app, { Folds: 3, Seed: 7 });
  await page.getByRole('radio').last().check();
  for (const tab of ['A study', 'One model']) {
    await page.getByRole('tab', { name: tab }).click();
    await expect(page.getByLabel('Folds', { exact: true })).toHaveValue('3');
    await expect(page.getByLabel('Seed', { exact: true })).toHaveValue('7');
  }
  await expect(page.getByRole('radio').last()).toBeChecked();

  const runs = [];
  for (const seed of [1, 2]) runs.push(await finishedRun(app, { ...QUICK, repeats: 1, seed }));
  await openRun(app, runs[0]);
  const { auc } = (await resultOf(app, runs[0])).metrics;
  await openTab(app, 'Curves');
  await app.checkScreen('result-curves');
  const svg = await app.save('roc.svg', () => app.button('Save as SVG: ROC curve').click());
  expect(readFileSync(svg, 'utf8')).toContain(`>This model: AUC ${auc.value.toFixed(3)}<`);
  const png = readFileSync(await app.save('roc.png', () => app.button('Save as PNG: ROC curve').click()));
  expect(Math.round(png.readUInt32BE(png.indexOf('pHYs') + 4) * 0.0254)).toBe(300);
  await openTab(app, 'Cross-validation');
  await app.button('Copy for Word: Performance').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toContain(`n = 683\t${auc.value.toFixed(3)} (${auc.low.toFixed(3)} to ${auc.high.toFixed(3)})`);

  await openScreen(app, 'Experiments');
  await page.getByRole('article', { name: 'No. 1', exact: true }).getByRole('checkbox').check();
  await app.call('history/edit', { ...runs[1], name: 'Mistake' });
  await page.getByRole('searchbox').fill('Mistake');
  await page.getByRole('article', { name: 'No. 2', exact: true }).getByRole('checkbox').check();
  await expect(page.getByText('1 ticked experiment is not listed')).toBeVisible();
  await app.button('Delete').click();
  await expect.poll(async () => (await app.call('history/list')).map(({ id }) => id)).toEqual([1]);

  await app.clickMenu('manual');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('A walk-through');
  await app.checkScreen('manual');
  await page.getByRole('article').getByRole('link', { name: 'Identifiers' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('Privacy');
});
