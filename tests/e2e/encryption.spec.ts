import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, PASSPHRASE, test } from './support/app';
import { drop } from './support/drop';
import { datasetNames } from './support/survival';

const SECOND = 'another set of words';
const dialog = (app) => app.page.getByRole('dialog');
const opened = (app) =>
  expect(app.page.getByRole('navigation').getByRole('link', { name: 'Datasets' })).toBeVisible();
const filesWith = (folder, text) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(text))
    .map(({ name }) => name);

async function typeTwice(app, passphrase) {
  await dialog(app)
    .getByLabel(/At least 12 characters/)
    .fill(passphrase);
  await dialog(app).getByLabel('Type it again').fill(passphrase);
}

async function saveRecoveryKey(app, name) {
  const path = await app.willSave(name);
  await app.button('Save the recovery key…').click();
  await expect(dialog(app)).toBeHidden();
  return /[\dA-F-]{79}/.exec(readFileSync(path, 'utf8'))[0];
}

function patients(app) {
  const path = join(app.folder, 'patients.csv');
  const line = (_, row) => `case-${row},${(row * 7) % 13},${row % 2 ? 'zebra-fever' : 'well'}`;
  writeFileSync(path, ['id,depth,class', ...Array.from({ length: 40 }, line)].join('\n'));
  return path;
}

test.beforeEach(({ app }) => void (app.protection = null));

test('a passphrase is chosen, forgotten and changed, and a backup opens on another computer', async ({
  app,
}) => {
  await app.start();
  await app.addSample('Sonar');
  await app.previewTable(patients(app));
  await app.button('Import').click();
  await dialog(app).getByRole('button', { name: 'Cancel' }).click();
  expect(await datasetNames(app)).toEqual(['Sonar']);

  await app.button('Import').click();
  await typeTwice(app, 'too short');
  await expect(app.button('Save the recovery key…')).toBeDisabled();
  await typeTwice(app, PASSPHRASE);
  await app.checkScreen('protect');
  await app.willSave(join(app.home, 'key.txt'));
  await app.button('Save the recovery key…').click();
  await expect(dialog(app).getByRole('alert')).toContainText('Save it somewhere else');
  const firstKey = await saveRecoveryKey(app, 'first key.txt');
  await expect(app.page.getByRole('tab', { name: 'Cases' })).toBeVisible();
  await expect(app.page.getByText('Encrypted', { exact: true })).toBeVisible();
  const backup = await app.willSave('backup.consilium');
  await app.clickMenu('back-up');
  await expect(app.page.getByText('Backed up to backup.consilium.')).toBeVisible();
  await app.quit();
  expect(filesWith(app.folder, 'zebra-fever')).toEqual(['patients.csv']);

  const before = readFileSync(app.workspacePath);
  await app.start();
  await app.unlock('not the right words');
  await expect(app.page.getByRole('alert')).toContainText('That is not the passphrase');
  await app.checkScreen('unlock');
  await expect(datasetNames(app)).rejects.toThrow('No workspace is open');
  expect(readFileSync(app.workspacePath).equals(before)).toBe(true);
  await app.unlock(firstKey);
  await opened(app);

  await app.clickMenu('passphrase');
  await typeTwice(app, SECOND);
  await app.checkScreen('change-passphrase');
  await saveRecoveryKey(app, 'second key.txt');
  await app.restart();
  await app.unlock(PASSPHRASE);
  await expect(app.page.getByRole('alert')).toBeVisible();
  await app.unlock(SECOND);
  await opened(app);

  await drop(app.page, backup);
  await expect(app.page.getByRole('heading', { name: 'backup is locked' })).toBeVisible();
  await app.button('Go back').click();
  expect(await datasetNames(app)).toEqual(['patients', 'Sonar']);
  await app.quit();

  for (const [computer, secret] of [PASSPHRASE, firstKey].entries()) {
    app.home = join(app.folder, `computer ${computer}`);
    await app.start();
    await app.willOpen(backup);
    const restored = await app.willSave(`restored ${computer}.consilium`);
    await app.clickMenu('restore');
    await app.unlock('not the right words');
    await expect(app.page.getByRole('alert')).toBeVisible();
    expect(existsSync(restored)).toBe(false);
    await app.unlock(secret);
    await expect(app.page.getByRole('link', { name: /patients/ })).toContainText('40 cases');
    await app.quit();
  }
  expect(filesWith(app.folder, 'zebra-fever')).toEqual(['patients.csv']);
});

test('anonymous data are stated once, and a new workspace is not put in a synchronised folder', async ({
  app,
}) => {
  await app.start();
  await app.previewTable(patients(app));
  await app.button('Import').click();
  await dialog(app).getByText('The data are anonymous').click();
  await app.button('State that they are anonymous').click();
  await expect(app.page.getByRole('tab', { name: 'Cases' })).toBeVisible();
  await app.restart();
  await app.importTable(patients(app));

  mkdirSync(join(app.folder, 'Dropbox'));
  await app.willSave('Dropbox/study.consilium');
  await app.clickMenu('new');
  await expect(app.page.getByRole('alert')).toContainText('is a synchronised folder');
  await app.clickMenu('back-up');
  await expect(app.page.getByText('Backed up to study.consilium.')).toBeVisible();
});

for (const how of ['Encrypt', 'Delete']) {
  test(`an old workspace opens with an offer, and its plain copy is named: ${how}`, async ({ app }) => {
    const folder = join(app.folder, 'study');
    mkdirSync(folder);
    const path = join(folder, 'old.consilium');
    copyFileSync('tests/fixtures/released/2/workspace.consilium', path);
    await app.start([path]);
    const names = await datasetNames(app);
    const offer = app.page.getByRole('region', { name: 'Encryption' });
    await expect(offer).toContainText('not encrypted');
    await app.button('Protect it…').click();
    await typeTwice(app, PASSPHRASE);
    await saveRecoveryKey(app, 'key.txt');
    await expect(offer).toContainText('old.consilium.before-version-4.bak');
    await app.checkScreen('plain-copy');
    await offer.getByRole('button', { name: how }).click();
    if (how === 'Delete') await app.button('Delete').click();
    await expect(offer).toBeHidden();
    expect(await datasetNames(app)).toEqual(names);
    await app.quit();
    expect([readdirSync(folder).length, filesWith(folder, 'CREATE TABLE')]).toEqual([
      how === 'Delete' ? 1 : 2,
      [],
    ]);
  });
}
