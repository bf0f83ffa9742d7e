import type { NetworkId } from '@core/data/network';
import { InputError } from '@core/errors';
import { keepingTogether } from '@core/folders/annotate';
import { checkRoomForNetwork, ownExtractor, withNetworkColumns } from '@core/folders/measured-columns';
import type { Job } from '../../jobs/board';
import { measureImages } from '../../jobs/measure-images';
import { logChange } from '../../store/dataset-changes';
import { addImportNotes } from '../../store/dataset-notes';
import { datasetRecord, replaceTable, tableOf } from '../../store/datasets';
import { everyImage, loadImage, setDoubts } from '../../store/images';
import type { Session } from '../session';
import { pixelsOf } from './change-outlines';
import { compareImages, COMPARING } from './compare-images';

/** Gives a dataset of images a network's features. Its labels, outlines and named measures stay as they are. */
export async function addNetwork(
  session: Session,
  datasetId: number,
  network: NetworkId,
  job: Job,
): Promise<void> {
  const { db, pool } = session;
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
    async request(image) {
      const { outline, outlineSource } = loadImage(db, image.id);
      return {
        source: { bytes: await pixelsOf(session, image) },
        extractor: { ...extractor, network, networkOnly: true },
        mask: outlineSource === 'automatic' ? undefined : { polygon: outline },
        copies: false,
      };
    },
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
  const sets = await pool.run(
    'images/duplicates',
    { images: images.map(({ sha256, hash, overlaps }) => ({ sha256, hash, overlaps })) },
    { signal },
  );
  const crops = sets.filter((set) => set.images.some((image) => images[image].overlaps?.length));
  const described = withNetworkColumns(
    table,
    extractor,
    network,
    images.map(({ features }) => features),
  );
  const columns = crops.length > 0 ? keepingTogether(described.columns, names, crops) : described.columns;
  await replaceTable(
    db,
    before,
    { ...described, columns },
    {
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
    },
  );
}
