import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { plainUpgradeCopies, saltOf, upgradeCopyOf } from '../../main/files/identity';
import { writeOutput } from '../../main/files/io';
import { deriveKey, keysFrom, recoveryKeyOf } from '../../main/files/keys';
import { requireLocal } from '../../main/files/location';
import { guardOwnData } from '../../main/handlers';
import { copyWorkspace, encryptWorkspace, verifyCopy } from '../../main/store/copies';
import { listDatasets, loadDataset } from '../../main/store/datasets';
import { migrations } from '../../main/store/migrations';
import { protectionOf, stateAnonymous } from '../../main/store/protection';
import { ensureReader } from '../../main/store/readers';
import { copyAtRest, openWorkspace, watchPlace } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { scratchFolder, underWine } from '../support/cli';
import { randomKey, scratchWorkspace, smallDataset } from '../support/workspace';

const released = (format) => `tests/fixtures/released/${format}/workspace.consilium`;
const readableBeside = (path, text = 'patient-two') =>
  readdirSync(dirname(path)).filter((name) => readFileSync(join(dirname(path), name)).includes(text));

async function populated(key?) {
  const db = await scratchWorkspace(undefined, { key });
  await createDataset(db, 'Mine', 'mine.csv', smallDataset());
  return db;
}
const closed = async (key?) => (await populated(key)).close().name;
/** From a copy of the one file, as on another computer. */
const datasetIn = async (path, key) => loadDataset(await scratchWorkspace(path, { key }), 1);

describe('a key', () => {
  test('is scrypt of the passphrase, however its accents were typed', async () => {
    // Python's hashlib.scrypt('café au lait'.encode(), salt=bytes(16), n=2**17, r=8, p=1, dklen=32, maxmem=2**28)
    expect((await deriveKey('cafe\u0301 au lait', '00'.repeat(16))).secret).toBe(
      '74ab5632c201b01a7dc7b0553c69239108ba134af43f3cdadf2b57e9c0751d0d',
    );
  });

  test('is found from a recovery key in any case and spacing, and from a passphrase that looks like one', async () => {
    const key = randomKey();
    const typed = ` ${recoveryKeyOf(key).toLowerCase().replaceAll('-', ' ')}\n`;
    expect(await keysFrom(typed, key.salt)).toEqual([key, await deriveKey(typed, key.salt)]);
  });
});

describe('encrypting', () => {
  test('leaves one unreadable file with everything in it, which a new key closes to the old one', async () => {
    const [path, first, second] = [await closed(), randomKey(), randomKey()];
    expect(readableBeside(path)).toEqual(['test.consilium']);
    await encryptWorkspace(path, { to: first });
    expect([readdirSync(dirname(path)), readableBeside(path)]).toEqual([['test.consilium'], []]);
    expect(await datasetIn(path, first)).toEqual(smallDataset());
    await encryptWorkspace(path, { from: first, to: second });
    expect(await datasetIn(path, second)).toEqual(smallDataset());
    await expect(openWorkspace(path, { key: { ...second, secret: first.secret } })).rejects.toThrow(
      /not the passphrase/,
    );
  });

  test('that fails leaves the workspace as it was, and nothing beside it', async () => {
    const path = await closed(randomKey());
    const before = readFileSync(path);
    await expect(encryptWorkspace(path, { from: randomKey(), to: randomKey() })).rejects.toThrow();
    expect([readdirSync(dirname(path)), readFileSync(path).equals(before)]).toEqual([
      ['test.consilium'],
      true,
    ]);
  });

  test.skipIf(process.platform === 'win32')('through a link encrypts the file itself', async () => {
    const [path, link] = [await closed(), join(scratchFolder(), 'link.consilium')];
    symlinkSync(path, link);
    await encryptWorkspace(link, { to: randomKey() });
    expect([readableBeside(path), lstatSync(link).isSymbolicLink()]).toEqual([[], true]);
  });
});

