import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readPack as decryptPack } from '../../core/labelling/packs/pack-files';
import Papa from 'papaparse';
import { writeLesionFolder } from '../support/images';
import { Consilium, expect, test as withApp } from './support/app';
import { openTab, awaitResult } from './support/experiments';
import { answer, caseShown, fillDialog, lastChange, resizeWindow, storedLabels } from './support/labelling';
import { saveCases } from './support/runs';

const test = withApp.extend({
  /** A second instance, with a home folder of its own. */
  async colleague({ app }, use) {
    mkdirSync(join(app.folder, 'elsewhere'));
    const other = new Consilium(join(app.folder, 'elsewhere'));
    await use(other);
    if (other.running) await other.quit();
    expect(other.faults).toEqual([]);
  },
});

const DATASET = { datasetId: 1 };
const STATES = { u: 'unsure', x: 'excluded' };

async function openReview(app) {
  await app.page.getByRole('navigation').getByRole('link', { name: 'Label' }).click();
  await app.page.getByRole('tab', { name: 'Review' }).click();
}

const passphraseOf = new Map();

async function savePack(app, name) {
  const path = await app.save(name, () => app.button('Save the pack…').click());
  passphraseOf.set(path, await app.page.getByRole('dialog').getByRole('status').innerText());
  await app.checkScreen('pack-passphrase');
  await app.button('Close').click();
  return path;
}

async function openPack(app, path) {
  await app.willOpen(path);
  await app.clickMenu('open-pack');
  if (!passphraseOf.has(path)) return;
  await app.page.getByLabel('Passphrase').fill(passphraseOf.get(path));
  await app.button('Open').click();
}

/** Each reader has a workspace of their own. */
async function newWorkspace(app, name) {
  await app.willSave(`${name}.consilium`);
  const earlier = app.faults.length;
  await app.clickMenu('new');
  await expect(app.page.getByRole('complementary').getByText(name)).toBeVisible();
  // The page that is being replaced may still ask for pictures of the workspace that has closed, and is rightly refused.
  app.faults.push(...app.faults.splice(earlier).filter((fault) => !fault.includes('status of 404')));
}

/** Answers every case with the key that `keyFor` gives for the sender's row, which `rowShown` works out from the screen. */
async function readPack(app, { reader, basis, cases, classes, rowShown, keyFor }) {
  await app.button('Your name…').click();
  await app.page.getByLabel('Basis of the labels').selectOption(basis);
  await app.page.getByLabel('Your name').fill(reader);
  await app.button('Continue').click();
  await expect(app.page.getByRole('dialog')).toBeHidden();
  const given = [];
  for (let place = 0; place < cases; place++) {
    const code = await caseShown(app);
    const row = await rowShown(app);
    const key = keyFor(row);
    const note = key === 'x' ? 'Out of focus' : row === 0 ? `A remark by ${reader}` : '';
    if (note) {
      await app.page.keyboard.press(key === 'x' ? 'x' : 'n');
      await fillDialog(app, note);
      await expect(lastChange(app)).toContainText(`Saved ${code}:`);
    }
    if (key !== 'x') await answer(app, key);
    await expect(lastChange(app)).not.toHaveText(/: note$|Saving/);
    const [{ history }] = await app.call('labels/cases', { ...DATASET, rows: [place] });
    const label = classes[key - 1] ?? '';
    const state = STATES[key] ?? 'labelled';
    given.push({
      row: String(row + 1),
      reader,
      label,
      state,
      time: history[0].time,
      basis: label && basis,
      note,
    });
  }
  await expect(app.page.getByText('Every case has been read.')).toBeVisible();
  return given;
}

async function saveReads(app, name) {
  await app.button('Save my reads…').first().click();
  const path = await app.save(`${name}.consilium-reads`, () => app.button('Save…').click());
  await expect(app.page.getByRole('dialog')).toContainText('Who is labelling?');
  return path;
}

async function previewReads(app, path) {
  await app.willOpen(path);
  await app.button('Bring in reads…').click();
  return app.page.getByRole('dialog');
}

async function bringIn(app, path) {
  const dialog = await previewReads(app, path);
  await app.button('Bring in').click();
  await expect(dialog).toBeHidden();
}

let exports = 0;
async function expectStored(app, given) {
  await app.button('Export').click();
  const path = await saveCases(app, `reads-${++exports}.csv`, () => app.button('Every read as CSV…').click());
  const { data } = Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true });
  const inOrder = (reads) => reads.toSorted((a, b) => a.row - b.row || a.reader.localeCompare(b.reader));
  expect(inOrder(data.filter(({ read }) => read !== 'first label'))).toEqual(
    inOrder(given).map((read) => ({
      ...read,
      case_id: expect.any(String),
      read: 'blind',
      values_changed: 'no',
    })),
  );
}

