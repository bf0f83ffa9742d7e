// What a slide has beyond its image: its size, its scale and its measured tiles.
import type { Database } from 'better-sqlite3';
import type { Dataset } from '@core/data/dataset';
import type { Tiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import { findExtractor } from '@core/imaging/extractors';
import { range } from '@core/numbers';
import { pickFields } from '@core/pick';
import { bytesOf } from '@core/stored';
import { damage } from './connection';
import { insertRow, selectRow, selectRows } from './sql';
import { bufferOf, cellsDigest, readOnUse } from './tables';

/** The size is that of the finest level. */
export interface SlideRecord {
  readonly width: number;
  readonly height: number;
  /** Null if the file does not say. */
  readonly micronsPerPixel: number | null;
  /** How many tiles of tissue there were to choose from. */
  readonly tissueTiles: number;
  /** Their features are read when they are first used. */
  readonly tiles: Tiles;
}

export function storeSlide(db: Database, imageId: number, { tiles, ...slide }: SlideRecord): void {
  const [x, y, features] = [tiles.x, tiles.y, tiles.features].map(bytesOf);
  const sql = 'INSERT INTO slide VALUES (?, :width, :height, :micronsPerPixel, :tissueTiles, ?, ?, ?)';
  insertRow(db, sql, slide, imageId, tiles.side, x, y);
  insertRow(
    db,
    'INSERT INTO slide_features VALUES (?, ?, ?)',
    imageId,
    cellsDigest(null, features),
    features,
  );
}

export function readFeatures(db: Database, imageId: number): Float32Array {
  const sql = 'SELECT digest, features FROM slide_features WHERE image_id = ?';
  const found = selectRow<Record<'digest' | 'features', Buffer>>(db, sql, imageId);
  if (!found) throw new InputError('The dataset changed while it was being read. Try again.');
  if (!found.digest.equals(cellsDigest(null, found.features))) throw damage("a slide's tiles are");
  return new Float32Array(bufferOf(found.features));
}

type SlideRow = Omit<SlideRecord, 'tiles'> &
  Record<'id' | 'row' | 'side', number> &
  Record<'x' | 'y', Buffer>;

const SELECT = `SELECT id, row, slide.width, slide.height, microns_per_pixel AS micronsPerPixel, tissue_tiles AS tissueTiles, side, x, y
  FROM slide JOIN image ON id = image_id`;

function tilesIn(db: Database, { id, side, x, y }: SlideRow): Tiles {
  const tiles = { side, x: new Int32Array(bufferOf(x)), y: new Int32Array(bufferOf(y)) } as Tiles;
  readOnUse(tiles, 'features', () => readFeatures(db, id));
  return tiles;
}

/** Undefined for an image that is no slide, or was erased. */
export function slideRecord(db: Database, imageId: number): SlideRecord | undefined {
  const found = selectRow<SlideRow>(db, `${SELECT} WHERE id = ?`, imageId);
  if (!found) return undefined;
  const { width, height, micronsPerPixel, tissueTiles } = found;
  return { width, height, micronsPerPixel, tissueTiles, tiles: tilesIn(db, found) };
}

/** Any version of a dataset's table, with its tiles if it is of slides. A slide's features are read when first used. */
export function withTiles<Table extends Pick<Dataset, 'rows' | 'origin'>>(
  db: Database,
  datasetId: number,
  dataset: Table,
): Table & Pick<Dataset, 'tiles'> {
  const { extractor } = dataset.origin;
  if (!extractor?.tiling) return dataset;
  const stored = selectRows<SlideRow>(db, `${SELECT} WHERE dataset_id = ?`, datasetId);
  if (stored.length === 0) return dataset;
  const byRow = new Map(stored.map((slide) => [slide.row, tilesIn(db, slide)]));
  const features = findExtractor(extractor).features.map(({ name }) => name);
  return { ...dataset, tiles: { features, ofRow: range(dataset.rows).map((row) => byRow.get(row) ?? null) } };
}

/** With where each tile lies but not what was measured in it, which is enough to plan a run. */
export function withTilePlaces(db: Database, datasetId: number, dataset: Dataset): Dataset {
  const { tiles } = withTiles(db, datasetId, dataset);
  if (!tiles) return dataset;
  const ofRow = tiles.ofRow.map(
    (own) => own && { ...pickFields(own, ['side', 'x', 'y']), features: new Float32Array() },
  );
  return { ...dataset, tiles: { ...tiles, ofRow } };
}
