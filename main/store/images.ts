import { setImmediate } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { ImageDetail, ImageItem } from '@core/contract/images';
import { storeSlide, type SlideRecord } from './slides';
import { insertRow, selectRow, selectRows, selectValue, selectValues, stillThere } from './sql';

export interface StoredImage extends ImageItem {
  readonly datasetId: number;
  /** Where the original was. It may be gone. */
  readonly path: string;
  readonly sha256: string;
  readonly hash: string;
}

/** What is kept of a measured picture. */
interface ImageRecord
  extends Pick<StoredImage, 'sha256' | 'hash' | 'doubt'>, Pick<ImageDetail, 'width' | 'height' | 'outline'> {
  readonly thumbnail?: Uint8Array;
  readonly view?: Uint8Array;
  readonly slide?: SlideRecord;
}

type OutlineSource = ImageDetail['outlineSource'];
const outline = z.array(z.tuple([z.number(), z.number()]));
const DROPPED_AT_ONCE = 25;
const STORED = 'id, dataset_id AS datasetId, row, name, path, sha256, perceptual_hash AS hash, doubt';

/** Stores an image that belongs to no dataset yet: see `attachImages`. */
export function stageImage(
  db: Database,
  name: string,
  path: string,
  image: ImageRecord,
  source: OutlineSource,
): number {
  const { sha256, hash, width, height, doubt, thumbnail, view } = image;
  const points = JSON.stringify(image.outline);
  const sql = `INSERT INTO image (name, path, sha256, perceptual_hash, width, height, outline, outline_source, doubt)
    VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`;
  return db.transaction(() => {
    const imageId = insertRow(db, sql, name, path, sha256, hash, width, height, points, source, doubt);
    insertRow(db, 'INSERT INTO image_copy VALUES (?, ?, ?)', imageId, thumbnail, view);
    if (image.slide) storeSlide(db, imageId, image.slide);
    return imageId;
  })();
}

export function attachImages(
  db: Database,
  datasetId: number,
  firstRow: number,
  imageIds: readonly number[],
): void {
  const attach = db.prepare('UPDATE image SET dataset_id = ?, row = ? WHERE id = ?');
  imageIds.forEach((imageId, offset) => attach.run(datasetId, firstRow + offset, imageId));
}

export function dropStagedImages(db: Database, imageIds: Iterable<number>): void {
  const sql = 'DELETE FROM image WHERE dataset_id IS NULL AND id IN (SELECT value FROM json_each(?))';
  db.prepare(sql).run(JSON.stringify([...imageIds]));
}

/** A few at a time, as a cohort's tiles take seconds to overwrite. */
export async function dropStagedSlowly(db: Database, imageIds: readonly number[]): Promise<void> {
  for (let start = 0; start < imageIds.length; start += DROPPED_AT_ONCE) {
    dropStagedImages(db, imageIds.slice(start, start + DROPPED_AT_ONCE));
    await setImmediate();
  }
}

export function renameStagedImage(db: Database, imageId: number, name: string): void {
  db.prepare('UPDATE image SET name = ? WHERE id = ? AND dataset_id IS NULL AND name != ?').run(
    name,
    imageId,
    name,
  );
}

/** One for each row, so those of removed cases too. */
export const everyImage = (db: Database, datasetId: number): StoredImage[] =>
  selectRows(db, `SELECT ${STORED} FROM image WHERE dataset_id = ? ORDER BY row`, datasetId);

export function listImages(db: Database, datasetId: number): StoredImage[] {
  const sql =
    'SELECT value FROM dataset JOIN data_table ON data_table.id = table_id, json_each(removed) WHERE dataset.id = ?';
  const removed = new Set(selectValues(db, sql, datasetId));
  return everyImage(db, datasetId).filter(({ row }) => !removed.has(row));
}

export const hasImages = (db: Database, datasetId: number) =>
  selectValue(db, 'SELECT 1 FROM image WHERE dataset_id = ? LIMIT 1', datasetId) === 1;

export function loadImage(db: Database, imageId: number): StoredImage & ImageDetail {
  type Row = StoredImage & Omit<ImageDetail, 'outline'> & { outline: string };
  const sql = `SELECT ${STORED}, width, height, outline, outline_source AS outlineSource FROM image WHERE id = ? AND dataset_id IS NOT NULL`;
  const found = stillThere('image', selectRow<Row>(db, sql, imageId));
  return { ...found, outline: outline.parse(JSON.parse(found.outline)) };
}

export const imageCopy = (db: Database, imageId: number, copy: 'view' | 'thumbnail') =>
  selectValue<Buffer>(db, `SELECT ${copy} FROM image_copy WHERE image_id = ?`, imageId);

export function setOutline(
  db: Database,
  imageId: number,
  image: Pick<ImageRecord, 'outline' | 'doubt'>,
  source: OutlineSource,
): void {
  const update = db.prepare('UPDATE image SET outline = ?, outline_source = ?, doubt = ? WHERE id = ?');
  update.run(JSON.stringify(image.outline), source, image.doubt, imageId);
}

export function setImagePath(db: Database, imageId: number, path: string): void {
  db.prepare('UPDATE image SET path = ? WHERE id = ?').run(path, imageId);
}

/** Gives a case's image, if it has one. */
export function imageFinder(db: Database, datasetId: number): (row: number) => number | null {
  const image = db.prepare<number[], { id: number }>('SELECT id FROM image WHERE dataset_id = ? AND row = ?');
  return (row) => image.get(datasetId, row)?.id ?? null;
}

/** For what is found only once a whole set has been measured. An image without an id was not stored. */
export function setDoubts(db: Database, images: readonly { id?: number; doubt: string | null }[]): void {
  const update = db.prepare('UPDATE image SET doubt = @doubt WHERE id = @id AND doubt IS NOT @doubt');
  db.transaction(() => {
    for (const { id, doubt } of images) if (id !== undefined) update.run({ id, doubt });
  })();
}
