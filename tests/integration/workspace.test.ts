import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  datasetRecord,
  deleteDataset,
  listDatasets,
  loadDataset,
  replaceTable,
} from '../../main/store/datasets';
import { migrations } from '../../main/store/migrations';
import { explainStoreFault, openWorkspace, settleBackup } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { scratchFile, scratchFolder } from '../support/cli';
import { scratchWorkspace, smallDataset } from '../support/workspace';

const tableCount = (db) => db.prepare('SELECT count(*) FROM data_table').pluck().get();

async function populatedFile() {
  const db = await scratchWorkspace();
  await createDataset(db, 'Mine', 'mine.csv', smallDataset());
  db.close();
  return db.name;
}

describe('a dataset', () => {
  test('reads back as it was stored, after reopening', async () => {
    const db = await openWorkspace(await populatedFile());
    expect(loadDataset(db, 1)).toEqual(smallDataset());
    expect(listDatasets(db)[0].counts).toMatchObject({ labelled: 3, unlabelled: 1 });
    expect(
      ['journal_mode', 'synchronous', 'foreign_keys', 'fullfsync'].map((name) =>
        db.pragma(name, { simple: true }),
      ),
    ).toEqual(['delete', 2, 1, 1]);
    db.close();
  });

  test('leaves nothing when its import is cancelled or fails at the last step', async () => {
    const db = await scratchWorkspace();
    const alongside = () => db.exec('INSERT INTO nowhere VALUES (1)');
    await expect(
      createDataset(db, 'A', 'a', smallDataset(), { signal: AbortSignal.abort() }),
    ).rejects.toThrow(/abort/);
    await expect(createDataset(db, 'B', 'b', smallDataset(), { alongside })).rejects.toThrow(/nowhere/);
    expect([listDatasets(db), tableCount(db)]).toEqual([[], 0]);
  });

  test('refuses an edit made from values that have since changed', async () => {
    const db = await scratchWorkspace();
    const before = datasetRecord(db, await createDataset(db, 'A', 'a', smallDataset()));
    await replaceTable(db, before, smallDataset());
    await expect(replaceTable(db, before, smallDataset())).rejects.toThrow(/changed/);
    expect(tableCount(db)).toBe(1);
  });

  test('is erased from the file and its journal when deleted', async () => {
    const db = await scratchWorkspace();
    const id = await createDataset(db, 'A', 'a', smallDataset());
    const secrets = ['patient-two', Buffer.from(Float64Array.of(1234.56789).buffer)];
    const onDisk = () =>
      secrets.map((secret) =>
        [db.name, `${db.name}-journal`].some((path) => readFileSync(path).includes(secret)),
      );
    expect(onDisk()).toEqual([true, true]);
    await deleteDataset(db, id);
    expect(onDisk()).toEqual([false, false]);
  });

  test('that does not fit on the disk is refused, and the rest is kept', async () => {
    const db = await scratchWorkspace();
    await createDataset(db, 'A', 'a', smallDataset());
    db.pragma(`max_page_count = ${db.pragma('page_count', { simple: true }) + 4}`);
    const large = {
      ...smallDataset(),
      columns: [{ name: 'x', role: 'feature', type: 'numeric', values: new Float64Array(1e5) }],
    };
    const error = await createDataset(db, 'B', 'b', large).catch(explainStoreFault);
    expect(error.message).toMatch(/disk is full/);
    expect([listDatasets(db).length, tableCount(db), db.pragma('integrity_check', { simple: true })]).toEqual(
      [1, 1, 'ok'],
    );
  });
});

