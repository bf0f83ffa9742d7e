export const FORMAT_1 = `
  CREATE TABLE dataset (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    source TEXT NOT NULL,
    label_name TEXT,
    table_id INTEGER NOT NULL REFERENCES data_table,
    created_at TEXT NOT NULL
  ) STRICT;

  -- A dataset's values at one time. It is never edited, so an experiment can rest on it.
  CREATE TABLE data_table (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rows INTEGER NOT NULL,
    origin TEXT NOT NULL
  ) STRICT;

  CREATE TABLE data_column (
    table_id INTEGER NOT NULL REFERENCES data_table ON DELETE CASCADE,
    position INTEGER NOT NULL,
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    type TEXT NOT NULL,
    info TEXT,
    levels TEXT,
    cells BLOB NOT NULL,
    PRIMARY KEY (table_id, position)
  ) STRICT;

  CREATE TABLE import_note (
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    topic TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;

  -- A merged class stays, so that the log is never rewritten.
  CREATE TABLE class (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    name TEXT NOT NULL,
    colour INTEGER NOT NULL,
    merged_into INTEGER
  ) STRICT;

  CREATE TABLE reader (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE) STRICT;

  CREATE TABLE setting (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  -- One action of a reader, however many cases it changed. Undo and redo are steps too.
  CREATE TABLE label_step (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    kind TEXT NOT NULL,
    reverts INTEGER,
    reader_id INTEGER REFERENCES reader,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX label_step_by_dataset ON label_step (dataset_id);

  -- The append-only log. A case's label is its latest entry in round 1; round 2 is the blind second read.
  CREATE TABLE label_entry (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    step_id INTEGER NOT NULL REFERENCES label_step ON DELETE CASCADE,
    dataset_id INTEGER NOT NULL,
    row INTEGER NOT NULL,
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
    given_in INTEGER
  ) STRICT;
  CREATE INDEX label_entry_by_case ON label_entry (dataset_id, row);
  CREATE INDEX label_entry_by_step ON label_entry (step_id);

  -- An image without a dataset belongs to an import that has not finished.
  CREATE TABLE image (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER REFERENCES dataset ON DELETE CASCADE,
    row INTEGER,
    name TEXT NOT NULL,
    path TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    perceptual_hash TEXT NOT NULL,
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    outline TEXT NOT NULL,
    outline_source TEXT NOT NULL,
    doubt TEXT,
    UNIQUE (dataset_id, row)
  ) STRICT;

  CREATE TABLE image_copy (
    image_id INTEGER PRIMARY KEY REFERENCES image ON DELETE CASCADE,
    thumbnail BLOB NOT NULL,
    view BLOB NOT NULL
  ) STRICT;

  -- What the history lists. The bulky parts are in tables of their own.
  CREATE TABLE experiment (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER NOT NULL REFERENCES dataset ON DELETE CASCADE,
    table_id INTEGER NOT NULL REFERENCES data_table,
    kind TEXT NOT NULL CHECK (kind IN ('run', 'study')),
    name TEXT NOT NULL,
    note TEXT NOT NULL DEFAULT '',
    starred INTEGER NOT NULL DEFAULT 0,
    spec TEXT NOT NULL,
    with_accepted INTEGER NOT NULL,
    labels_hash TEXT NOT NULL,
    app_version TEXT NOT NULL,
    status TEXT NOT NULL CHECK (status IN ('running', 'interrupted', 'done', 'failed', 'cancelled')),
    error TEXT,
    headline TEXT,
    rerun_of INTEGER,
    created_at TEXT NOT NULL,
    finished_at TEXT,
    deleted_at TEXT
  ) STRICT;

  CREATE TABLE experiment_snapshot (
    experiment_id INTEGER PRIMARY KEY REFERENCES experiment ON DELETE CASCADE,
    classes TEXT NOT NULL,
    provenance TEXT NOT NULL,
    labels BLOB NOT NULL
  ) STRICT;

  CREATE TABLE experiment_task (
    experiment_id INTEGER NOT NULL REFERENCES experiment ON DELETE CASCADE,
    position INTEGER NOT NULL,
    result TEXT NOT NULL,
    PRIMARY KEY (experiment_id, position)
  ) STRICT;

  CREATE TABLE experiment_result (
    experiment_id INTEGER PRIMARY KEY REFERENCES experiment ON DELETE CASCADE,
    result TEXT NOT NULL
  ) STRICT;

  -- Support vectors are case data, so a model goes with the dataset that it was trained on.
  CREATE TABLE model (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset_id INTEGER REFERENCES dataset ON DELETE CASCADE,
    experiment_id INTEGER REFERENCES experiment ON DELETE SET NULL,
    name TEXT NOT NULL,
    created_at TEXT NOT NULL,
    summary TEXT NOT NULL,
    file TEXT NOT NULL
  ) STRICT;
  `;
