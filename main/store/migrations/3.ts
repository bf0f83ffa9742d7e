import type { Database } from 'better-sqlite3';
import type { Predictor } from '@core/data/blocks';
import { datasetOrigin } from '@core/data/dataset';
import { withBlocks } from '@core/imaging/extractors';
import { readStoredModel } from '@core/models/model-file';
import { summariseModel } from '@core/models/summary';
import { fairOrder } from '@core/resampling/fair-sample';
import { bytesOf } from '@core/stored';

const SCHEMA = `
-- A dataset's fair order at each size at which it was labelled, so that it does not rest on the random generator.
CREATE TABLE fair_order (
  dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
  size INTEGER NOT NULL,
  rows BLOB NOT NULL,
  PRIMARY KEY (dataset_id, size)
) STRICT;

-- A finished task is only a way to resume, and those of earlier formats cannot be combined with today's.
DELETE FROM experiment_task;
`;

function nameBlocks(db: Database): void {
  const tables = db.prepare<[], { id: number; origin: string }>('SELECT id, origin FROM data_table').all();
  const names = db.prepare<[number], Predictor>('SELECT name FROM data_column WHERE table_id = ?');
  const update = db.prepare('UPDATE data_column SET info = ? WHERE table_id = ? AND name = ?');
  db.exec("UPDATE data_column SET info = json_set(info, '$.block', 'measures') WHERE info IS NOT NULL");
  for (const { id, origin } of tables)
    for (const { name, info } of withBlocks(names.all(id), datasetOrigin.parse(JSON.parse(origin))))
      if (info) update.run(JSON.stringify(info), id, name);
}

/** Only the sizes were kept, in a setting. */
function storeFairOrders(db: Database): void {
  const sizes = db.prepare<[], { id: number; size: number }>(
    `SELECT dataset.id, sizes.value AS size FROM dataset JOIN setting ON setting.name = 'fairSample ' || dataset.id, json_each(setting.value, '$.sizes') AS sizes
     UNION SELECT dataset.id, rows FROM dataset JOIN data_table ON data_table.id = table_id`,
  );
  const insert = db.prepare('INSERT INTO fair_order VALUES (?, ?, ?)');
  for (const { id, size } of sizes.all()) insert.run(id, size, bytesOf(Int32Array.from(fairOrder(size))));
}

function summariseModels(db: Database): void {
  const file = db.prepare<[number], string>('SELECT file FROM model WHERE id = ?').pluck();
  const update = db.prepare('UPDATE model SET summary = ? WHERE id = ?');
  for (const id of db.prepare<[], number>('SELECT id FROM model').pluck().all())
    update.run(JSON.stringify(summariseModel(readStoredModel(JSON.parse(file.get(id) ?? '')))), id);
}

export function toFormat3(db: Database): void {
  db.exec(SCHEMA);
  nameBlocks(db);
  storeFairOrders(db);
  summariseModels(db);
}
