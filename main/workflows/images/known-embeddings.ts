import type { Database } from 'better-sqlite3';
import { embeddingsOf } from '@core/data/blocks';
import { tableOf } from '../../store/datasets';
import { imageCopy, listImages } from '../../store/images';
import type { KnownImage } from './compare-images';

/** A dataset's images as its network sees them; none if it has no network. */
export function knownEmbeddings(
  db: Database,
  datasetId: number,
): (KnownImage & { id: number; row: number; name: string })[] {
  const embeddings = embeddingsOf(tableOf(db, datasetId));
  if (!embeddings) return [];
  return listImages(db, datasetId).map(({ id, row, name, sha256 }) => ({
    id,
    row,
    name,
    sha256,
    embedding: embeddings[row],
    thumbnail: () => imageCopy(db, id, 'thumbnail') ?? new Uint8Array(),
  }));
}