describe('an encrypted workspace', () => {
  test('is unchanged by a wrong key or none, and by an export', async () => {
    const key = randomKey();
    const path = await closed(key);
    const before = readFileSync(path);
    for (const wrong of [undefined, { ...key, secret: randomKey().secret }])
      await expect(openWorkspace(path, { key: wrong })).rejects.toThrow(/not the passphrase/);
    await expect(writeOutput(path, 'a,b')).rejects.toThrow(/is a Consilium workspace/);
    expect([readdirSync(dirname(path)), readFileSync(path).equals(before)]).toEqual([
      ['test.consilium'],
      true,
    ]);
  });

  test('has an unreadable journal, which wrong keys after a crash do not spoil', async () => {
    const key = randomKey();
    const db = await populated(key);
    // Enough to spill from memory into the file.
    db.exec('BEGIN; UPDATE column_cells SET levels = NULL; CREATE TABLE filler AS SELECT zeroblob(30000000)');
    const crashed = join(scratchFolder(), 'crashed.consilium');
    for (const ending of ['', '-journal']) copyFileSync(db.name + ending, crashed + ending);
    expect(readFileSync(`${crashed}-journal`).length).toBeGreaterThan(4096);
    expect(readableBeside(crashed)).toEqual([]);
    for (const wrong of [undefined, { ...key, secret: randomKey().secret }])
      await expect(openWorkspace(crashed, { key: wrong })).rejects.toThrow(/not the passphrase/);
    const recovered = await openWorkspace(crashed, { key });
    expect(loadDataset(recovered, 1)).toEqual(smallDataset());
    recovered.close();
  });

  test.skipIf(process.platform === 'win32')(
    'is copied under its key, even once its file has been moved',
    async () => {
      const key = randomKey();
      const db = await populated(key);
      renameSync(db.name, `${db.name}.moved`);
      watchPlace(db);
      const copy = join(scratchFolder(), "o'clock.consilium");
      await copyWorkspace(db, copy);
      await verifyCopy(copy, key, true);
      expect(readableBeside(copy)).toEqual([]);
      expect(await datasetIn(copy, key)).toEqual(smallDataset());
      expect(() => db.exec('DELETE FROM dataset')).toThrow(/readonly/);
    },
  );

  test.each([1, 2])('of format %i is upgraded whole, after an encrypted copy', async (format) => {
    const key = randomKey();
    const plain = await scratchWorkspace(released(format));
    const db = await scratchWorkspace(released(format), { key });
    const datasets = (from) => listDatasets(from).map(({ id }) => loadDataset(from, id));
    expect(datasets(db)).toEqual(datasets(plain));
    expect(saltOf(upgradeCopyOf(db.name, migrations.length))).toBe(key.salt);
    expect(readableBeside(db.name, 'CREATE TABLE')).toEqual([]);
  });
});

test("plain upgrade copies are found, also after a rename, but not another workspace's", async () => {
  const db = await scratchWorkspace(released(1));
  const [copy, renamed] = [
    upgradeCopyOf(db.name, migrations.length),
    join(dirname(db.name), 'new.consilium'),
  ];
  expect([plainUpgradeCopies(db.name), plainUpgradeCopies(renamed)]).toEqual([[copy], []]);
  renameSync(db.close().name, renamed);
  expect(plainUpgradeCopies(renamed)).toEqual([copy]);
  await encryptWorkspace(copy, { to: randomKey() });
  expect(plainUpgradeCopies(renamed)).toEqual([]);
});

describe("a user's own data", () => {
  const OWN = [
    'imports/table',
    'images/import',
    'updates/measure',
    'updates/apply',
    'packs/open',
    'packs/bringIn',
    'review/import',
    'models/import',
    'models/apply',
    'imports/invented',
    'invented/list',
  ];
  async function letThrough(db, channels, source: object = { file: 'token' }) {
    const handle = vi.fn();
    const guarded = guardOwnData(
      db,
      Object.fromEntries(channels.map((channel) => [channel, () => handle(channel)])),
    );
    await Promise.allSettled(channels.map((channel) => guarded[channel]({ source })));
    return handle.mock.calls.flat();
  }

  test('wait for a decision, which samples do not', async () => {
    const db = await scratchWorkspace(undefined, { undecided: true });
    expect(await letThrough(db, [...OWN, 'imports/sample'])).toEqual(['imports/sample']);
    expect(await letThrough(db, ['models/apply'], { datasetId: 1 })).toEqual(['models/apply']);
    stateAnonymous(db);
    expect(await letThrough(db, OWN)).toEqual(OWN);
  });

  test('go into an encrypted workspace, and one that held some before', async () => {
    const encrypted = await scratchWorkspace(undefined, { key: randomKey(), undecided: true });
    const old = await scratchWorkspace(released(2), { undecided: true });
    expect([encrypted, old].map(protectionOf)).toEqual(['encrypted', 'inherited']);
    for (const db of [encrypted, old]) expect(await letThrough(db, OWN)).toEqual(OWN);
  });

  test('wait in an old workspace that held none', async () => {
    const path = join(scratchFolder(), 'old.consilium');
    (await openWorkspace(path, { migrations: migrations.slice(0, 2) })).close();
    expect(protectionOf(await scratchWorkspace(path, { undecided: true }))).toBe('undecided');
  });
});

test('a synchronised folder is told by its name or its mark, also through a link', () => {
  const home = scratchFolder();
  for (const folder of ['OneDrive - Trust/study', 'work/.stfolder', 'work/study', 'Dropbox notes'])
    mkdirSync(join(home, folder), { recursive: true });
  if (!underWine) symlinkSync(join(home, 'OneDrive - Trust'), join(home, 'link'), 'junction');
  const choose = (folder) => () => requireLocal(join(home, folder, 'new.consilium'));
  for (const folder of ['OneDrive - Trust/study', 'work/study', ...(underWine ? [] : ['link'])])
    expect(choose(folder)).toThrow(/synchronised folder/);
  expect(choose('Dropbox notes')).not.toThrow();
});

test('a copy of the file at rest is trusted only if nothing changed meanwhile', async () => {
  const db = await scratchWorkspace(undefined, { key: randomKey() });
  expect(await copyAtRest(db, async () => undefined)).toBe(true);
  expect(await copyAtRest(db, async () => ensureReader(db, 'Reader A'))).toBe(false);
  expect(await copyAtRest(db, () => Promise.reject(new Error('The file is locked.')))).toBe(false);
});
