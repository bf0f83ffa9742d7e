import { currentRows } from '@core/data/current-cases';
import { cellValue } from '@core/data/dataset';
import { loadDataset } from '../../main/store/datasets';
import { activeReader, ensureReader } from '../../main/store/readers';
import { importTable } from '../../main/workflows/datasets/create';
import { prepareTableUpdate, storeUpdate } from '../../main/workflows/datasets/update';
import { poolInThisThread } from './pool';
import { scratchWorkspace } from './workspace';

export const updateFixture = (name) => `tests/fixtures/updates/${name}`;

export async function readerSession() {
  const db = await scratchWorkspace();
  activeReader.write(db, { readerId: ensureReader(db, 'Reader A'), basis: 'clinical' });
  return { db, pool: poolInThisThread() };
}

export const importFile = (session, path, options = {}) =>
  importTable(session, { name: 'Study', source: path }, { path, options }, {});

/** Previews a file and stores that plan. Gives the preview. */
export async function updateFrom(session, datasetId, path, choices = {}, options = {}) {
  const { update, reading } = await prepareTableUpdate(session, datasetId, { path, options }, choices);
  if (!update) throw new Error(reading.questions[0].text);
  await storeUpdate(session.db, update);
  return update.plan.preview;
}

/** The cases that are in the dataset, each as its cells by column, with its row and label. */
export function storedCases(db, datasetId) {
  const dataset = loadDataset(db, datasetId);
  return currentRows(dataset).map((row) => ({
    ...Object.fromEntries(dataset.columns.map((column) => [column.name, cellValue(column, row)])),
    row,
    label: dataset.classes[dataset.labels[row]] ?? null,
  }));
}
