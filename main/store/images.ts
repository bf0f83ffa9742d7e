import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import type { ImageDetail, ImageItem } from '@core/contract/images';
import { InputError } from '@core/errors';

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
}

type OutlineSource = ImageDetail['outlineSource'];
const outline = z.array(z.tuple([z.number(), z.number()]));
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
  return db.transaction(() => {
    const { lastInsertRowid } = db
      .prepare(
        'INSERT INTO image (name, path, sha256, perceptual_hash, width, height, outline, outline_source, doubt) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      )
      .run(name, path, sha256, hash, width, height, JSON.stringify(image.outline), source, doubt);
    db.prepare('INSERT INTO image_copy VALUES (?, ?, ?)').run(lastInsertRowid, thumbnail, view);
    return Number(lastInsertRowid);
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

export function dropStagedImages(db: Database, imageIds: readonly number[]): void {
  const drop = db.prepare(
    'DELETE FROM image WHERE dataset_id IS NULL AND id IN (SELECT value FROM json_each(?))',
  );
  drop.run(JSON.stringify(imageIds));
}

/** One for each row, so those of removed cases too. */
export function everyImage(db: Database, datasetId: number): StoredImage[] {
  return db
    .prepare<[number], StoredImage>(`SELECT ${STORED} FROM image WHERE dataset_id = ? ORDER BY row`)
    .all(datasetId);
}

export function listImages(db: Database, datasetId: number): StoredImage[] {
  const gone = db.prepare<[number], number>(
    'SELECT value FROM dataset JOIN data_table ON data_table.id = table_id, json_each(removed) WHERE dataset.id = ?',
  );
  const removed = new Set(gone.pluck().all(datasetId));
  return everyImage(db, datasetId).filter(({ row }) => !removed.has(row));
}

export function hasImages(db: Database, datasetId: number): boolean {
  return db.prepare('SELECT 1 FROM image WHERE dataset_id = ? LIMIT 1').get(datasetId) !== undefined;
}

export function loadImage(db: Database, imageId: number): StoredImage & ImageDetail {
  const found = db
    .prepare<[number], StoredImage & Omit<ImageDetail, 'outline'> & { outline: string }>(
      `SELECT ${STORED}, width, height, outline, outline_source AS outlineSource FROM image WHERE id = ? AND dataset_id IS NOT NULL`,
    )
    .get(imageId);
  if (!found) throw new InputError('That image is no longer in the workspace.');
  return { ...found, outline: outline.parse(JSON.parse(found.outline)) };
}

export function imageCopy(db: Database, imageId: number, copy: 'view' | 'thumbnail'): Buffer | undefined {
  return db
    .prepare<[number], Buffer>(`SELECT ${copy} FROM image_copy WHERE image_id = ?`)
    .pluck()
    .get(imageId);
}

export function setOutline(
  db: Database,
  imageId: number,
  image: Pick<ImageRecord, 'outline' | 'doubt'>,
  source: OutlineSource,
): void {
  const update = db.prepare('UPDATE image SET outline = ?, outline_source = ?, doubt = ? WHERE id = ?');
  update.run(JSON.stringify(image.outline), source, image.doubt, imageId);
}

/** Gives a case's image, if it has one. */
export function imageFinder(db: Database, datasetId: number): (row: number) => number | null {
  const image = db
    .prepare<[number, number], number>('SELECT id FROM image WHERE dataset_id = ? AND row = ?')
    .pluck();
  return (row) => image.get(datasetId, row) ?? null;
}

/** For what is found only once a whole set has been measured. An image without an id was not stored. */
export function setDoubts(db: Database, images: readonly { id?: number; doubt: string | null }[]): void {
  const update = db.prepare('UPDATE image SET doubt = @doubt WHERE id = @id AND doubt IS NOT @doubt');
  db.transaction(() => {
    for (const { id, doubt } of images) if (id !== undefined) update.run({ id, doubt });
  })();
}
