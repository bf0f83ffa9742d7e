import type { Handlers } from '@core/contract';
import { MOST_COMPARED, type historyContract } from '@core/contract/history';
import { InputError } from '@core/errors';
import { withSampleColumn } from '@core/experiment/planning/label-record';
import { faithfulFormat } from '@core/formats/export-notes';
import { frozenSnapshot, loadSnapshot } from '../store/experiment-snapshots';
import { editExperiment, experimentRecord, restoreExperiments } from '../store/experiments';
import {
  createRerun,
  deleteExperiments,
  listHistory,
  openResult,
  reproducibilityOf,
} from '../workflows/experiments/history';
import { launchExperiment } from '../workflows/experiments/launch';
import { saveFromWorker } from '../workflows/exports';
import type { Session } from '../workflows/session';

export function historyHandlers(session: Session): Handlers<typeof historyContract> {
  const { db, pool, files, changed } = session;
  return {
    'history/list': () => listHistory(db),
    'history/reproducibility': ({ experimentId }) => reproducibilityOf(session, experimentId),

    'history/edit': ({ experimentId, ...changes }) => {
      editExperiment(db, experimentId, changes);
      changed('experiments');
    },
    'history/delete': ({ experimentIds }) => {
      deleteExperiments(db, experimentIds);
      changed('experiments');
    },
    'history/restore': ({ experimentIds }) => {
      restoreExperiments(db, experimentIds);
      changed('experiments');
    },

    'history/rerun': (original) => {
      const experimentId = createRerun(db, original.experimentId);
      void launchExperiment(session, experimentId);
      return { experimentId };
    },

    'history/compare': async ({ experimentIds }) => {
      if (experimentIds.length < 2 || experimentIds.length > MOST_COMPARED) {
        throw new InputError(`Choose from 2 to ${MOST_COMPARED} finished runs to compare.`);
      }
      const results = await Promise.all(experimentIds.map((id) => openResult(session, id)));
      const records = experimentIds.map((id) => experimentRecord(db, id));
      const runs = await pool.run(
        'experiments/compare',
        [results, records.map(({ datasetId }) => datasetId)],
        { urgent: true },
      );
      return records.map(({ id, name, datasetName }, at) => ({ ...runs[at], id, name, datasetName }));
    },

    'history/exportSpec': ({ experimentId }) => {
      const { spec } = experimentRecord(db, experimentId);
      return files.save(`spec-${experimentId}`, 'json', () => `${JSON.stringify(spec, null, 2)}\n`);
    },
    'history/exportData': ({ experimentId }) => {
      const name = `data-${experimentId}`;
      const dataset = withSampleColumn(
        loadSnapshot(db, experimentId),
        frozenSnapshot(db, experimentId).provenance,
      );
      const format = faithfulFormat(dataset);
      return saveFromWorker(session, name, format, 'formats/writeDataset', () => ({ dataset, name, format }));
    },
  };
}
