import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect, test } from 'vitest';
import { range } from '@core/numbers';
import { createRandom, shuffled } from '@core/random';
import { copyWorkspace, verifyCopy } from '../../main/store/copies';
import { loadDataset } from '../../main/store/datasets';
import { appendStep, latestEntries, resealLabels } from '../../main/store/label-log';
import { migrations } from '../../main/store/migrations';
import { openWorkspace, settleBackup } from '../../main/store/workspace';
import { createDataset } from '../../main/workflows/datasets/create';
import { scratchFolder } from '../support/cli';
import { randomKey, scratchWorkspace, smallDataset } from '../support/workspace';

const PAGE = 4096;

async function labelled(key?) {
  const db = await scratchWorkspace(undefined, { key });
  await createDataset(db, 'Mine', 'mine.csv', smallDataset());
  appendStep(db, 1, { kind: 'label' }, [{ row: 1, state: 'labelled', classId: 2, note: 'Seen twice' }]);
  return db;
}

function contents(db) {
  const { rows, columns, classes, labels } = loadDataset(db, 1);
  return [rows, columns.map(({ values, levels, codes }) => [values, levels, codes]), classes, labels];
}

test.each([
  ['plain', undefined],
  ['encrypted', randomKey()],
])('no flipped bit changes a value or a label unseen: %s', async (_, key) => {
  const db = await labelled(key);
  const saved = contents(db);
  // The bytes that hold records, at the end of each page that a dataset is read from.
  const pages = db.prepare(
    `SELECT pageno, unused FROM dbstat JOIN sqlite_schema USING (name) WHERE ncell > 0
     AND tbl_name IN ('dataset', 'data_table', 'data_column', 'column_cells', 'class', 'label_step', 'label_entry', 'label_digest')`,
  );
  const places = pages
    .all()
    .flatMap(({ pageno, unused }) => range(PAGE - unused).map((back) => pageno * PAGE - 1 - back));
  const bytes = readFileSync(db.close().name);
  const outcomes = { noticed: 0, harmless: 0, unseen: [] };
  for (const place of shuffled(places, createRandom(1, 'flips')).slice(0, key ? 100 : undefined)) {
    const flipped = Buffer.from(bytes);
    flipped[place] ^= 1 << (place % 3);
    writeFileSync(db.name, flipped);
    let opened;
    try {
      opened = await openWorkspace(db.name, { key });
      if (isDeepStrictEqual(contents(opened), saved)) outcomes.harmless++;
      else outcomes.unseen.push(place);
    } catch {
      outcomes.noticed++;
    }
    opened?.close();
  }
  expect(outcomes.unseen).toEqual([]);
  // Names and dates are not checked in a plain file, which shows that the copies did open.
  expect([outcomes.noticed > 0, outcomes.harmless > 0]).toEqual([true, !key]);
});

test.each([
  ["a column's values", "UPDATE column_cells SET levels = replace(levels, 'two', 'too')"],
  ["a dataset's labels", "UPDATE label_entry SET class_id = 1 WHERE note = 'Seen twice'"],
  ["a dataset's labels", 'DELETE FROM label_step WHERE id = 2'],
])('damage to %s is named when they are read, and fails a backup: %s', async (part, sql) => {
  const db = await labelled();
  db.exec(sql);
  const copy = join(scratchFolder(), 'backup.consilium');
  await copyWorkspace(db, copy);
  await expect(verifyCopy(copy, undefined, true)).rejects.toThrow(`damaged: ${part}`);
  await expect(settleBackup(copy)).rejects.toThrow('This backup is damaged');
  const reopened = await scratchWorkspace(copy);
  expect(() => contents(reopened)).toThrow(`damaged: ${part}`);
});

test('a later label does not hide earlier damage', async () => {
  const db = await labelled();
  db.exec('UPDATE label_entry SET class_id = 1');
  appendStep(db, 1, { kind: 'label' }, [{ row: 0, state: 'unsure' }]);
  const reopened = await scratchWorkspace(db.close().name);
  expect(() => latestEntries(reopened, 1)).toThrow(/damaged/);
});

test('a log that was rewritten and resealed reads as it now stands', async () => {
  const db = await labelled();
  expect(latestEntries(db, 1)[1].note).toBe('Seen twice');
  db.exec('UPDATE label_entry SET note = NULL');
  resealLabels(db, 1);
  expect(latestEntries(db, 1)[1].note).toBeNull();
});

test('columns of the first format get a digest, also where two are the same', async () => {
  const path = join(scratchFolder(), 'old.consilium');
  const old = await openWorkspace(path, { migrations: migrations.slice(0, 1) });
  old.exec(
    "INSERT INTO data_table VALUES (1, 1, '{}'); INSERT INTO dataset VALUES (1, 'A', 'a', NULL, 1, 'then')",
  );
  const insert = old.prepare("INSERT INTO data_column VALUES (1, ?, ?, 'feature', 'numeric', NULL, NULL, ?)");
  [56, 56, 7].forEach((value, place) =>
    insert.run(place, `x${place}`, Buffer.from(Float64Array.of(value).buffer)),
  );
  const db = await scratchWorkspace(old.close().name);
  expect(loadDataset(db, 1).columns.map(({ values }) => values[0])).toEqual([56, 56, 7]);
});
