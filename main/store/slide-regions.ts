// Regions that give a class to a part of a slide. None is ever edited, and a removed one stays for the runs that saw it.
import type { Database } from 'better-sqlite3';
import { z } from 'zod';
import { UNLABELLED, type Dataset } from '@core/data/dataset';
import { groupBy } from '@core/group-by';
import { regionOfTiles, type Rings } from '@core/imaging/slides/geojson';
import { classesNow, listClasses } from './classes';
import { insertRow, now, selectRows, selectValue, stillThere } from './sql';
import { readOnUse } from './tables';

const rings = z.array(z.array(z.tuple([z.number(), z.number()])));

interface NewRegion {
  readonly classId: number;
  readonly rings: Rings;
  /** Null for one that came in a file. */
  readonly readerId: number | null;
}

/** The slide must be stored first. */
export function addRegion(db: Database, imageId: number, region: NewRegion): number {
  const sql =
    'INSERT INTO slide_region (image_id, class_id, reader_id, rings, drawn_at) VALUES (?, ?, ?, ?, ?)';
  return insertRow(db, sql, imageId, region.classId, region.readerId, JSON.stringify(region.rings), now());
}

/** Null brings it back. */
export function setRemover(db: Database, regionId: number, readerId: number | null): void {
  db.prepare('UPDATE slide_region SET removed_by = ? WHERE id = ?').run(readerId, regionId);
}

export function regionRings(db: Database, regionId: number): Rings {
  const stored = selectValue<string>(db, 'SELECT rings FROM slide_region WHERE id = ?', regionId);
  return rings.parse(JSON.parse(stillThere('region', stored)));
}

/** Each with the class that it counts as now, and that class's place among the dataset's as its `label`. */
export function standingRegions(db: Database, datasetId: number) {
  type Row = Record<'id' | 'row' | 'classId', number> & { readerId: number | null; drawnAt: string };
  const sql = `SELECT slide_region.id, row, class_id AS classId, reader_id AS readerId, drawn_at AS drawnAt
    FROM slide_region CROSS JOIN image ON image.id = image_id WHERE dataset_id = ? AND removed_by IS NULL ORDER BY 1`;
  const [classes, merged] = [listClasses(db, datasetId), classesNow(db, datasetId)];
  return selectRows<Row>(db, sql, datasetId).flatMap((region) => {
    const label = classes.findIndex(({ id }) => id === merged.get(region.classId));
    // Adding its class may have been undone.
    return label < 0 ? [] : { ...region, classId: classes[label].id, label };
  });
}

/** What a run keeps of the regions. */
export const frozenRegions = z.array(z.object({ id: z.int(), row: z.int(), label: z.int() }));
export type FrozenRegions = z.infer<typeof frozenRegions>;

export const freezeRegions = (db: Database, datasetId: number) =>
  frozenRegions.parse(standingRegions(db, datasetId));

/** Gives `labels` to the tiles of each slide that has regions, in place. */
export function labelTiles(db: Database, { tiles }: Pick<Dataset, 'tiles'>, regions: FrozenRegions): void {
  for (const [row, own] of groupBy(regions, (region) => region.row)) {
    const slide = tiles?.ofRow[row];
    if (!slide) continue;
    readOnUse(slide, 'labels', () => {
      const outlines = own.map(({ id, label }) => ({ label, rings: regionRings(db, id) }));
      return Int32Array.from(regionOfTiles(slide, outlines), (region) => region?.label ?? UNLABELLED);
    });
  }
}
