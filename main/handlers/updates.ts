import type { Handlers } from '@core/contract';
import type { PreviewedUpdate, updatesContract } from '@core/contract/updates';
import { InputError } from '@core/errors';
import { storeUpdate, type PreparedUpdate } from '../workflows/datasets/store-update';
import { prepareTableUpdate } from '../workflows/datasets/update-table';
import { folderWarnings } from '../workflows/images/measure-folder';
import {
  dropBatch,
  measureBatch,
  prepareImageUpdate,
  type ImageBatch,
} from '../workflows/images/update-images';
import type { Session } from '../workflows/session';

export function updatesHandlers(session: Session): Handlers<typeof updatesContract> {
  const { db, jobs, files, changed } = session;
  let batch: ImageBatch | undefined;
  let previewed: { planId: number; update: PreparedUpdate } | undefined;
  let previewJob = 0;

  function discard(): void {
    jobs.cancel(previewJob);
    if (batch) dropBatch(db, batch);
    batch = previewed = undefined;
  }

  function offer(
    planId: number,
    update: PreparedUpdate | undefined,
    more: string[] = [],
  ): PreviewedUpdate['plan'] {
    previewed = update && { planId, update };
    return update && { ...update.plan.preview, notes: [...update.plan.preview.notes, ...more], planId };
  }

  return {
    'updates/measure': async ({ datasetId, name, ...source }) => {
      const measured = await jobs.run({ title: `Measuring ${name}` }, (job) =>
        measureBatch(session, datasetId, source, job),
      );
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
        if (storing) dropBatch(db, storing);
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
