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
): void {
  const insert = db.prepare('INSERT INTO import_note (dataset_id, topic, text) VALUES (?, ?, ?)');
  for (const [topic, texts] of Object.entries(notes))
    for (const text of texts) insert.run(datasetId, `${topic} (${source})`, text);
}

export const listImportNotes = (db: Database, datasetId: number): ImportNote[] =>
  selectRows(db, 'SELECT topic, text FROM import_note WHERE dataset_id = ? ORDER BY rowid', datasetId);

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
