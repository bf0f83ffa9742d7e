/** Cases that one step gave the same label share a record, so that labelling 500,000 is a write of a few megabytes. */
export const FORMAT_2 = `
  -- The append-only log. A case's label is its latest entry in round 1; round 2 is the blind second read.
  CREATE TABLE label_batch (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    step_id INTEGER NOT NULL REFERENCES label_step ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL,
    round INTEGER NOT NULL CHECK (round IN (1, 2)),
    state TEXT NOT NULL CHECK (state IN ('labelled', 'unlabelled', 'unsure', 'excluded')),
    class_id INTEGER CHECK ((class_id IS NOT NULL) = (state = 'labelled')),
    reader_id INTEGER REFERENCES reader,
    basis TEXT,
    note TEXT,
    queue TEXT,
    suggestion_visible INTEGER NOT NULL,
    accepted INTEGER NOT NULL,
    -- The step that first gave the label, where this entry only restores or annotates it.
    given_in INTEGER,
    -- The cases, as an ascending JSON list.
    rows TEXT NOT NULL
  ) STRICT;

  INSERT INTO label_batch
    SELECT min(id), step_id, dataset_id, round, state, class_id, reader_id, basis, note, queue,
           suggestion_visible, accepted, given_in, json_group_array(row ORDER BY row)
    FROM label_entry
    GROUP BY step_id, dataset_id, round, state, class_id, reader_id, basis, note, queue,
             suggestion_visible, accepted, given_in;

  DROP TABLE label_entry;
  ALTER TABLE label_batch RENAME TO label_entry;
  CREATE INDEX label_entry_by_step ON label_entry (step_id);

  ALTER TABLE class ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;

  -- What a step of the label log did to a class. Before it is added, a class counts as deleted.
  CREATE TABLE class_change (
    step_id INTEGER NOT NULL REFERENCES label_step ON DELETE CASCADE,
    class_id INTEGER NOT NULL REFERENCES class ON DELETE CASCADE,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    PRIMARY KEY (step_id, class_id)
  ) STRICT;
  
  -- A column's cells, which every table that holds them shares. Those of format 1 have no digest.
  CREATE TABLE column_cells (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    digest BLOB UNIQUE,
    levels TEXT,
    cells BLOB NOT NULL
  ) STRICT;
  INSERT INTO column_cells (id, levels, cells) SELECT rowid, levels, cells FROM data_column;

  CREATE TABLE table_column (
    table_id INTEGER NOT NULL REFERENCES data_table ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    type TEXT NOT NULL,
    info TEXT,
    cells_id INTEGER NOT NULL REFERENCES column_cells,
    PRIMARY KEY (table_id, position)
  ) STRICT, WITHOUT ROWID;
  INSERT INTO table_column SELECT table_id, position, name, role, type, info, rowid FROM data_column;
  DROP TABLE data_column;
  ALTER TABLE table_column RENAME TO data_column;
  CREATE INDEX data_column_by_cells ON data_column (cells_id);

  -- The rows whose cases are gone. A row is never given to another case.
  ALTER TABLE data_table ADD COLUMN removed TEXT NOT NULL DEFAULT '[]';

  -- The append-only log of corrections and updates. An undo is a change too, and names the one that it reverts.
  CREATE TABLE dataset_change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    summary TEXT NOT NULL,
    reverts INTEGER,
    table_before INTEGER REFERENCES data_table,
    details TEXT NOT NULL,
    reader_id INTEGER REFERENCES reader,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX dataset_change_by_dataset ON dataset_change (dataset_id);
  
  -- A pack that was saved here. Only this record can tell which case a code stands for.
  CREATE TABLE sent_pack (
    id TEXT PRIMARY KEY,
    step_id INTEGER NOT NULL REFERENCES label_step ON DELETE CASCADE,
    title TEXT NOT NULL,
    blind INTEGER NOT NULL,
    contents TEXT NOT NULL
  ) STRICT;

  -- The step that brought in a file of reads.
  CREATE TABLE pack_return (
    step_id INTEGER PRIMARY KEY REFERENCES label_step ON DELETE CASCADE,
    pack_id TEXT NOT NULL REFERENCES sent_pack ON DELETE CASCADE,
    saved_at TEXT NOT NULL
  ) STRICT;

  -- A dataset that is someone else's pack, to be read here.
  CREATE TABLE received_pack (
    dataset_id INTEGER PRIMARY KEY REFERENCES dataset ON DELETE CASCADE,
    pack_id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    instructions TEXT NOT NULL
  ) STRICT;

  -- When a read was made, where that was before the step that logged it.
  CREATE TABLE read_time (
    step_id INTEGER NOT NULL REFERENCES label_step ON DELETE CASCADE,
    row INTEGER NOT NULL,
    reader_id INTEGER NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (step_id, row, reader_id)
  ) STRICT, WITHOUT ROWID;
  
  -- It goes with its model, and with the dataset that its cases came from, if they came from one.
  CREATE TABLE validation (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model_id INTEGER NOT NULL REFERENCES model ON DELETE CASCADE,
    dataset_id INTEGER REFERENCES dataset ON DELETE CASCADE,
    source_name TEXT NOT NULL,
    created_at TEXT NOT NULL,
    headline TEXT NOT NULL,
    result TEXT NOT NULL
  ) STRICT;

  CREATE TABLE test_lock (
    dataset_id INTEGER PRIMARY KEY REFERENCES dataset ON DELETE CASCADE,
    lock TEXT NOT NULL
  ) STRICT;

  -- One row for each look at a locked test set. It outlasts the run and the lock.
  CREATE TABLE test_scoring (
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    experiment_id INTEGER REFERENCES experiment ON DELETE SET NULL,
    rows TEXT NOT NULL
  ) STRICT;
  
  -- What only the author knows, for a dataset's reports.
  CREATE TABLE study_detail (
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (dataset_id, name)
  ) STRICT;
  `;
