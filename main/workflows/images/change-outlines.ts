import { createHash } from 'node:crypto';
import { InputError } from '@core/errors';
import { ownExtractor, withMeasurements } from '@core/folders/measured-columns';
import { findExtractor } from '@core/imaging/extractors';
import { listed } from '@core/wording';
import { readInput } from '../../files/io';
import type { Job } from '../../jobs/board';
import type { MaskSource } from '../../jobs/load-mask';
import { measureImages } from '../../jobs/measure-images';
import { logChange } from '../../store/dataset-changes';
import { datasetRecord, replaceTable } from '../../store/datasets';
import { imageCopy, loadImage, setOutline, type StoredImage } from '../../store/images';
import { loadTable } from '../../store/tables';
import type { Session } from '../session';

/** Without a mask, the outline is found automatically again. */
export interface OutlineChange {
  readonly image: StoredImage;
  readonly mask?: MaskSource;
}

/** The original while it is unchanged, and otherwise the workspace's viewing copy. */
export async function pixelsOf({ db }: Session, image: StoredImage): Promise<Uint8Array> {
  const original = await readInput(image.path).catch(() => undefined);
  if (original && createHash('sha256').update(original).digest('hex') === image.sha256) return original;
  return imageCopy(db, image.id, 'view') ?? new Uint8Array();
}

/** Measures images again within new outlines, and stores outlines and features together. Returns what failed. */
export async function changeOutlines(
  session: Session,
  datasetId: number,
  changes: readonly OutlineChange[],
  job: Job,
): Promise<string[]> {
  const { db, pool } = session;
  const extractor = ownExtractor(loadTable(db, datasetRecord(db, datasetId).tableId).origin);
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
      id: image.id,
      name: image.name,
      row: image.row,
      mask,
    }),
  });
  const failures = failed.map(({ item, reason }) => `${item.image.name}: ${reason}`);
  if (measured.length === 0) return failures;
  const before = datasetRecord(db, datasetId);
  const table = loadTable(db, before.tableId);
  await replaceTable(
    db,
    before,
    { ...table, columns: withMeasurements(table.columns, extractor, measured) },
    {
      signal: job.signal,
      alongside() {
        const outlines = measured.map(({ id }) => {
          const { outline, outlineSource, doubt } = loadImage(db, id);
          return { imageId: id, outline, outlineSource, doubt };
        });
        const summary = `Changed the outline of ${listed(
          measured.map(({ name }) => name),
          5,
        )}.`;
        logChange(db, datasetId, before.tableId, { summary, details: { outlines } });
        for (const { id, mask, ...analysis } of measured)
          setOutline(db, id, analysis, !mask ? 'automatic' : 'path' in mask ? 'mask' : 'drawn');
      },
    },
  );
  return failures;
}
