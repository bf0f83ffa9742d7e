import type { Database } from 'better-sqlite3';
import type { Predictor } from '@core/data/blocks';
import { datasetOrigin } from '@core/data/dataset';
import { samples } from '@core/data/samples';
import { withBlocks } from '@core/imaging/extractors';
import { isOpen } from '@core/labelling/opinions';
import { readStoredModel } from '@core/models/model-file';
import { summariseModel } from '@core/models/summary';
import { fairOrder } from '@core/resampling/fair-sample';
import { bytesOf } from '@core/stored';
import { appendStep, resealLabels, wholeLog, type NewEntry } from '../label-log';
import { selectValues } from '../sql';
import { cellsDigest } from '../tables';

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

-- Of a dataset's whole label log.
CREATE TABLE label_digest (
  dataset_id INTEGER PRIMARY KEY REFERENCES dataset ON DELETE CASCADE,
  digest TEXT NOT NULL
) STRICT;

-- What is left of a deleted experiment: it was given the first size rows, but for the locked ones.
CREATE TABLE deleted_use (
  dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
  size INTEGER NOT NULL,
  locked TEXT NOT NULL
) STRICT;

-- The history and the models lead with a test set's figures, which only the results held.
UPDATE experiment SET headline = json_set(headline, '$.onTest', json('true'),
    '$.accuracy', result -> '$.test.metrics.accuracy.value',
    '$.balancedAccuracy', result -> '$.test.metrics.balancedAccuracy.value',
    '$.auc', result -> '$.test.metrics.auc.value')
  FROM experiment_result WHERE experiment_id = id AND result ->> '$.test.cases' > 0;
UPDATE model SET file = json_set(file, '$.training.test',
    json_object('cases', result -> '$.test.cases', 'metrics', result -> '$.test.metrics'))
  FROM experiment_result WHERE experiment_result.experiment_id = model.experiment_id AND result ->> '$.test.cases' > 0;

-- A read belongs to its pack, so reads that a later pack replaced stand again.
ALTER TABLE label_entry ADD COLUMN reading INTEGER;
UPDATE label_entry SET reading = (
  SELECT sent_pack.step_id FROM label_step JOIN pack_return ON pack_return.step_id = coalesce(reverts, label_step.id)
  JOIN sent_pack ON sent_pack.id = pack_id WHERE label_step.id = label_entry.step_id
) WHERE round = 2;

ALTER TABLE pack_return ADD COLUMN signature TEXT;
ALTER TABLE pack_return ADD COLUMN reader_id INTEGER REFERENCES reader;

-- The table that a pack was made from: the one that the next change replaced, or else today's.
ALTER TABLE sent_pack ADD COLUMN table_id INTEGER REFERENCES data_table;
UPDATE sent_pack SET table_id = (
  SELECT coalesce(table_before, dataset.table_id) FROM label_step JOIN dataset ON dataset.id = label_step.dataset_id
  LEFT JOIN dataset_change AS later ON later.dataset_id = dataset.id AND later.created_at > label_step.created_at AND table_before IS NOT NULL
  WHERE label_step.id = step_id ORDER BY later.id
);

-- The change that brought the note, whose undoing takes it away.
ALTER TABLE import_note ADD COLUMN change_id INTEGER;

-- Places are in the pixels of the finest level.
CREATE TABLE slide (
  image_id INTEGER PRIMARY KEY REFERENCES image ON DELETE CASCADE,
  width INTEGER NOT NULL,
  height INTEGER NOT NULL,
  microns_per_pixel REAL,
  tissue_tiles INTEGER NOT NULL,
  side REAL NOT NULL,
  x BLOB NOT NULL,
  y BLOB NOT NULL
) STRICT;

CREATE TABLE slide_features (
  image_id INTEGER PRIMARY KEY REFERENCES slide ON DELETE CASCADE,
  digest BLOB NOT NULL,
  features BLOB NOT NULL
) STRICT;

CREATE TABLE slide_region (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  image_id INTEGER NOT NULL REFERENCES slide ON DELETE CASCADE,
  class_id INTEGER NOT NULL REFERENCES class ON DELETE CASCADE,
  reader_id INTEGER REFERENCES reader,
  removed_by INTEGER REFERENCES reader,
  drawn_at TEXT NOT NULL,
  rings TEXT NOT NULL
) STRICT;
CREATE INDEX slide_region_image ON slide_region (image_id);
ALTER TABLE experiment_snapshot ADD COLUMN regions TEXT NOT NULL DEFAULT '[]';

