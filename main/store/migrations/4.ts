import type { Database } from 'better-sqlite3';
import { BYTES_IN_A_PIECE, storeText, RESULT } from '../documents';
import { selectValue, selectValues } from '../sql';

// From this format on, the row of a read_time may be -1, for all of that step's and reader's other cases.
const SCHEMA = `
-- The JSON of a long task or result, whose own record holds an empty text. document is the task's position, or -1 for the result.
CREATE TABLE experiment_piece (
  experiment_id INTEGER NOT NULL REFERENCES experiment ON DELETE CASCADE,
  document INTEGER NOT NULL,
  position INTEGER NOT NULL,
  cells_id INTEGER NOT NULL REFERENCES column_cells,
  PRIMARY KEY (experiment_id, document, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX experiment_piece_by_cells ON experiment_piece (cells_id);
`;

export function toFormat4(db: Database): void {
  db.exec(SCHEMA);
  const long = 'SELECT experiment_id FROM experiment_result WHERE octet_length(result) >= ?';
  const update = db.prepare('UPDATE experiment_result SET result = ? WHERE experiment_id = ?');
  for (const id of selectValues<number>(db, long, BYTES_IN_A_PIECE)) {
    const json = selectValue<string>(db, 'SELECT result FROM experiment_result WHERE experiment_id = ?', id);
    update.run(storeText(db, [id, RESULT], json ?? ''), id);
  }
}
