import { basename, join } from 'node:path';
import type { Handlers } from '@core/contract';
import type { importsContract } from '@core/contract/imports';
import { samples, withFewerLabels } from '@core/data/samples';
import { InputError, withoutFlags } from '@core/errors';
import type { ReadOptions } from '@core/formats/options';
import type { Job } from '../jobs/board';
import type { Session } from '../session';
import { RESOURCES } from '../shell/paths';
import {
  createDataset,
  datasetInfo,
  datasetRecord,
  loadDataset,
  logImportedLabels,
  replaceTable,
} from '../store/datasets';
import { addImportNotes } from '../store/import-notes';
import { columnInfos } from '../store/tables';

export function importsHandlers({
  db,
  pool,
  jobs,
  files,
  changed,
}: Session): Handlers<typeof importsContract> {
  let previewJob = 0;

  /** New rows are read as the dataset's own were. */
  function continuing(datasetId: number, options: ReadOptions): ReadOptions {
    const { tableId, labelName } = datasetRecord(db, datasetId);
    const { origin, hasImages } = datasetInfo(db, datasetId);
    if (hasImages)
      throw new InputError('This dataset holds images. Add a folder of images to it, not a table.');
    const columns = columnInfos(db, tableId).map(({ name, role, type }) => ({ name, role, type }));
    return { ...options, like: { label: labelName, columns, libsvm: origin.libsvm } };
  }

  async function append(
    datasetId: number,
    path: string,
    options: ReadOptions,
    { signal }: Job,
  ): Promise<number> {
    const before = datasetRecord(db, datasetId);
    const input = { path, options: continuing(datasetId, options), dataset: loadDataset(db, datasetId) };
    const joined = await pool.run('formats/append', input, { signal, urgent: true });
    await replaceTable(db, before, joined, {
      signal,
      alongside: () => logImportedLabels(db, datasetId, joined, before.rows),
    });
    return datasetId;
  }

  async function importing(name: string, work: (job: Job) => Promise<number>) {
    const datasetId = await jobs.run({ title: `Importing ${name}` }, work);
    changed('datasets', 'labels');
    return { datasetId };
  }

  async function create(
    name: string,
    source: string,
    path: string,
    options: ReadOptions,
    { signal }: Job,
    labelledShare = 1,
  ) {
    const { dataset, warnings } = await pool.run('formats/read', { path, options }, { signal, urgent: true });
    const kept = labelledShare < 1 ? withFewerLabels(dataset, labelledShare) : dataset;
    const alongside = (datasetId: number) =>
      addImportNotes(db, datasetId, basename(path), { Notes: warnings.map(withoutFlags) });
    return createDataset(db, name, source, kept, { signal, alongside });
  }

  return {
    'imports/sample': ({ sample }) => {
      const { file, title, credit, labelledShare } = samples[sample];
      return importing(title, (job) =>
        create(title, credit, join(RESOURCES, 'samples', `${file}.csv`), {}, job, labelledShare),
      );
    },

    'imports/preview': ({ file, options, appendTo }) => {
      const path = files.pathOf(file);
      // Only the latest choices matter.
      jobs.cancel(previewJob);
      return jobs.run({ title: `Reading ${basename(path)}` }, ({ id, signal }) => {
        previewJob = id;
        const input = { path, options: appendTo === undefined ? options : continuing(appendTo, options) };
        return pool.run('formats/preview', input, { signal, urgent: true });
      });
    },

    'imports/table': ({ file, options, appendTo, name }) => {
      const path = files.pathOf(file);
      return importing(basename(path), async (job) =>
        appendTo === undefined
          ? create(name, basename(path), path, options, job)
          : append(appendTo, path, options, job),
      );
    },
  };
}
