// What each slide was measured from, so that neither an import that was stopped nor an update measures it again.
import { deserialize, serialize } from 'node:v8';
import type { Database } from 'better-sqlite3';
import { extractorId, type ExtractorId } from '@core/data/dataset';
import type { SlideRegion } from '@core/imaging/slides/geojson';
import { slideRecord } from './slides';
import { insertRow, selectRow, selectRows, selectValue } from './sql';

/** `datasetId` is of the dataset that it updates. */
export interface SlideImport {
  readonly root: string;
  readonly datasetId: number | null;
  readonly extractor: ExtractorId;
}

const STOPPED = 'SELECT image_id FROM slide_source WHERE stopped_at IS NOT NULL';
const LOOSE = 'image_id IN (SELECT id FROM image WHERE dataset_id IS NULL)';
const DAYS_KEPT = 30;

/** `findings` are what the slide's other records do not hold. */
export function noteSource(
  db: Database,
  imageId: number,
  source: SlideImport & { key: string; findings: object; regions: readonly SlideRegion[] },
): void {
  const sql = 'INSERT INTO slide_source VALUES (?, :key, :root, :datasetId, ?, NULL, ?, ?)';
  const { extractor, findings, regions } = source;
  insertRow(
    db,
    sql,
    source,
    imageId,
    JSON.stringify(extractor),
    serialize(findings),
    JSON.stringify(regions),
  );
}

/** A slide that the dataset has, or that a stopped import left, which is from then on the caller's to attach or drop. */
export function recallSlide(db: Database, key: string, datasetId: number | null) {
  const sql = `SELECT id, dataset_id IS NULL AS staged, findings FROM slide_source JOIN image ON id = image_id
    WHERE key = ? AND (stopped_at IS NOT NULL OR dataset_id = ?) ORDER BY staged`;
  const found = selectRow<{ id: number; staged: number; findings: Buffer }>(db, sql, key, datasetId);
  if (!found) return undefined;
  if (found.staged) db.prepare('UPDATE slide_source SET stopped_at = NULL WHERE image_id = ?').run(found.id);
  const analysis: unknown = { ...deserialize(found.findings), slide: slideRecord(db, found.id) };
  return { imageId: found.id, analysis };
}

/** Keeps those of these images, or of all, that are slides and in no dataset. */
export function markSlidesStopped(db: Database, imageIds?: Iterable<number>): void {
  db.prepare(
    `UPDATE slide_source SET stopped_at = unixepoch() WHERE stopped_at IS NULL AND ${LOOSE}
     AND (:among IS NULL OR image_id IN (SELECT value FROM json_each(:among)))`,
  ).run({ among: imageIds ? JSON.stringify([...imageIds]) : null });
}

/** Of the images that are in no dataset, only the slides of an import that stopped lately stay. */
export function dropLooseImages(db: Database): void {
  markSlidesStopped(db);
  db.exec(
    `DELETE FROM image WHERE dataset_id IS NULL AND id NOT IN (${STOPPED} AND stopped_at > unixepoch('now', '-${DAYS_KEPT} days'))`,
  );
}

export function stoppedImports(db: Database): (SlideImport & { slides: number })[] {
  const sql = `SELECT root, target_id AS datasetId, extractor, count(*) AS slides FROM slide_source
    WHERE stopped_at IS NOT NULL GROUP BY 1, 2, 3 ORDER BY slides DESC`;
  return selectRows<Omit<SlideImport, 'extractor'> & { slides: number; extractor: string }>(db, sql).map(
    (one) => ({ ...one, extractor: extractorId.parse(JSON.parse(one.extractor)) }),
  );
}

export const stoppedSlides = (db: Database, { root, datasetId }: Omit<SlideImport, 'extractor'>) =>
  selectRows<{ id: number; path: string }>(
    db,
    `SELECT id, path FROM image WHERE id IN (${STOPPED} AND root = ? AND target_id IS ?)`,
    root,
    datasetId,
  );

/** The named regions that came with a slide. */
export function regionsFromFile(db: Database, imageId: number): SlideRegion[] {
  const sql = 'SELECT regions FROM slide_source WHERE image_id = ?';
  return JSON.parse(selectValue<string>(db, sql, imageId) ?? '[]') as SlideRegion[];
}
