import type { Handlers } from '@core/contract';
import type { reportsContract } from '@core/contract/reports';
import { rankingRows } from '@core/report/spreadsheets';
import { loadStudyDetails, storeStudyDetails } from '../store/dataset-notes';
import { datasetRecord } from '../store/datasets';
import { experimentRecord } from '../store/experiments';
import { loadTable } from '../store/tables';
import { openResult } from '../workflows/experiments/history';
import {
  experimentSubject,
  saveFromWorker,
  saveReport,
  saveSheet,
  validationSubject,
  validationTitle,
} from '../workflows/exports';
import type { Session } from '../workflows/session';

export function reportsHandlers(session: Session): Handlers<typeof reportsContract> {
  const { db } = session;
  return {
    'reports/save': ({ experimentId, format }) =>
      saveReport(session, experimentRecord(db, experimentId).name, format, () =>
        experimentSubject(session, experimentId),
      ),

    'reports/saveValidation': ({ validationId, format }) =>
      saveReport(session, validationTitle(session, validationId), format, () =>
        validationSubject(session, validationId),
      ),

    'reports/details': ({ datasetId }) => loadStudyDetails(db, datasetId),
    'reports/setDetails': ({ datasetId, details }) =>
      storeStudyDetails(db, datasetRecord(db, datasetId).id, details),

    'reports/saveSheet': ({ experimentId, sheet, format }) => {
      const { name, tableId } = experimentRecord(db, experimentId);
      const result = () => openResult(session, experimentId);
      if (sheet === 'ranking')
        return saveSheet(session, `${name} ranking`, format, async () => rankingRows(await result()));
      const { rows, columns } = loadTable(db, tableId);
      const table = { rows, columns: columns.filter(({ role }) => role === 'id' || role === 'group') };
      const input = async () => ({ result: await result(), table, format });
      return saveFromWorker(session, `${name} predictions`, format, 'experiments/predictionSheet', input);
    },
  };
}
