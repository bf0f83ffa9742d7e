import type { Handlers } from '@core/contract';
import type { reportsContract } from '@core/contract/reports';
import { allPredictions, predictionRows, rankingRows } from '@core/report/spreadsheets';
import { loadStudyDetails, storeStudyDetails } from '../store/dataset-notes';
import { datasetRecord } from '../store/datasets';
import { experimentRecord } from '../store/experiments';
import { openResult } from '../workflows/experiments/open-result';
import {
  experimentSubject,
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

    'reports/saveSheet': async ({ experimentId, sheet, format }) => {
      const result = await openResult(session, experimentId);
      return saveSheet(session, `${experimentRecord(db, experimentId).name} ${sheet}`, format, () =>
        sheet === 'ranking' ? rankingRows(result) : predictionRows(allPredictions(result), result.classes),
      );
    },
  };
}
