import type { Handlers } from '@core/contract';
import { MOST_COMPARED } from '@core/contract/experiments';
import { columnNamed, namesCases } from '@core/data/dataset';
import { InputError } from '@core/errors';
import { subgroupColumns } from '@core/evaluation/subgroups';
import { resolveSpec } from '@core/experiment/planning/spec';
import { faithfulFormat } from '@core/formats/export-notes';
import { dividingColumns } from '@core/resampling/dividing-columns';
import { designTitle, horizonTitle, resolveStudy, type Design } from '@core/studies/spec';
import { datasetRecord, loadDataset, tableOf } from '../store/datasets';
import { countTasks } from '../store/experiment-results';
import {
  createExperiment,
  editExperiment,
  experimentRecord,
  frozenSnapshot,
  setHidden,
  snapshotClasses,
} from '../store/experiments';
import { withTilePlaces } from '../store/slides';
import { loadTable } from '../store/tables';
import {
  createRerun,
  deleteExperiments,
  exportable,
  listHistory,
  openResult,
  openStudyResult,
  reproducibilityOf,
} from '../workflows/experiments/history';
import { launchExperiment, liveState } from '../workflows/experiments/launch';
import { estimateStudy } from '../workflows/experiments/run';
import { fairSampleSetting, takeSnapshot } from '../workflows/experiments/snapshot';
import { saveFromWorker } from '../workflows/exports';
import { learnableCases, noteScoring } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';

export function experimentsHandlers(session: Session): Handlers<'experiments' | 'studies' | 'history'> {
  const { db, pool, jobs, files } = session;
  const tableRunOn = (experimentId: number) => loadTable(db, experimentRecord(db, experimentId).tableId);
  let estimating = new AbortController();

  function start({ datasetId, withAccepted }: { datasetId: number; withAccepted: boolean }, design: Design) {
    estimating.abort();
    const name = `${datasetRecord(db, datasetId).name}${horizonTitle(design)}: ${designTitle(design)}`;
    const experimentId = createExperiment(db, takeSnapshot(db, datasetId, withAccepted), { ...design, name });
    if (design.kind === 'run') noteScoring(db, datasetId, experimentId);
    void launchExperiment(session, experimentId);
    return { experimentId };
  }

  return {
    'experiments/check': ({ datasetId, withAccepted, settings }) => {
      const record = takeSnapshot(db, datasetId, withAccepted).provenance;
      const dataset = withTilePlaces(db, datasetId, loadDataset(db, datasetId, withAccepted));
      return pool.run(
        'experiments/check',
        { dataset, spec: resolveSpec(settings), record },
        { urgent: true },
      );
    },
    'experiments/followUp': ({ datasetId }) => {
      const dataset = { ...loadDataset(db, datasetId), labels: learnableCases(db, datasetId).labels };
      return pool.run('experiments/followUp', { dataset }, { urgent: true });
    },
    'experiments/importedPicked': ({ datasetId }) =>
      fairSampleSetting(datasetId).read(db)?.importedPicked ?? false,
    'experiments/setImportedPicked': ({ datasetId, picked }) =>
      fairSampleSetting(datasetId).write(db, { importedPicked: picked }),
    'experiments/dividingColumns': ({ datasetId }) => dividingColumns(tableOf(db, datasetId)),
    'experiments/start': (request) => start(request, { kind: 'run', spec: resolveSpec(request.settings) }),

    'experiments/get': ({ experimentId }) => {
      const [record, snapshot] = [experimentRecord(db, experimentId), frozenSnapshot(db, experimentId)];
      return {
        ...record,
        classes: snapshotClasses(db, snapshot),
        finishedTasks: countTasks(db, experimentId),
        provenance: { ...snapshot.provenance, picked: undefined, locked: undefined },
      };
    },
    'experiments/live': ({ experimentId }) => liveState(db, experimentId),
    'experiments/cancel': ({ experimentId }) => {
      const live = liveState(db, experimentId);
      if (live) jobs.cancel(live.jobId);
    },
    'experiments/resume': ({ experimentId }) => void launchExperiment(session, experimentId),
    'experiments/result': ({ experimentId }) => openResult(session, experimentId),
    'experiments/ids': ({ experimentId }) => ({
      columns: tableRunOn(experimentId).columns.filter(({ role }) => namesCases(role)),
    }),
    'experiments/subgroupColumns': ({ experimentId }) =>
      subgroupColumns(tableRunOn(experimentId)).map(({ name, type }) => ({ name, type })),
    'experiments/subgroups': async ({ experimentId, kind, column, cuts }) => {
      const result = await openResult(session, experimentId);
      const by = columnNamed(tableRunOn(experimentId), column);
      return pool.run('experiments/subgroups', [result, kind, by, cuts], { urgent: true });
    },

    // Only the latest estimate is awaited, so it ends the one before.
    'studies/estimate': (request) => {
      estimating.abort();
      estimating = new AbortController();
      const dataset = loadDataset(db, request.datasetId, request.withAccepted);
      return estimateStudy(pool, dataset, resolveStudy(request.kind, request), estimating.signal);
    },
    'studies/start': (request) =>
      start(request, { kind: 'study', spec: resolveStudy(request.kind, request) }),
    'studies/result': ({ experimentId }) => openStudyResult(session, experimentId),

    'history/list': () => listHistory(db),
    'history/reproducibility': ({ experimentId }) => reproducibilityOf(session, experimentId),

    'history/edit': (request) => editExperiment(db, request),
    'history/delete': ({ experimentIds }) => deleteExperiments(db, experimentIds),
    'history/restore': ({ experimentIds }) => setHidden(db, experimentIds, false),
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
      const datasetIds = records.map(({ datasetId }) => datasetId);
      const runs = await pool.run('experiments/compare', [results, datasetIds], { urgent: true });
      return records.map(({ id, name, datasetName }, at) => ({ ...runs[at], id, name, datasetName }));
    },

    'history/exportSpec': ({ experimentId }) => {
      const { spec } = exportable(db, experimentId);
      return files.save(`spec-${experimentId}`, 'json', () => `${JSON.stringify(spec, null, 2)}\n`);
    },
    'history/exportData': ({ experimentId }) => {
      const name = `data-${experimentId}`;
      const { dataset } = exportable(db, experimentId);
      const format = faithfulFormat(dataset);
      return saveFromWorker(session, name, format, 'formats/writeDataset', () => ({ dataset, name, format }));
    },
  };
}
