import { setImmediate } from 'node:timers/promises';
import type { Handlers } from '@core/contract';
import { currentColumn } from '@core/data/current-cases';
import { summariseColumn, type ColumnSummary } from '@core/data/summary';
import { InputError } from '@core/errors';
import { listImportNotes } from '../store/dataset-notes';
import {
  datasetInfo,
  datasetRecord,
  deleteDataset,
  listDatasets,
  loadDataset,
  renameDataset,
  tableOf,
} from '../store/datasets';
import { runningExperiments } from '../store/experiments';
import { columnInfos } from '../store/tables';
import { writeTestLock } from '../store/test-locks';
import { cellBlock, rowsInView } from '../workflows/datasets/browse';
import { correctDataset, listChanges, undoChange } from '../workflows/datasets/changes';
import { loadCurated } from '../workflows/datasets/update';
import { saveFromWorker } from '../workflows/exports';
import { learnableCases, lockTestSet, testSetInfo } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';

export function datasetsHandlers(session: Session): Handlers<'datasets' | 'testSets'> {
  const { db, pool } = session;
  return {
    'datasets/list': () => listDatasets(db),
    'datasets/get': ({ datasetId }) => datasetInfo(db, datasetId),
    'datasets/columns': ({ datasetId }) => columnInfos(db, datasetRecord(db, datasetId).tableId),
    'datasets/notes': ({ datasetId }) => listImportNotes(db, datasetId),
    'datasets/summaries': async ({ datasetId, columns }) => {
      const summaries: [string, ColumnSummary][] = [];
      const table = tableOf(db, datasetId);
      for (const column of table.columns.filter(({ name }) => columns.includes(name))) {
        summaries.push([column.name, summariseColumn(currentColumn(column, table))]);
        // Each sorts a whole column, so other requests get a turn in between.
        await setImmediate();
      }
      return summaries;
    },

    'datasets/cells': (request) => cellBlock(db, request),
    'datasets/rowsInView': ({ datasetId, view }) => rowsInView(db, datasetId, view),
    'datasets/check': ({ datasetId }) => pool.run('updates/check', { dataset: loadDataset(db, datasetId) }),

    'datasets/questions': ({ datasetId }) => {
      const dataset = { ...loadDataset(db, datasetId), labels: learnableCases(db, datasetId).labels };
      return pool.run('datasets/questions', dataset);
    },

    'datasets/rename': ({ datasetId, name }) => renameDataset(db, datasetId, name),

    'datasets/changes': ({ datasetId }) => listChanges(db, datasetId),
    'datasets/correct': ({ datasetId, correction }) => correctDataset(db, datasetId, correction),
    'datasets/undo': async ({ datasetId, changeId }) => ({
      summary: await undoChange(db, datasetId, changeId),
    }),

    'datasets/export': ({ datasetId, format, withIgnored }) => {
      const { name } = datasetRecord(db, datasetId);
      return saveFromWorker(session, name, format, 'formats/writeDataset', () => {
        const { dataset } = loadCurated(db, datasetId);
        // CSV cannot say that a column is ignored, so it would come back as a feature.
        const columns = dataset.columns.filter(
          ({ role }) => role !== 'ignored' || format !== 'csv' || withIgnored,
        );
        return { dataset: { ...dataset, columns }, name, format };
      });
    },

    'datasets/delete': ({ datasetId }) => {
      if (runningExperiments(db).some((running) => running.datasetId === datasetId)) {
        throw new InputError('An experiment is running on this dataset. Cancel it first.');
      }
      deleteDataset(db, datasetId);
    },

    'testSets/get': ({ datasetId }) => testSetInfo(db, datasetId),
    'testSets/lock': ({ datasetId, ...rule }) => lockTestSet(db, datasetId, rule),
    'testSets/unlock': ({ datasetId }) => writeTestLock(db, datasetId, null),
  };
}
