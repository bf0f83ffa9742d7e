import type { Handlers } from '@core/contract';
import { MOST_COMPARED, type historyContract } from '@core/contract/history';
import { InputError } from '@core/errors';
import { compareResults } from '@core/experiment/compare';
import { scoredOnly } from '@core/experiment/held-out';
import { cautionsOf } from '@core/experiment/result';
import { withSampleColumn } from '@core/experiment/sample-column';
import { faithfulFormat } from '@core/formats/export-notes';
import { labelRecordOf } from '@core/labelling/provenance';
import { frozenSnapshot, loadSnapshot } from '../store/experiment-snapshots';
import { editExperiment, experimentRecord, restoreExperiments } from '../store/experiments';
import {
  createRerun,
  deleteExperiments,
  listHistory,
  reproducibilityOf,
} from '../workflows/experiments/history';
import { launchExperiment } from '../workflows/experiments/launch';
import { openResult } from '../workflows/experiments/open-result';
import type { Session } from '../workflows/session';

export function historyHandlers(session: Session): Handlers<typeof historyContract> {
  const { db, pool, jobs, files, changed } = session;
  return {
    'history/list': () => listHistory(db),
    'history/reproducibility': ({ experimentId }) => reproducibilityOf(db, experimentId),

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
      const runs = results.map((result, index) => {
        const { metrics, curves, predictions, classes, positive } = result;
        const { id, name, datasetName } = experimentRecord(db, experimentIds[index]);
        return {
          id,
          name,
          datasetName,
          metrics,
          curves,
          cases: scoredOnly(predictions).length,
          cautions: cautionsOf(result),
          positive: positive === null ? null : classes[positive],
        };
      });
      const datasetIds = experimentIds.map((id) => experimentRecord(db, id).datasetId);
      return { ...compareResults(results, datasetIds), runs };
    },

    'history/exportSpec': ({ experimentId }) => {
      const { spec } = experimentRecord(db, experimentId);
      return files.save(`spec-${experimentId}`, 'json', () => `${JSON.stringify(spec, null, 2)}\n`);
    },
    'history/exportData': ({ experimentId }) => {
      const name = `data-${experimentId}`;
      const record = labelRecordOf(frozenSnapshot(db, experimentId).provenance);
      const dataset = withSampleColumn(loadSnapshot(db, experimentId), record);
      const format = faithfulFormat(dataset);
      return files.save(name, format, () =>
        jobs.run({ title: `Exporting ${name}` }, ({ signal }) =>
          pool.run('formats/writeDataset', { dataset, name, format }, { signal, urgent: true }),
        ),
      );
    },
  };
}