describe('opening refuses, and leaves unchanged,', () => {
  const edited = async (edit) => {
    const path = await populatedFile();
    writeFileSync(path, edit(readFileSync(path)));
    return path;
  };
  const withSql = (path, sql) => (new Sqlite(path).exec(sql).close(), path);

  test.each([
    [
      'a text file',
      () => scratchFile('notes.consilium', 'Some notes. '.repeat(100)),
      /not a Consilium workspace/,
    ],
    [
      "another program's database",
      () => withSql(join(scratchFolder(), 'other.db'), 'CREATE TABLE a (b)'),
      /not a Consilium workspace/,
    ],
    [
      'a newer workspace',
      async () => withSql(await populatedFile(), 'PRAGMA user_version = 999'),
      /newer version/,
    ],
    ['a file that was cut to nothing', () => edited(() => ''), /damaged: its file is empty/],
    ['a truncated workspace', () => edited((bytes) => bytes.subarray(0, bytes.length / 2)), /damaged/],
    ['a workspace with overwritten pages', () => edited((bytes) => bytes.fill(7, 4096, 5 * 4096)), /damaged/],
  ])('%s', async (_, make, message) => {
    const path = await make();
    const before = readFileSync(path);
    await expect(openWorkspace(path)).rejects.toThrow(message);
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  test('a workspace that is open elsewhere', async () => {
    const db = await scratchWorkspace();
    await expect(openWorkspace(db.name)).rejects.toThrow(/open in another program/);
    expect(await createDataset(db, 'A', 'a', smallDataset())).toBe(1);
  });
});

describe('a write-ahead log that the first release left', () => {
  /** As after a power cut: the latest change is in the log alone. */
  async function leftLog() {
    const old = new Sqlite(await populatedFile());
    old.exec(
      "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; UPDATE dataset SET name = 'Latest'",
    );
    const path = join(scratchFolder(), 'left.consilium');
    for (const ending of ['', '-wal']) copyFileSync(old.name + ending, path + ending);
    old.close();
    return path;
  }

  test('is taken into the file', async () => {
    const path = await leftLog();
    expect(readFileSync(path).includes('Latest')).toBe(false);
    const db = await openWorkspace(path);
    expect(listDatasets(db)[0].name).toBe('Latest');
    db.close();
    expect(readdirSync(dirname(path))).toEqual(['left.consilium']);
  });

  test('is taken into a restored copy before that gets its name', async () => {
    const path = await leftLog();
    await settleBackup(path);
    expect(readdirSync(dirname(path))).toEqual(['left.consilium']);
    expect(readFileSync(path).includes('Latest')).toBe(true);
  });

  test('is not destroyed when its workspace has been moved away', async () => {
    const path = await leftLog();
    renameSync(path, `${path}.moved`);
    await expect(openWorkspace(path)).rejects.toThrow('Put it back in this folder as "left.consilium"');
    renameSync(`${path}.moved`, path);
    const db = await openWorkspace(path);
    expect(listDatasets(db)[0].name).toBe('Latest');
    db.close();
  });
});

describe('a migration', () => {
  const later = 'ALTER TABLE dataset ADD COLUMN site TEXT';

  test('backs up first, and keeps the data', async () => {
    const path = await populatedFile();
    const db = await openWorkspace(path, { migrations: [...migrations, later] });
    expect([loadDataset(db, 1), db.prepare('SELECT site FROM dataset').all()]).toEqual([
      smallDataset(),
      [{ site: null }],
    ]);
    db.close();
    const backup = await openWorkspace(`${path}.before-version-${migrations.length + 1}.bak`);
    expect(loadDataset(backup, 1)).toEqual(smallDataset());
    backup.close();
  });

  test('that fails changes nothing', async () => {
    const path = await populatedFile();
    await expect(
      openWorkspace(path, { migrations: [...migrations, later, 'DROP TABLE nowhere'] }),
    ).rejects.toThrow(/nowhere/);
    const db = await openWorkspace(path);
    expect(() => db.prepare('SELECT site FROM dataset')).toThrow(/no such column/);
    expect(loadDataset(db, 1)).toEqual(smallDataset());
    db.close();
  });

  test('that is killed halfway changes nothing', async () => {
    const path = await populatedFile();
    // Enough to spill from memory into the file, and then a query that never ends.
    const endless = `CREATE TABLE filler AS SELECT randomblob(40000000);
      WITH RECURSIVE counter (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter) SELECT max(n) FROM counter`;
    const script = `
      await import('./tests/support/load-typescript.js');
      const { openWorkspace } = await import('./main/store/workspace.ts');
      await openWorkspace(...JSON.parse(process.env.OPEN));`;
    const env = {
      ...process.env,
      OPEN: JSON.stringify([path, { migrations: [...migrations.map(() => ''), later, endless] }]),
    };
    const child = spawn(process.execPath, ['--input-type=module', '-e', script], { env, stdio: 'inherit' });
    onTestFinished(() => void child.kill('SIGKILL'));
    await vi.waitUntil(() => statSync(path).size > 1e7, 60_000);
    child.kill('SIGKILL');
    await once(child, 'exit');

    const db = await openWorkspace(path);
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    expect(() => db.prepare('SELECT site FROM dataset')).toThrow(/no such column/);
    expect(loadDataset(db, 1)).toEqual(smallDataset());
    db.close();
  });

  test('that is not needed makes no backup', async () => {
    const path = await populatedFile();
    (await openWorkspace(path)).close();
    expect(existsSync(`${path}.before-version-${migrations.length}.bak`)).toBe(false);
  });
});