/** Searches all that a pack holds once it is decrypted. Gives what it states. */
async function expectBlind(path, secrets) {
  const { pack, images } = await decryptPack(readFileSync(path), () => passphraseOf.get(path));
  const bytes = Buffer.concat([Buffer.from(JSON.stringify(pack)), ...images.flatMap(Object.values)]);
  expect(secrets.filter((secret) => bytes.includes(secret))).toEqual([]);
  const { classes, ...stated } = pack;
  for (const { name } of classes) expect(bytes.toString('latin1').split(name)).toHaveLength(2);
  return stated;
}

test('a table goes to three readers and back, through a correction, a restart and adjudication', async ({
  app,
  colleague,
}) => {
  test.slow();
  const classes = ['benign', 'malignant'];
  const lines = Array.from({ length: 30 }, (_, row) => [
    `patient-${row}`,
    500.5 + row,
    `${(row % 2) + ((row * 7) % 13) / 10}`,
    classes[row % 2],
  ]);
  const path = join(app.folder, 'Biopsies.csv');
  writeFileSync(path, ['id,width,depth,class', ...lines].join('\n'));
  const [page] = await Promise.all([app.start(), colleague.start()]);
  await resizeWindow(app, 1100, 700);
  await app.importTable(path);
  await app.button('Yes, learn from it').click();
  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  await app.call('labels/note', { ...DATASET, row: 1, note: 'A telling note' });

  await page.getByRole('navigation').getByRole('link', { name: 'Label' }).click();
  await page.getByRole('tab', { name: 'Grid' }).click();
  const options = page.getByRole('listbox').getByRole('option');
  await options.nth(0).click();
  await options.nth(5).click({ modifiers: ['Shift'] });
  await app.button('Save as a pack…').click();
  await page.getByLabel('Instructions').fill('Go by the depth.');
  await page.getByRole('checkbox', { name: 'width' }).check();
  await app.checkScreen('pack-save');
  const pack = await savePack(app, 'table.consilium-pack');
  const stated = await expectBlind(pack, ['patient', 'telling', 'Biopsies', 'Reader A']);
  expect(stated.columns.map(({ name }) => name)).toEqual(['width', 'depth']);

  const damaged = join(app.folder, 'damaged.consilium-pack');
  writeFileSync(damaged, readFileSync(pack).subarray(0, -200));
  await openPack(colleague, damaged);
  await expect(colleague.page.getByRole('alert')).toContainText('damaged');
  expect(await colleague.call('datasets/list')).toEqual([]);

  const rowShown = async ({ page: theirs }) =>
    Number(
      await theirs
        .getByRole('row', { name: /^width/ })
        .getByRole('cell')
        .first()
        .textContent(),
    ) - 500.5;
  const given = [];
  const files = [];
  for (const [reader, keys] of Object.entries({
    'Reader B': '221212',
    'Reader C': '2212ux',
    'Reader D': '211212',
  })) {
    if (files.length > 0) await newWorkspace(colleague, reader);
    await openPack(colleague, pack);
    await expect(colleague.page.getByRole('note')).toHaveText('Go by the depth.');
    given.push(
      ...(await readPack(colleague, {
        reader,
        basis: 'clinical',
        cases: 6,
        classes,
        rowShown,
        keyFor: (row) => keys[row],
      })),
    );
    files.push(await saveReads(colleague, reader));
  }

  await page.getByRole('tab', { name: 'Review' }).click();
  await bringIn(app, files[0]);
  await expect(await previewReads(app, files[1])).toContainText(
    /4 with a class, 1 unsure and 1 excluded.*3 the same as ours, and 2 conflicts/,
  );
  await app.checkScreen('pack-reads');
  await app.button('Bring in').click();
  await bringIn(app, files[2]);
  await expectStored(app, given);
  await expect(await previewReads(app, files[2])).toContainText('This changes nothing.');
  await expect(app.button('Bring in')).toBeDisabled();
  await page.keyboard.press('Escape');

  // Reader D thinks again about the second case.
  const place = stated.columns[0].cells.indexOf(501.5);
  await colleague.page.getByLabel('Your name').fill('Reader D');
  await colleague.button('Continue').click();
  await colleague.page.getByRole('tab', { name: 'Grid' }).click();
  await colleague.page.getByRole('listbox').getByRole('option').nth(place).dblclick();
  await answer(colleague, '2');
  const [{ history }] = await colleague.call('labels/cases', { ...DATASET, rows: [place] });
  Object.assign(
    given.find(({ row, reader }) => row === '2' && reader === 'Reader D'),
    { label: 'malignant', time: history[0].time },
  );
  await bringIn(app, await saveReads(colleague, 'corrected'));
  await app.restart();
  await openReview(app);
  await expectStored(app, given);

  await app.button('State the basis of 30 imported labels…').click();
  await app.page.getByLabel('Basis of the labels').selectOption('consensus');
  await app.button('Save').click();
  await expect(
    app.page.getByRole('table', { name: /reference standard/ }).getByRole('row', { name: /Reader B/ }),
  ).toContainText(/100\.0%.*3 of 3.*66\.7%.*2 of 3/);
  await expect(app.page.getByText(/Krippendorff's alpha is .* on the 6 cases/)).toBeVisible();
  await app.checkScreen('pack-review');

  const run = await app.call('experiments/start', {
    ...DATASET,
    settings: { folds: 3, selector: 'none', learner: 'svm' },
  });
  await app.page.evaluate((id) => (globalThis.location.hash = `/experiments/${id}`), run.experimentId);
  await awaitResult(app);
  await openTab(app, 'Curves');
  await expect(
    app.page.getByRole('table', { name: /Readers/ }).getByRole('row', { name: /Reader B/ }),
  ).toContainText(/3 of 3.*2 of 3/);
  await app.checkScreen('pack-curves');

  await openReview(app);
  await expect(app.page.getByText('2 disagreements are waiting')).toBeVisible();
  await app.button('Adjudicate').click();
  await expect(app.page.getByText('3 of 4 readers say')).toBeVisible();
  await app.checkScreen('pack-adjudicate');
  await answer(app, 'm');
  expect((await storedLabels(app)).slice(0, 6)).toEqual([2, 2, 1, 2, 1, 2]);
});

test('images go to three readers and back, and reads for another dataset are refused', async ({
  app,
  colleague,
}) => {
  test.slow();
  const { folder, labels } = await writeLesionFolder(app.folder, { count: 4 });
  const [page] = await Promise.all([app.start(), colleague.start()]);
  const choose = async (path, kind) => (
    await app.willOpen(path),
    (await app.call('files/choose', { kind })).token
  );
  await app.call('images/import', {
    folder: await choose(folder, 'folder'),
    labels: { file: await choose(labels, 'table'), options: {} },
    name: 'Clinic',
    modality: 'dermoscopy',
    extraFeatures: ['age'],
  });
  await app.call('labels/setReader', { name: 'Reader A', basis: 'clinical' });
  await app.call('labels/note', { ...DATASET, row: 1, note: 'A telling note' });
  const classes = (await app.call('classes/list', DATASET)).map(({ name }) => name);

  // A case is known by its picture, so that a read cannot land on the wrong one unnoticed.
  const pictureShown = async (instance) => {
    const picture = instance.page.getByRole('img', { name: 'The case' });
    const pixels = await picture.evaluate(async (image) => {
      await image.decode();
      const canvas = image.ownerDocument.createElement('canvas');
      canvas.getContext('2d').drawImage(image, 0, 0);
      return canvas.toDataURL();
    });
    return createHash('sha256').update(pixels).digest('hex');
  };
  const pictures = [];
  for (let row = 0; row < 4; row++) {
    await page.evaluate((at) => (globalThis.location.hash = `/label/1?row=${at}`), row);
    await expect(page.getByRole('group', { name: 'About this case' })).toContainText(
      new RegExp(`lesion-00${row + 1}.*age${30 + 7 * row}`),
    );
    pictures.push(await pictureShown(app));
  }
  expect(new Set(pictures).size).toBe(4);

  await page.getByRole('tab', { name: 'Review' }).click();
  await app.button('Save a pack…').click();
  await expect(page.getByText('4 cases will go.')).toBeVisible();
  await page.getByRole('checkbox', { name: 'age' }).check();
  const pack = await savePack(app, 'images.consilium-pack');
  await expectBlind(pack, ['lesion', 'telling', 'Clinic', 'Reader A', 'Exif', app.folder]);

  const given = [];
  const files = [];
  const rowShown = async (instance) => pictures.indexOf(await pictureShown(instance));
  for (const [reader, keys] of Object.entries({
    'Reader B': '1122',
    'Reader C': '12x2',
    'Reader D': '2u11',
  })) {
    if (files.length > 0) await newWorkspace(colleague, reader);
    await openPack(colleague, pack);
    await caseShown(colleague);
    if (files.length === 0) await colleague.checkScreen('pack-image');
    given.push(
      ...(await readPack(colleague, {
        reader,
        basis: 'histopathology',
        cases: 4,
        classes,
        rowShown,
        keyFor: (row) => keys[row],
      })),
    );
    files.push(await saveReads(colleague, reader));
  }
  const before = await storedLabels(app);
  for (const file of files) await bringIn(app, file);
  await expectStored(app, given);
  expect(await storedLabels(app)).toEqual(before);

  await app.addSample('Sonar');
  await app.link('Label cases').click();
  await page.getByRole('tab', { name: 'Review' }).click();
  await expect(await previewReads(app, files[0])).toContainText(
    'These reads are for another dataset, "Clinic"',
  );
  await expect(app.button('Bring in')).toBeDisabled();
});
