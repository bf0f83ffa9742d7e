import { basename } from 'node:path';
import type { Database } from 'better-sqlite3';
import { EXCLUDED, type Dataset } from '@core/data/dataset';
import { unlessIgnored } from '@core/data/edit-column';
import { firstColours } from '@core/data/positive-class';
import { withFewerLabels } from '@core/data/samples';
import { InputError } from '@core/errors';
import { textsOf } from '@core/notice';
import { countCodes } from '@core/numbers';
import type { Job } from '../../jobs/board';
import type { TableSource } from '../../jobs/operations/tables';
import { addImportNotes } from '../../store/dataset-notes';
import { insertDataset, type Storing } from '../../store/datasets';
import { appendStep, type NewEntry } from '../../store/label-log';
import { ensureClass } from '../labelling/classes';
import type { Session } from '../session';

/** Logs the labels that came with a file. */
function logImportedLabels(db: Database, datasetId: number, dataset: Dataset): void {
  const colours = firstColours(dataset.classes, countCodes(dataset.labels, dataset.classes.length), dataset);
  const classIds = dataset.classes.map((name, index) => ensureClass(db, datasetId, name, colours[index]));
  const setAside = new Map(dataset.setAside?.map((one) => [one.row, one]));
  const entries: NewEntry[] = [];
  const ofClass = classIds.map((): number[] => []);
  for (let row = 0; row < dataset.rows; row++) {
    const label = dataset.labels[row];
    const aside =
      label < 0 && (setAside.get(row) ?? (label === EXCLUDED && { row, state: 'excluded' as const }));
    if (aside) entries.push(aside);
    if (label < 0) continue;
    const [classId, rows] = [classIds[label], ofClass[label]];
    if (rows.push(row) === 1) entries.push({ rows, state: 'labelled', classId, basis: 'imported' });
  }
  appendStep(db, datasetId, { kind: 'source' }, entries);
}

export function createDataset(
  db: Database,
  name: string,
  source: string,
  dataset: Dataset,
  { signal, alongside }: Storing = {},
): Promise<number> {
  return insertDataset(
    db,
    name,
    source,
    { ...dataset, columns: dataset.columns.map(unlessIgnored) },
    {
      signal,
      alongside(datasetId) {
        logImportedLabels(db, datasetId, dataset);
        alongside?.(datasetId);
      },
    },
  );
}

export type TableImport = { name: string; source: string; labelledShare?: number };

export async function importTable(
  { db, pool }: Session,
  { name, source, labelledShare = 1 }: TableImport,
  file: TableSource,
  { signal }: Job,
): Promise<number> {
  const { dataset, warnings } = await pool.run('formats/read', file, { signal, urgent: true });
  if (dataset.tiles)
    throw new InputError('This table holds the tiles of slides. Import it with their folder.');
  const kept = labelledShare < 1 ? withFewerLabels(dataset, labelledShare) : dataset;
  const alongside = (datasetId: number) =>
    addImportNotes(db, datasetId, basename(file.path), { Notes: textsOf(warnings) });
  return createDataset(db, name, source, kept, { signal, alongside });
}
