import type { Handlers } from '@core/contract';
import type { experimentsContract } from '@core/contract/experiments';
import { columnNamed } from '@core/data/dataset';
import { subgroupColumns } from '@core/evaluation/subgroups';
import { resolveSpec } from '@core/experiment/planning/spec';
import { dividingColumns } from '@core/resampling/dividing-columns';
import { designTitle, resolveStudy, type Design } from '@core/studies/spec';
import { datasetRecord, loadDataset, tableOf } from '../store/datasets';
import { countTasks, loadStudyResult } from '../store/experiment-results';
import { frozenSnapshot, snapshotClasses } from '../store/experiment-snapshots';
import { createExperiment, experimentRecord } from '../store/experiments';
import { loadTable } from '../store/tables';
import { openResult } from '../workflows/experiments/history';
import { launchExperiment } from '../workflows/experiments/launch';
import { liveState } from '../workflows/experiments/live';
import { estimateStudy } from '../workflows/experiments/run-study';
import { takeSnapshot } from '../workflows/experiments/snapshot';
import { fairSampleSetting } from '../workflows/labelling/fair-sample';
import { noteScoring } from '../workflows/labelling/test-lock';
import type { Session } from '../workflows/session';

export function experimentsHandlers(session: Session): Handlers<typeof experimentsContract> {
  const { db, pool, jobs } = session;
  const tableRunOn = (experimentId: number) => loadTable(db, experimentRecord(db, experimentId).tableId);
  let estimating = new AbortController();

  function start({ datasetId, withAccepted }: { datasetId: number; withAccepted: boolean }, design: Design) {
    estimating.abort();
    const name = `${datasetRecord(db, datasetId).name}: ${designTitle(design)}`;
    const experimentId = createExperiment(db, takeSnapshot(db, datasetId, withAccepted), { ...design, name });
    if (design.kind === 'run') noteScoring(db, datasetId, experimentId);
    void launchExperiment(session, experimentId);
    return { experimentId };
  }

  return {
    'experiments/check': ({ datasetId, withAccepted, settings }) => {
      const record = takeSnapshot(db, datasetId, withAccepted).provenance;
      const input = {
        dataset: loadDataset(db, datasetId, withAccepted),
        spec: resolveSpec(settings),
        record,
      };
      return pool.run('experiments/check', input, { urgent: true });
    },
    'experiments/importedPicked': ({ datasetId }) =>
      fairSampleSetting(datasetId).read(db)?.importedPicked ?? false,
    'experiments/setImportedPicked': ({ datasetId, picked }) => {
      fairSampleSetting(datasetId).write(db, { importedPicked: picked });
      session.changed('labels');
    },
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
      columns: tableRunOn(experimentId).columns.filter(({ role }) => role === 'id'),
    }),
    'experiments/subgroupColumns': ({ experimentId }) =>
      subgroupColumns(tableRunOn(experimentId).columns).map(({ name }) => name),
    'experiments/subgroups': async ({ experimentId, kind, column }) => {
      const result = await openResult(session, experimentId);
      return pool.run(
        'experiments/subgroups',
        [result, kind, columnNamed(tableRunOn(experimentId), column)],
        { urgent: true },
      );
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
    'studies/result': ({ experimentId }) => loadStudyResult(db, experimentId),
  };
}
