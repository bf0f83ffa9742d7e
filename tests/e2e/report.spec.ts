import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/app';
import { runToResult, setAdvanced } from './support/experiments';
import { awkwardTable, FORMULA, MARKUP, nameAndNote, pick, saveSheets, writeCsv } from './support/runs';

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
  copyFileSync(pdfPath, 'screenshots/report.pdf');
  const pdf = readFileSync(pdfPath, 'latin1');
  expect(pdf).toMatch(/^%PDF-[^]*%%EOF\s*$/);
  expect(pdf.match(/\/Type \/Page\b/g).length).toBeGreaterThan(3);
  expect(pdf).toMatch(/\/MediaBox \[0 0 59[45][.\d]* 84[12]/);
  expect(pdf).toContain('/Title (Pilot <img src=x onerror=alert\\(1\\)>)');
  expect(pdf).toContain('/Title (Limitations)');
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
  expect(predictions[0].at(-1)).toContain(NOTICE);
});
