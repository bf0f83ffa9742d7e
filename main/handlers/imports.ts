import { basename, join } from 'node:path';
import type { Handlers } from '@core/contract';
import { samples } from '@core/data/samples';
import { InputError } from '@core/errors';
import type { Job } from '../jobs/board';
import type { TableSource } from '../jobs/operations/tables';
import { dropStagedImages } from '../store/images';
import { importTable, type TableImport } from '../workflows/datasets/create';
import {
  loadCurated,
  prepareTableUpdate,
  storeUpdate,
  type PreparedUpdate,
} from '../workflows/datasets/update';
import { measureBatch, prepareImageUpdate, type ImageBatch } from '../workflows/images/import-images';
import { folderWarnings } from '../workflows/images/measure-folder';
import type { Session } from '../workflows/session';

export function importsHandlers(session: Session): Handlers<'imports'> {
  const { db, pool, jobs, files, resources } = session;
  let previewJob = 0;

  async function importing(title: string, about: TableImport, file: TableSource) {
    const work = (job: Job) => importTable(session, about, file, job);
    return { datasetId: await jobs.run({ title: `Importing ${title}` }, work) };
  }

  return {
    'imports/sample': ({ sample }) => {
      const { file, title, credit, labelledShare } = samples[sample];
      const path = join(resources, 'samples', `${file}.csv`);
      return importing(title, { name: title, source: credit, labelledShare }, { path, options: {} });
    },

    'imports/preview': ({ file, options, appendTo }) => {
      const path = files.pathOf(file);
      // Only the latest choices matter.
      jobs.cancel(previewJob);
      return jobs.run({ title: `Reading ${basename(path)}` }, ({ id, signal }) => {
        previewJob = id;
        const earlier = appendTo === undefined ? undefined : loadCurated(db, appendTo).dataset;
        return pool.run('formats/preview', { path, options, earlier }, { signal, urgent: true });
      });
    },

    'imports/table': ({ file, options, name }) => {
      const path = files.pathOf(file);
      return importing(basename(path), { name, source: basename(path) }, { path, options });
    },
  };
}

export function updatesHandlers(session: Session): Handlers<'updates'> {
  const { db, jobs, files, changed } = session;
  let batch: ImageBatch | undefined;
  let previewed: { planId: number; update: PreparedUpdate } | undefined;
  let previewJob = 0;

  function discard(): void {
    jobs.cancel(previewJob);
    if (batch) dropStagedImages(db, batch.staged.values());
    batch = previewed = undefined;
  }

  function offer(planId: number, update: PreparedUpdate | undefined, more: string[] = []) {
    previewed = update && { planId, update };
    return update && { ...update.plan.preview, notes: [...update.plan.preview.notes, ...more], planId };
  }

  return {
    'updates/measure': async (request) => {
      const title = `Measuring ${request.name}`;
      const measured = await jobs.run({ title }, (job) => measureBatch(session, request, job));
      discard();
      batch = measured;
    },

    'updates/preview': ({ datasetId, table, choices }) => {
      // Only the latest choices matter.
      jobs.cancel(previewJob);
      return jobs.run({ title: 'Comparing with the dataset' }, async ({ id, signal }) => {
        previewJob = id;
        if (table) {
          const file = { path: files.pathOf(table.file), options: table.options };
          const { reading, update } = await prepareTableUpdate(session, datasetId, file, choices, signal);
          return { reading, plan: offer(id, update) };
        }
        const measured = batch;
        if (measured?.datasetId !== datasetId) throw new InputError('Choose the folder of images again.');
        const update = await prepareImageUpdate(session, measured, choices, signal);
        return { plan: offer(id, update, folderWarnings(measured.folder)) };
      });
    },

    'updates/apply': async ({ planId }) => {
      if (previewed?.planId !== planId) throw new InputError('That preview is out of date. Check it again.');
      const { update } = previewed;
      // Leaving the screen must not drop images that are being stored.
      const storing = batch;
      batch = previewed = undefined;
      try {
        const summary = await jobs.run({ title: `Updating from ${update.source}` }, ({ signal }) =>
          storeUpdate(db, update, signal),
        );
        if (storing) dropStagedImages(db, storing.staged.values());
        return { summary };
      } catch (error) {
        batch ??= storing;
        throw error;
      } finally {
        changed('datasets', 'labels');
      }
    },

    'updates/discard': discard,
  };
}
