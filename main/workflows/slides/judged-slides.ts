// A slide that is put before a model. Nothing of it is stored.
import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { MEASURING_SLIDE, type JudgedSlide, type SlideView } from '@core/contract/slides';
import type { ExtractorId } from '@core/data/dataset';
import type { Tiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import type { Analysis } from '../../jobs/analyse-image';
import { measureImages } from '../../jobs/measure-images';
import type { KnownFile } from '../../jobs/show-slide';
import { slideRecord } from '../../store/slides';
import type { Session } from '../session';

interface Shown extends Pick<JudgedSlide, 'tiles' | 'scores'> {
  readonly finding: string;
  /** Only of one that is no stored image. */
  readonly file?: KnownFile;
}

/** One is on the screen. The others allow for replies that overtake each other. */
const MOST_SHOWN = 8;
const shown = new WeakMap<Database, [key: string, slide: Shown][]>();

/** Gives the key by which the page asks for its pieces and its export. */
export function keepShown(db: Database, slide: Shown): string {
  const key = randomUUID();
  shown.set(db, [...(shown.get(db) ?? []).slice(1 - MOST_SHOWN), [key, slide]]);
  return key;
}

export function shownSlide(db: Database, key: string): Shown {
  const slide = new Map(shown.get(db)).get(key);
  if (!slide) throw new InputError('Open the slide again.');
  return slide;
}

const lastMeasured = new WeakMap<Database, { stamp: string; analysis: Promise<Analysis> }>();

/** It takes up to a minute, so typing a value beside a slide does not measure it again. */
export function measureDropped(
  { db, pool, jobs }: Session,
  path: string,
  extractor: ExtractorId,
): Promise<Analysis> {
  const stamp = JSON.stringify([path, statSync(path, { throwIfNoEntry: false })?.mtimeMs, extractor]);
  const last = lastMeasured.get(db);
  if (last?.stamp === stamp) return last.analysis;
  // Another slide has been dropped in its place.
  for (const { id, title } of jobs.list()) if (title === MEASURING_SLIDE) jobs.cancel(id);
  const analysis = jobs.run({ title: MEASURING_SLIDE }, async ({ signal, progress }) => {
    const { measured, failed } = await measureImages(pool, [path], {
      request: () => ({ source: { path }, extractor, copies: true }),
      keep: (_, whole) => whole,
      ...{ signal, progress, urgent: true },
    });
    if (failed.length > 0) throw new InputError(failed[0].reason);
    return measured[0];
  });
  lastMeasured.set(db, { stamp, analysis });
  analysis.catch(() => lastMeasured.get(db)?.analysis === analysis && lastMeasured.delete(db));
  return analysis;
}

export interface SlideToShow extends Omit<SlideView, 'tiles'> {
  readonly tiles: Tiles;
  readonly view?: Uint8Array;
  readonly file?: KnownFile;
}

/** For tiles that were measured before: their stored image or their file, or else just the area that they span. */
export async function slideAround(
  { db, pool }: Session,
  tiles: Tiles,
  picture: string | number | null,
): Promise<SlideToShow> {
  const [width, height] = [tiles.x, tiles.y].map((places) => tiles.side + Math.max(...places));
  const bare = { width, height, micronsPerPixel: null, tissueTiles: null, tiles };
  if (typeof picture !== 'string') return { ...bare, ...slideRecord(db, picture ?? 0), tiles };
  const found = await pool.run('slides/overview', { path: picture }, { urgent: true }).catch(() => null);
  return found ? { ...bare, ...found, file: { path: picture, sha256: found.sha256 } } : bare;
}

/** Without the features, which the page has no use for. */
export const slideView = ({
  width,
  height,
  micronsPerPixel,
  tissueTiles,
  tiles: { side, x, y },
}: SlideView): SlideView => ({
  width,
  height,
  micronsPerPixel,
  tissueTiles,
  tiles: { side, x, y },
});
