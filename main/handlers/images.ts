import { basename } from 'node:path';
import type { Handlers } from '@core/contract';
import { isBuiltIn } from '@core/data/network';
import { InputError } from '@core/errors';
import { keepNetworkFile, weightsAt } from '../files/networks';
import { readyNetwork } from '../jobs/measure-images';
import { dropStagedSlowly, listImages, loadImage } from '../store/images';
import { stoppedImports, stoppedSlides } from '../store/slide-sources';
import { loadCurated } from '../workflows/datasets/update';
import { importImages, readAlike, readImageSource, surveyFolder } from '../workflows/images/import-images';
import { addNetwork, changeOutlines, type OutlineChange } from '../workflows/images/remeasure';
import type { Session } from '../workflows/session';

const WAITING = { urgent: true };

export function imagesHandlers(session: Session): Handlers<'images' | 'networks'> {
  const { db, pool, jobs, files, changed } = session;

  async function remeasure(datasetId: number, changes: readonly OutlineChange[]) {
    const outcome = await jobs.run({ title: 'Measuring again' }, (job) =>
      changeOutlines(session, datasetId, changes, job),
    );
    changed('datasets');
    return outcome;
  }

  return {
    'images/plan': async ({ appendTo, ...source }) => {
      const chosen =
        appendTo === undefined
          ? readImageSource(session, source)
          : readAlike(session, loadCurated(db, appendTo).dataset, source);
      return pool.run('images/plan', await chosen, WAITING);
    },

    'images/survey': (request) => surveyFolder(session, request),
    'images/stopped': () =>
      stoppedImports(db).map(({ root, datasetId, slides }) => ({
        folder: { token: files.tokenFor(root), name: basename(root), isFolder: true },
        appendTo: datasetId ?? undefined,
        slides,
      })),
    'images/discardStopped': async ({ folder, appendTo = null }) => {
      const slides = stoppedSlides(db, { root: files.pathOf(folder), datasetId: appendTo });
      await dropStagedSlowly(
        db,
        slides.map(({ id }) => id),
      );
      changed('datasets');
    },
    'images/import': async (request) => ({
      datasetId: await jobs.run({ title: `Measuring ${request.name}` }, (job) =>
        importImages(session, request, job),
      ),
    }),

    'images/list': ({ datasetId }) =>
      listImages(db, datasetId).map(({ id, row, name, doubt }) => ({ id, row, name, doubt })),

    'images/get': ({ imageId }) => {
      const { id, row, name, doubt, width, height, outline, outlineSource } = loadImage(db, imageId);
      return { id, row, name, doubt, width, height, outline, outlineSource };
    },

    'images/outline': async ({ imageId, polygon }) => {
      const image = loadImage(db, imageId);
      const { failed, caution } = await remeasure(image.datasetId, [
        { image, mask: polygon ? { polygon } : undefined },
      ]);
      if (failed.length > 0) throw new InputError(failed[0]);
      return { caution };
    },

    'images/useMasks': async ({ datasetId, masks, drawn }) => {
      const images = listImages(db, datasetId);
      const maskOf = await pool.run('images/masks', { folder: files.pathOf(masks), images }, WAITING);
      const masked = images.flatMap((image) => {
        const path = maskOf.get(image.name);
        return path ? { image, mask: { path } } : [];
      });
      if (masked.length === 0)
        throw new InputError('No file in that folder is named after an image of this dataset.');
      const byHand = masked.filter(({ image }) => loadImage(db, image.id).outlineSource === 'drawn');
      if (byHand.length > 0 && drawn === undefined) return { drawn: byHand.map(({ image }) => image.name) };
      const changes = drawn === 'keep' ? masked.filter((one) => !byHand.includes(one)) : masked;
      const { failed } = await remeasure(datasetId, changes);
      const doubtful = listImages(db, datasetId).filter(({ name, doubt }) => doubt && maskOf.has(name));
      return { changed: changes.length - failed.length, doubtful: doubtful.length, failed };
    },

    'networks/status': async ({ network }) => {
      let runs = false;
      try {
        await pool.run('networks/runtime', undefined, WAITING);
        runs = true;
        await readyNetwork(pool, network, WAITING);
        return { problem: null, needsFile: false };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        return { problem: error.text, needsFile: runs };
      }
    },
    'networks/provide': async ({ network, file: token }) => {
      const file = isBuiltIn(network) ? await weightsAt(files.pathOf(token)) : files.pathOf(token);
      await pool.run('networks/open', { network, file }, WAITING);
      await keepNetworkFile(network, file);
    },
    'networks/adopt': async ({ file: token, settings }) => {
      const file = files.pathOf(token);
      const network = await pool.run('networks/identify', { file, settings }, WAITING);
      await keepNetworkFile(network, file);
      return network;
    },
    'networks/addToDataset': (request) =>
      jobs.run({ title: 'Adding the network’s features' }, (job) => addNetwork(session, request, job)),
  };
}
