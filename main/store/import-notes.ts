import type { Database } from 'better-sqlite3';
import type { ImportNote } from '@core/contract/datasets';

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

export function listImportNotes(db: Database, datasetId: number): ImportNote[] {
  return db
    .prepare<[number], ImportNote>('SELECT topic, text FROM import_note WHERE dataset_id = ? ORDER BY rowid')
    .all(datasetId);
}
