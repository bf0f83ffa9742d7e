import type { Handlers } from '@core/contract';
import { currentColumn } from '@core/data/current-cases';
import type { Dataset } from '@core/data/dataset';
import { withoutIdentifiers } from '@core/data/disclosure';
import { findIdentifiers, IDENTIFIER_KINDS } from '@core/data/identifiers';
import { summariseColumn, type ColumnSummary } from '@core/data/summary';
import { nextTurn } from '../files/turns';
import {
  datasetInfo,
  datasetRecord,
  deleteDataset,
  listDatasets,
  loadDataset,
  renameDataset,
  tableOf,
} from '../store/datasets';
import { columnInfos } from '../store/tables';
import { writeTestLock } from '../store/test-locks';
import { cellBlock, currentNotes, rowsInView } from '../workflows/datasets/browse';
import { correctDataset, listChanges, undoChange } from '../workflows/datasets/changes';
import { erase, previewErasure, requireIdle } from '../workflows/datasets/erase';
import { loadCurated } from '../workflows/datasets/update';
import { saveFromWorker, saveTiles } from '../workflows/exports';
import { learnableCases, lockTestSet, testSetInfo } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';

export function datasetsHandlers(session: Session): Handlers<'datasets' | 'testSets'> {
  const { db, pool } = session;

  return {
    'datasets/list': () => listDatasets(db),
    'datasets/get': ({ datasetId }) => datasetInfo(db, datasetId),
    'datasets/columns': ({ datasetId }) => columnInfos(db, datasetRecord(db, datasetId).tableId),
    'datasets/notes': ({ datasetId }) => currentNotes(db, datasetId),
    'datasets/summaries': async ({ datasetId, columns }) => {
      const summaries: [string, ColumnSummary][] = [];
      const table = tableOf(db, datasetId);
      for (const column of table.columns.filter(({ name }) => columns.includes(name))) {
        const kind = findIdentifiers(table).get(column.name);
        const identifier = kind && IDENTIFIER_KINDS[kind];
        summaries.push([column.name, { ...summariseColumn(currentColumn(column, table)), identifier }]);
        // Each sorts a whole column, so other requests get a turn in between.
        await nextTurn();
      }
      return summaries;
    },

    'datasets/cells': (request) => cellBlock(session, request),
    'datasets/rowsInView': ({ datasetId, view }) => rowsInView(session, datasetId, view),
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

    'datasets/export': ({ datasetId, format, withIdentifiers }) => {
      const { name } = datasetRecord(db, datasetId);
      function cases(): Dataset {
        const { dataset } = loadCurated(db, datasetId);
        // CSV cannot say that a column is ignored, so it would come back as a feature.
        const columns = dataset.columns.filter(
          ({ role }) => role !== 'ignored' || format === 'xlsx' || format === 'arff',
        );
        return withIdentifiers ? { ...dataset, columns } : dataset;
      }
      if (format === 'tiles')
        return saveTiles(session, datasetId, name, () =>
          withIdentifiers ? cases() : withoutIdentifiers(cases()),
        );
      return saveFromWorker(session, name, format, 'formats/writeDataset', () => ({
        dataset: cases(),
        name,
        format,
        anonymise: !withIdentifiers,
      }));
    },

    'datasets/erasure': (erasure) => previewErasure(db, erasure),
    'datasets/erase': ({ deleteModels, ...erasure }) =>
      session.jobs.run({ title: 'Erasing' }, async (job) => ({
        summary: await erase(session, erasure, deleteModels, job),
      })),
    'datasets/delete': ({ datasetId }) => {
      requireIdle(db, datasetId);
      // It may be gone although its cells could not be overwritten yet.
      return deleteDataset(db, datasetId).finally(() => session.changed('datasets', 'experiments', 'models'));
    },

    'testSets/get': ({ datasetId }) => testSetInfo(db, datasetId),
    'testSets/lock': ({ datasetId, ...rule }) => lockTestSet(session, datasetId, rule),
    'testSets/unlock': ({ datasetId }) => writeTestLock(db, datasetId, null),
  };
}
