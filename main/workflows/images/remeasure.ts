import { createHash } from 'node:crypto';
import type { Parsed } from '@core/contract';
import { InputError } from '@core/errors';
import {
  checkRoomForNetwork,
  ownExtractor,
  withMeasurements,
  withNetworkColumns,
} from '@core/folders/assemble';
import { keepingTogether } from '@core/folders/import-plan';
import { findExtractor } from '@core/imaging/extractors';
import { pickFields } from '@core/pick';
import { listed } from '@core/wording';
import { readInput } from '../../files/io';
import type { MaskSource } from '../../jobs/analyse-image';
import type { Job } from '../../jobs/board';
import { measureImages } from '../../jobs/measure-images';
import { logChange } from '../../store/dataset-changes';
import { addImportNotes } from '../../store/dataset-notes';
import { datasetRecord, replaceTable, tableOf } from '../../store/datasets';
import {
  everyImage,
  imageCopy,
  loadImage,
  setDoubts,
  setOutline,
  type StoredImage,
} from '../../store/images';
import { loadTable } from '../../store/tables';
import type { Session } from '../session';
import { compareImages, COMPARING } from './compare-images';

/** Without a mask, the outline is found automatically again. */
export interface OutlineChange {
  readonly image: StoredImage;
  readonly mask?: MaskSource;
}

/** The original while it is unchanged, and otherwise the workspace's viewing copy. */
async function pixelsOf({ db }: Session, image: StoredImage): Promise<Uint8Array> {
  const original = await readInput(image.path).catch(() => undefined);
  if (original && createHash('sha256').update(original).digest('hex') === image.sha256) return original;
  return imageCopy(db, image.id, 'view') ?? new Uint8Array();
}

/** What it takes to measure a stored image as it was measured. */
export async function asMeasured(session: Session, imageId: number) {
  const image = loadImage(session.db, imageId);
  return {
    source: { bytes: await pixelsOf(session, image), copyOf: pickFields(image, ['width', 'height']) },
    mask: image.outlineSource === 'automatic' ? undefined : { polygon: image.outline },
  };
}

/** Measures images again within new outlines, and stores outlines and features together. */
export async function changeOutlines(
  session: Session,
  datasetId: number,
  changes: readonly OutlineChange[],
  job: Job,
): Promise<{ failed: string[]; caution?: string }> {
  const { db, pool } = session;
  const extractor = ownExtractor(tableOf(db, datasetId).origin);
  if (!findExtractor(extractor).outlines)
    throw new InputError('Only dermoscopy images have a lesion outline.');
  const { measured, failed } = await measureImages(pool, changes, {
    ...job,
    urgent: changes.length === 1,
    request: async ({ image, mask }) => ({
      source: { bytes: await pixelsOf(session, image) },
      extractor,
      mask,
      copies: false,
    }),
    keep: ({ image, mask }, analysis) => ({
      ...analysis,
      ...pickFields(image, ['id', 'name', 'row']),
      mask,
      isCopy: analysis.sha256 !== image.sha256,
    }),
  });
  const failures = failed.map(({ item, reason }) => `${item.image.name}: ${reason}`);
  if (measured.length === 0) return { failed: failures };
  const copies = measured.flatMap(({ name, isCopy }) => (isCopy ? name : []));
  const caution =
    copies.length > 0
      ? `The original of ${listed(copies, 5)} has moved or changed, so the workspace’s viewing copy was measured, which can give other values. To measure the original, put it back and redraw.`
      : undefined;
  const before = datasetRecord(db, datasetId);
  const table = loadTable(db, before.tableId);
  const after = { ...table, columns: withMeasurements(table.columns, extractor, measured) };
  await replaceTable(db, before, after, {
    signal: job.signal,
    alongside() {
      const outlines = measured.map(({ id }) => {
        const { outline, outlineSource, doubt } = loadImage(db, id);
        return { imageId: id, outline, outlineSource, doubt };
      });
      const names = measured.map(({ name }) => name);
      const summary = `Changed the outline of ${listed(names, 5)}. ${caution ?? ''}`.trim();
      logChange(db, datasetId, before.tableId, { summary, details: { outlines } });
      for (const { id, mask, ...analysis } of measured)
        setOutline(db, id, analysis, !mask ? 'automatic' : 'path' in mask ? 'mask' : 'drawn');
    },
  });
  return { failed: failures, caution };
}

/** Gives a dataset of images a network's features. Its labels, outlines and named measures stay as they are. */
export async function addNetwork(session: Session, request: Parsed<'networks/addToDataset'>, job: Job) {
  const { db, pool } = session;
  const { datasetId, network } = request;
  const { signal } = job;
  const before = datasetRecord(db, datasetId);
  const table = tableOf(db, datasetId);
  const extractor = ownExtractor(table.origin);
  const stored = everyImage(db, datasetId);
  if (stored.length !== table.rows)
    throw new InputError('The workspace does not hold an image for every case.');
  checkRoomForNetwork(table, network);

  const { measured, failed } = await measureImages(pool, stored, {
    signal,
    progress: (fraction) => job.progress((1 - COMPARING) * fraction),
    request: async (image) => ({
      ...(await asMeasured(session, image.id)),
      extractor: { ...extractor, network, networkOnly: true },
      copies: false,
    }),
    keep: (image, { features, sketch, sha256 }) => ({
      ...image,
      path: image.name,
      features,
      sketch,
      isCopy: sha256 !== image.sha256,
    }),
  });
  if (failed.length > 0)
    throw new InputError(`Nothing was added. ${failed[0].item.name}: ${failed[0].reason}`);
  const images = await compareImages(pool, measured, {
    features: network.features,
    known: [],
    signal,
    progress: (fraction) => job.progress(1 - COMPARING + COMPARING * fraction),
  });

  const names = images.map(({ name }) => name);
  const fingerprints = images.map(({ sha256, hash, overlaps }) => ({ sha256, hash, overlaps }));
  const sets = await pool.run('images/duplicates', { images: fingerprints }, { signal });
  const crops = sets.filter((set) => set.images.some((image) => images[image].overlaps?.length));
  const embeddings = images.map(({ features }) => features);
  const described = withNetworkColumns(table, extractor, network, embeddings);
  const columns = crops.length > 0 ? keepingTogether(described.columns, names, crops) : described.columns;
  const after = { ...described, columns };
  await replaceTable(db, before, after, {
    signal,
    alongside() {
      logChange(db, datasetId, before.tableId, { summary: 'Added the network’s features.' });
      setDoubts(db, images);
      addImportNotes(db, datasetId, 'The network', {
        'Duplicates, kept in one fold': crops.map((set) =>
          set.images.map((image) => names[image]).join(', '),
        ),
        'Images worth checking': images.flatMap(({ name, doubt }, row) =>
          doubt === stored[row].doubt ? [] : `${name}: ${doubt}`,
        ),
        'Read from the workspace’s copy, as the original has moved or changed': images.flatMap(
          ({ name, isCopy }) => (isCopy ? name : []),
        ),
      });
    },
  });
}
