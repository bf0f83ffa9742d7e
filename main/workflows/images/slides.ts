// What slides add to measuring a folder: their regions, the tables of a cluster, and what was measured before.
import { createHash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { extractorName, extractorStamp, UNLABELLED, type ExtractorId } from '@core/data/dataset';
import { classKey } from '@core/data/spelling';
import { DEFAULT_TILING, meanOfTiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import { ownExtractor } from '@core/folders/assemble';
import { joinTable } from '@core/folders/join-table';
import { namesOf } from '@core/formats/raw-table';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { IGNORED_REGION, type SlideRegion } from '@core/imaging/slides/geojson';
import { LIMITS } from '@core/limits';
import { APP_VERSION } from '@core/product';
import type { Reading } from '@core/tables/read-table';
import { listed } from '@core/wording';
import { fileFault } from '../../files/io';
import type { Analysis, AnalysisRequest } from '../../jobs/analyse-image';
import type { Measure } from '../../jobs/measure-images';
import type { WorkerPool } from '../../jobs/pool';
import type { FolderSource } from './measure-folder';

/** Holds the slides that are finished. A key stands for a file as it is now, and for how it is measured. */
export interface SlideKeeper {
  recall(key: string, path: string): Analysis | undefined;
  /** `regions` are those that name a class. */
  keep(key: string, path: string, analysis: Analysis, regions: readonly SlideRegion[]): unknown;
}

/** A slide's row in the tables of tiles, which may have been made of a folder above or below this one. */
export function rowsInParts({ dataset }: Pick<Reading, 'dataset'>, paths: readonly string[]): number[] {
  const columns = dataset.columns.filter(({ role }) => role === 'id');
  return [...joinTable({ ...dataset, columns }, paths).rows];
}

/** Takes each slide's tiles from the tables. Its file is read only for its overview, and to see that it is the same. */
async function fromParts(
  pool: WorkerPool,
  source: FolderSource,
  extractor: ExtractorId,
  signal?: AbortSignal,
) {
  const read = await pool.run('slides/parts', { path: source.parts ?? '', withValues: true }, { signal });
  const { origin, tiles } = read.dataset;
  const theirs = ownExtractor(origin);
  if (extractorStamp(theirs) !== extractorStamp(extractor))
    throw new InputError(
      `The tables are from ${extractorName(theirs)}, where ${extractorName(extractor)} is needed.`,
    );
  if (tiles?.features.join() !== namesOf(findExtractor(extractor).features).join())
    throw new InputError(
      'Some measurements were taken out of the tables, or moved. Use them as they were extracted.',
    );
  const rows = rowsInParts(read, source.paths);
  const glance = {
    ...newestExtractor('slide'),
    micronsPerPixel: extractor.micronsPerPixel,
    tiling: { ...DEFAULT_TILING, ...extractor.tiling, most: 1 },
  };
  return async (path: string, request: AnalysisRequest, measure: Measure): Promise<Analysis> => {
    const row = rows[source.paths.indexOf(path)];
    const { slide, ...seen } = await measure({ ...request, extractor: glance });
    const own = tiles.ofRow[row];
    if (!slide || !own || seen.sha256 !== (read.sources[row] ?? seen).sha256)
      throw new InputError('It is not the file of that name that the tables were made from.');
    const tissueTiles = Math.max(slide.tissueTiles, own.x.length);
    return {
      ...seen,
      features: meanOfTiles(own),
      slide: { ...slide, tissueTiles, tiles: { ...own, side: slide.tiles.side } },
    };
  };
}

/** How to come by each slide's analysis. */
export async function slideAnalyser(
  pool: WorkerPool,
  source: FolderSource,
  { extractor, keeper }: { extractor: ExtractorId; keeper?: SlideKeeper },
  signal?: AbortSignal,
) {
  const { root, paths, regions: folder, parts } = source;
  const regionFiles = await pool.run('slides/regionFiles', { root, paths, regions: folder }, { signal });
  if (folder && regionFiles.size === 0)
    throw new InputError(`No GeoJSON file in ${folder} has the name of a slide.`);
  const ofParts = parts ? await fromParts(pool, source, extractor, signal) : undefined;
  const fresh = new Map<string, { key: string; regions: SlideRegion[] }>();
  async function analyse(path: string, request: AnalysisRequest, measure: Measure): Promise<Analysis> {
    const file = regionFiles.get(path);
    const regions = file ? await pool.run('slides/regions', { path: file }, { signal }) : [];
    const { size, mtimeMs } = await stat(join(root, path)).catch((error) =>
      Promise.reject(fileFault('read', 'it', error)),
    );
    const made = [resolve(root, path), size, mtimeMs, extractorStamp(extractor), APP_VERSION, regions];
    const key = createHash('sha256').update(JSON.stringify(made)).digest('hex');
    signal?.throwIfAborted();
    const earlier = keeper?.recall(key, path);
    if (earlier) return earlier;
    const asked = { ...request, regions };
    const analysis = await (ofParts ? ofParts(path, asked, measure) : measure(asked));
    fresh.set(path, { key, regions: regions.filter(({ name }) => name && name !== IGNORED_REGION) });
    return analysis;
  }
  /** Apart from `analyse`, as a full disk is no fault of one slide. */
  async function keep(path: string, analysis: Analysis): Promise<void> {
    const made = fresh.get(path);
    fresh.delete(path);
    if (made) await keeper?.keep(made.key, path, analysis, made.regions);
  }
  const used = new Set([...regionFiles.values()].map((file) => resolve(file)));
  return { analyse, keep, skipped: source.skipped.filter(({ image }) => !used.has(resolve(root, image))) };
}

const KINDS = [/^(malignant|tumou?r|cancer|carcinoma)$/i, /^(benign|normal)$/i];

/** Gives the class that a region's name stands for: its own, or "malignant" for QuPath's "Tumor". */
export function regionClasses(ofSlides: readonly string[]) {
  const classes = [...ofSlides];
  const others = new Set<string>();
  function labelOf({ name }: SlideRegion): number {
    const kind = KINDS.find((words) => words.test(name ?? ''));
    const same = classes.findIndex((known) => classKey(known) === classKey(name ?? ''));
    const label = same < 0 && kind ? ofSlides.findIndex((known) => kind.test(known)) : same;
    if (label >= 0 || !name) return label;
    if (ofSlides.length === 0 && classes.length < LIMITS.classes) return classes.push(name) - 1;
    others.add(name);
    return UNLABELLED;
  }
  const notes = () =>
    others.size > 0
      ? [
          `These regions were not used, as no class has their name: ${listed([...others])}. To limit the tiles to them, take their class off in QuPath.`,
        ]
      : [];
  return { classes, labelOf, notes };
}
