import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, strFromU8 } from 'fflate';
import Papa from 'papaparse';
import { samplePath } from '../../support/data';
import { expect } from './app';
import { TRAINING } from './experiments';

export const MARKUP = '<img src=x onerror=alert(1)>';
export const FORMULA = '=1+1';
export const QUICK = { selector: 'pearson', learner: 'svm', features: 4, folds: 3, repeats: 1 };

export const readCsv = (path) => Papa.parse(readFileSync(path, 'utf8'), { skipEmptyLines: true }).data;

export function writeCsv(app, name, rows) {
  writeFileSync(join(app.folder, name), Papa.unparse(rows));
  return join(app.folder, name);
}

/** WDBC's first ten measurements, with two classes and two columns named as no one should. */
export function awkwardTable() {
  const [header, ...cases] = readCsv(samplePath('wdbc'));
  const first = header.findIndex((name) => /radius/.test(name));
  const names = header
    .slice(first, first + 10)
    .with(2, `${MARKUP} size`)
    .with(7, `${FORMULA} points`);
  return [
    ['id', ...names, 'class'],
    ...cases.map((cells, row) => [
      `case-${row + 1}`,
      ...cells.slice(first, first + 10),
      cells.at(-1) === 'benign' ? FORMULA : MARKUP,
    ]),
  ];
}

export async function finishedRun(app, settings, datasetId = 1) {
  const run = await app.call('experiments/start', { datasetId, settings });
  await expect
    .poll(async () => (await app.call('experiments/get', run)).status, TRAINING)
    .not.toBe('running');
  return run;
}

export const openScreen = (app, name) => app.page.getByRole('navigation').getByRole('link', { name }).click();

export async function openRun(app, { experimentId }) {
  await openScreen(app, 'Experiments');
  await app.page
    .getByRole('article', { name: `No. ${experimentId}`, exact: true })
    .getByRole('link')
    .click();
}

export async function pick(app, menu, item) {
  await app.button(menu).click();
  await app.button(item).click();
}

export async function nameAndNote(app, name, note) {
  const dialog = app.page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'Name' }).fill(name);
  await dialog.getByRole('textbox', { name: 'Note' }).fill(note);
  await app.button('Save').click();
  await expect(dialog).toBeHidden();
}

/** Saves a sheet in both formats, checks that neither holds a formula, and returns the CSV's rows. */
export async function saveSheets(app, title) {
  const save =
    title === 'Predictions'
      ? (name, click) => saveCases(app, name, click)
      : (name, click) => app.save(name, click);
  const rows = readCsv(await save(`${title}.csv`, () => pick(app, 'Export', `${title} as CSV…`)));
  expect(rows.flat().filter((cell) => cell.startsWith('='))).toEqual([]);
  expect(rows.flat().some((cell) => cell.startsWith(`'${FORMULA}`))).toBe(true);

  const workbook = await save(`${title}.xlsx`, () => pick(app, 'Export', `${title} as Excel…`));
  const xml = Object.values(unzipSync(readFileSync(workbook)))
    .map((part) => strFromU8(part))
    .join('');
  expect(xml).not.toMatch(/<f[ >]|<img/);
  expect(xml).toMatch(/<t[^>]*>=1\+1/);
  expect(xml).toMatch(/<t[^>]*>&lt;img src=x/);
  expect(xml.match(/<row /g)).toHaveLength(rows.length);
  return rows;
}

/** Saves a list of cases with their ids and notes. */
export const saveCases = (app, name, click) =>
  app.save(name, async () => {
    await click();
    await app.page.getByLabel('Include ids, names').check();
    await app.button('Save…').click();
  });
