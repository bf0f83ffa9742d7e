import type { Handlers } from '@core/contract';
import type { reviewContract } from '@core/contract/review';
import type { LabelFileChoices } from '@core/labelling/label-file';
import { datasetRecord } from '../store/datasets';
import { saveSheet } from '../workflows/exports';
import { finishBlindRead, startBlindRead } from '../workflows/labelling/blind-read';
import {
  importLabels,
  knownCases,
  previewLabelImport,
  stateBasis,
} from '../workflows/labelling/label-import';
import { labelSheets } from '../workflows/labelling/label-sheets';
import { reviewSummary, runReaders } from '../workflows/labelling/provenance';
import type { Session } from '../workflows/session';

export function reviewHandlers(session: Session): Handlers<typeof reviewContract> {
  const { db, pool, jobs, files } = session;

  function readLabelFile(datasetId: number, file: string, choices: LabelFileChoices) {
    const known = knownCases(db, datasetId);
    return jobs.run({ title: 'Reading labels' }, ({ signal }) =>
      pool.run('labelling/readFile', { path: files.pathOf(file), known, choices }, { signal, urgent: true }),
    );
  }

  return {
    'review/summary': ({ datasetId }) => reviewSummary(db, datasetId),
    'review/runReaders': ({ experimentId }) => runReaders(db, experimentId),
    'review/startBlind': ({ datasetId, ...read }) => startBlindRead(db, datasetId, read),
    'review/finishBlind': () => finishBlindRead(db),
    'review/stateBasis': ({ datasetId, basis }) => stateBasis(db, datasetId, basis),
    'review/export': ({ datasetId, sheet, format }) =>
      saveSheet(session, `${datasetRecord(db, datasetId).name} ${sheet}`, format, () =>
        labelSheets[sheet](db, datasetId),
      ),
    'review/previewImport': async ({ datasetId, file, choices, ...settings }) =>
      previewLabelImport(db, datasetId, await readLabelFile(datasetId, file, choices), settings),
    'review/import': async ({ datasetId, file, choices, ...settings }) =>
      importLabels(db, datasetId, await readLabelFile(datasetId, file, choices), settings),
  };
}
