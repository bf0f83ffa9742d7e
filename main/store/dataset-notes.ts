import type { Database } from 'better-sqlite3';
import type { ImportNote } from '@core/contract/datasets';
import { studyDetails, type StudyDetails } from '@core/report/study-details';
import { selectRows, selectValue } from './sql';

/** Keeps what an import found, so that it can be read after the import screen has gone. */
export function addImportNotes(
  db: Database,
  datasetId: number,
  source: string,
  notes: Readonly<Record<string, readonly string[]>>,
  changeId: number | null = null,
): void {
  const insert = db.prepare(
    'INSERT INTO import_note (dataset_id, topic, text, change_id) VALUES (?, ?, ?, ?)',
  );
  for (const [topic, texts] of Object.entries(notes))
    for (const text of texts) insert.run(datasetId, `${topic} (${source})`, text, changeId);
}

/** Without those of a change that was undone. */
export function listImportNotes(db: Database, datasetId: number): ImportNote[] {
  const sql = `SELECT topic, text FROM import_note WHERE dataset_id = ?
    AND NOT EXISTS (SELECT 1 FROM dataset_change WHERE reverts = change_id) ORDER BY rowid`;
  return selectRows(db, sql, datasetId);
}

export function loadStudyDetails(db: Database, datasetId: number): StudyDetails {
  const sql = 'SELECT json_group_object(name, text) FROM study_detail WHERE dataset_id = ?';
  return studyDetails.parse(JSON.parse(selectValue(db, sql, datasetId) ?? '{}'));
}

/** Those that are left out stay as they are. */
export function storeStudyDetails(db: Database, datasetId: number, details: StudyDetails): void {
  const put = db.prepare('INSERT OR REPLACE INTO study_detail VALUES (?, ?, ?)');
  db.transaction(() => {
    for (const [name, text] of Object.entries(details)) put.run(datasetId, name, text);
  })();
}
