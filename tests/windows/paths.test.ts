// What Windows does differently with paths and with files that are in use.
import {
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { range } from '@core/numbers';
import { findMasks, scanFolder } from '../../main/files/image-folder';
import { readInput, writeOutput } from '../../main/files/io';
import { requireLocal } from '../../main/files/location';
import { copyWorkspace, encryptWorkspace, verifyCopy } from '../../main/store/copies';
import { loadDataset } from '../../main/store/datasets';
import { openWorkspace } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { consilium, consiliumJson, scratchFile, scratchFolder } from '../support/cli';
import { syntheticCsv } from '../support/experiment';
import { writeSlideStudy } from '../support/slide-study';
import { randomKey, scratchWorkspace, smallDataset } from '../support/workspace';

const QUICK = '--learner logistic --selector none --folds 2 --repeats 1 --workers 1'.split(' ');

/** By the share that Windows gives each drive. */
const asShare = (path) => path.replace(/^(\w):/, (_, drive) => `\\\\localhost\\${drive}$`);

function folderBelow(...names) {
  const folder = join(scratchFolder(), ...names);
  mkdirSync(folder, { recursive: true });
  return folder;
}

describe.each([
  ['is not ASCII', () => folderBelow('Zoë Müller', '病理 😀 & (50%) #1')],
  ['is longer than 260 characters', () => folderBelow(...range(4).map(() => 'long name '.repeat(7).trim()))],
  ['has a small drive letter and forward slashes', () => scratchFolder().toLowerCase().replaceAll('\\', '/')],
  ['is on a share', () => asShare(scratchFolder())],
])('a path that %s', (_, makeFolder) => {
  test('takes a table, and gives a report and a model that predicts', () => {
    const folder = makeFolder();
    const [table, model, report] = ['Fälle.csv', '模型.json', 'résumé.docx'].map(
      (name) => `${folder}/${name}`,
    );
    writeFileSync(table, syntheticCsv().replaceAll('\n', '\r\n'));
    const run = consiliumJson('run', table, ...QUICK, '--save-model', model, '--report', report);
    expect(run.metrics.auc.value).toBeGreaterThan(0.9);
    expect(consiliumJson('predict', model, table).predictions).toHaveLength(120);
    expect(readdirSync(folder).sort()).toEqual(['Fälle.csv', 'résumé.docx', '模型.json']);
  });

  test('holds slides to measure', async () => {
    const folder = makeFolder();
    await writeSlideStudy(folder, 1);
    const flags = ['--modality', 'slide', '--describe', 'measures', '--tile-size', 112, '--workers', 1];
    expect(consiliumJson('extract', folder, ...flags, '--out', `${folder}/tiles.csv`).images).toBe(2);
  });

  test('holds a workspace, which is encrypted and backed up there', async () => {
    const [folder, key] = [makeFolder(), randomKey()];
    const [path, backup] = ['Étude.consilium', 'Étude 2.consilium'].map((name) => `${folder}/${name}`);
    const plain = await openWorkspace(path);
    await createDataset(plain, 'Cases', 'test', smallDataset());
    await copyWorkspace(plain, backup);
    plain.close();
    await verifyCopy(backup, undefined, true);
    await encryptWorkspace(path, { to: key });
    const db = await openWorkspace(path, { key });
    onTestFinished(() => void db.close());
    expect(loadDataset(db, 1)).toEqual(smallDataset());
  });
});

test('a new workspace is refused a share, but not a local folder by its long name', () => {
  const path = join(scratchFolder(), 'new.consilium');
  expect(() => requireLocal(asShare(path))).toThrow('network folder');
  expect(() => requireLocal(`\\\\?\\${path}`)).not.toThrow();
  expect(() =>
    requireLocal(`\\\\?\\${join(dirname(path), 'yet to be made', 'new.consilium')}`),
  ).not.toThrow();
});

test('an input is not overwritten under another spelling of its path', () => {
  const table = scratchFile('cases.csv', syntheticCsv());
  for (const path of [table.toUpperCase(), asShare(table), `\\\\?\\${table}`])
    expect(consilium('run', table, ...QUICK, '--save-predictions', path).stderr).toContain('named twice');
  expect(readFileSync(table, 'utf8')).toBe(syntheticCsv());
});

test('a folder of masks is known in another letter case', async () => {
  const folder = dirname(folderBelow('Drawn'));
  for (const name of ['a.png', 'Drawn/a.png']) writeFileSync(join(folder, name), '');
  expect((await scanFolder(folder, [join(folder, 'Drawn').toLowerCase()])).paths).toEqual(['a.png']);
  const photograph = { name: 'a.png', path: join(folder, 'Drawn', 'a.png') };
  expect((await findMasks(join(folder, 'DRAWN'), [photograph])).size).toBe(0);
});

test.each(['NUL', 'con.json', 'COM1.json', 'run 12:30.json', 'what?.json', 'model.'])(
  'the name %s is refused before the run',
  (name) => {
    const table = scratchFile('cases.csv', syntheticCsv());
    const { status, stderr } = consilium(
      'run',
      table,
      ...QUICK,
      '--save-model',
      `${dirname(table)}\\${name}`,
    );
    expect([status, readdirSync(dirname(table))]).toEqual([2, ['cases.csv']]);
    expect(stderr).toMatch(/^Error: Windows does not allow/);
  },
);

describe('a file that another program has open', () => {
  /** libuv's flag for sharing it with nobody. */
  const EXCLUSIVE = 0x10000000;

  test('is replaced once it is let go', async () => {
    const path = scratchFile('labels.csv', 'old');
    const held = openSync(path, EXCLUSIVE);
    setTimeout(() => closeSync(held), 200);
    await writeOutput(path, 'new');
    expect(readFileSync(path, 'utf8')).toBe('new');
  });

  test('is named, and left as it was, while it is held', async () => {
    const path = scratchFile('labels.csv', 'old');
    const held = openSync(path, EXCLUSIVE);
    const faults = await Promise.all(
      [writeOutput(path, 'new'), readInput(path)].map((act) => act.catch(String)),
    );
    closeSync(held);
    for (const fault of faults) expect(fault).toContain('Close labels.csv there');
    expect([readdirSync(dirname(path)), readFileSync(path, 'utf8')]).toEqual([['labels.csv'], 'old']);
  });
});

test('an open workspace is neither renamed nor replaced, and goes on saving', async () => {
  const db = await scratchWorkspace();
  expect(() => renameSync(db.name, `${db.name}.moved`)).toThrow(/EBUSY|EPERM/);
  await expect(writeOutput(db.name.toUpperCase(), 'text')).rejects.toThrow('is a Consilium workspace');
  await createDataset(db, 'Cases', 'test', smallDataset());
  expect(loadDataset(db, 1)).toEqual(smallDataset());
});
