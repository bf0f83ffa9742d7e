import type { Handlers } from '@core/contract';
import { namesCases } from '@core/data/dataset';
import { modelFileOf } from '@core/models/model-file';
import { rankingRows } from '@core/report/spreadsheets';
import { loadStudyDetails, storeStudyDetails } from '../store/dataset-notes';
import { datasetRecord } from '../store/datasets';
import { experimentRecord } from '../store/experiments';
import { loadModel, modelInfo } from '../store/models';
import { loadTable } from '../store/tables';
import { openResult } from '../workflows/experiments/history';
import {
  saveCard,
  saveFromWorker,
  saveRunReport,
  saveSheet,
  saveValidationReport,
} from '../workflows/exports';
import type { Session } from '../workflows/session';

export function reportsHandlers(session: Session): Handlers<'reports'> {
  const { db } = session;
  return {
    'reports/save': ({ experimentId, format }) => saveRunReport(session, experimentId, format),
    'reports/saveValidation': ({ validationId, format }) =>
      saveValidationReport(session, validationId, format),
    'reports/saveRunCard': async ({ experimentId, format }) => {
      const file = modelFileOf(
        await openResult(session, experimentId),
        experimentRecord(db, experimentId).name,
      );
      return saveCard(session, file, experimentId, format);
    },
    'reports/saveModelCard': ({ modelId, format }) =>
      saveCard(session, loadModel(db, modelId), modelInfo(db, modelId).experimentId, format),

    'reports/details': ({ datasetId }) => loadStudyDetails(db, datasetId),
    'reports/setDetails': ({ datasetId, details }) =>
      storeStudyDetails(db, datasetRecord(db, datasetId).id, details),

    'reports/saveSheet': ({ experimentId, sheet, format, withIdentifiers }) => {
      const { name, tableId } = experimentRecord(db, experimentId);
      const result = () => openResult(session, experimentId);
      if (sheet === 'ranking')
        return saveSheet(session, `${name} ranking`, format, async () => rankingRows(await result()));
      const { rows, columns } = loadTable(db, tableId);
      const named = { rows, columns: columns.filter(({ role }) => namesCases(role)) };
      const table = async () =>
        withIdentifiers ? named : session.pool.run('tables/pseudonymised', named, { urgent: true });
      const input = async () => ({ result: await result(), table: await table(), format });
      return saveFromWorker(session, `${name} predictions`, format, 'experiments/predictionSheet', input);
    },
  };
}