-- The key stands for the file, its regions and the extractor. stopped_at is set while no import has the slide in hand.
CREATE TABLE slide_source (
  image_id INTEGER PRIMARY KEY REFERENCES slide ON DELETE CASCADE,
  key TEXT NOT NULL,
  root TEXT NOT NULL,
  target_id INTEGER REFERENCES dataset ON DELETE CASCADE,
  extractor TEXT NOT NULL,
  stopped_at INTEGER,
  findings BLOB NOT NULL,
  regions TEXT NOT NULL
) STRICT;
CREATE INDEX slide_source_key ON slide_source (key);

-- Not for speed: each is a second copy, which SQLite keeps up and can compare with the first.
CREATE INDEX dataset_copy ON dataset (table_id);
CREATE INDEX data_table_copy ON data_table (rows, removed);
CREATE INDEX class_copy ON class (dataset_id, name, merged_into, deleted);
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

/** Cells of format 1 have no digest, and may be the same as others. */
function digestCells(db: Database): void {
  type Cells = { levels: string | null; cells: Buffer };
  const read = db.prepare<[number], Cells>('SELECT levels, cells FROM column_cells WHERE id = ?');
  const find = db.prepare<[Buffer], number>('SELECT id FROM column_cells WHERE digest = ?').pluck();
  const share = db.prepare('UPDATE data_column SET cells_id = ? WHERE cells_id = ?');
  const update = db.prepare('UPDATE column_cells SET digest = ? WHERE id = ?');
  for (const id of selectValues<number>(db, 'SELECT id FROM column_cells WHERE digest IS NULL')) {
    const { levels, cells } = read.get(id) as Cells;
    const digest = cellsDigest(levels, cells);
    const same = find.get(digest);
    if (same === undefined) update.run(digest, id);
    else share.run(same, id);
  }
  db.exec('DELETE FROM column_cells WHERE digest IS NULL');
}

/** A workspace that holds a user's data already is offered a passphrase, and not held up for one. */
function noteOwnData(db: Database): void {
  db.prepare(
    `INSERT INTO setting SELECT 'plainBecause', '"inherited"'
     WHERE EXISTS (SELECT 1 FROM dataset WHERE source NOT IN (SELECT value FROM json_each(?))
       UNION ALL SELECT 1 FROM model WHERE dataset_id IS NULL
       UNION ALL SELECT 1 FROM dataset_change UNION ALL SELECT 1 FROM validation)`,
  ).run(JSON.stringify(Object.values(samples).map(({ credit }) => credit)));
}

/** The readers of a pack shared one label a case. What each said last becomes a read of their own. */
function separateReaders(db: Database, datasetId: number): void {
  const own = new Map<string, NewEntry>();
  const readers = new Map<number, Set<number | null>>();
  for (const entry of wholeLog(db, datasetId)) {
    const { row, readerId, actorId } = entry;
    const seen = readers.get(row) ?? new Set();
    readers.set(row, isOpen(entry) ? seen : seen.add(readerId));
    const queue = [...seen].some((other) => other !== actorId) ? 'sighted' : 'pack';
    if (readerId === actorId && !entry.accepted) own.set(`${row} ${actorId}`, { ...entry, round: 2, queue });
    else own.delete(`${row} ${actorId}`);
  }
  const cleared = [...readers.keys()].map((row): NewEntry => ({ row, state: 'unlabelled' }));
  if (cleared.length > 0) appendStep(db, datasetId, { kind: 'restore' }, [...cleared, ...own.values()]);
}

export function toFormat3(db: Database): void {
  db.exec(SCHEMA);
  nameBlocks(db);
  storeFairOrders(db);
  summariseModels(db);
  digestCells(db);
  for (const id of selectValues<number>(db, 'SELECT id FROM dataset')) resealLabels(db, id);
  for (const id of selectValues<number>(db, 'SELECT dataset_id FROM received_pack')) separateReaders(db, id);
  noteOwnData(db);
}
