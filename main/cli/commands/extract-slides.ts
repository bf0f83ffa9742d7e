// The part of `extract` that is only for slides.
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { InvalidArgumentError, type Command } from 'commander';
import { UNLABELLED, type Dataset, type ExtractorId } from '@core/data/dataset';
import { parseScaleStamp, type ImageScale } from '@core/data/scale';
import { DEFAULT_TILING, tiling, type Tiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import { tileTableText } from '@core/folders/tile-table';
import { regionOfTiles } from '@core/imaging/slides/geojson';
import type { SlideRegion } from '@core/imaging/slides/geojson';
import { sum } from '@core/numbers';
import { makeFolder, writeOutput } from '../../files/io';
import type { Analysis } from '../../jobs/analyse-image';
import type { WorkerPool } from '../../jobs/pool';
import type { FolderSource, MeasuredFolder } from '../../workflows/images/measure-folder';
import { settleScale } from '../../workflows/images/settle-scale';
import { regionClasses, type SlideKeeper } from '../../workflows/images/slides';
import { parseCount } from '../threads';

export interface SlideFlags {
  tileSize?: number;
  tiles?: number;
  scale?: ImageScale;
  regions?: string;
}

/** As a table's stamp has it, or a bare number of µm. */
function parseScale(text: string): ImageScale {
  const scale = parseScaleStamp(/^\d+x/.test(text) ? `:${text}` : `@${text}${Number(text) ? 'um' : ''}`);
  const { micronsPerPixel = 1 } = scale ?? {};
  if (scale && micronsPerPixel >= 0.01 && micronsPerPixel <= 100) return scale;
  throw new InvalidArgumentError(
    'Give the µm that a pixel spans, such as 0.5, or the scale that predict named.',
  );
}

export const addSlideOptions = (command: Command) =>
  command
    .option(
      '--tile-size <pixels>',
      `The side of a slide’s tiles. (default: ${DEFAULT_TILING.size})`,
      parseCount,
    )
    .option('--tiles <n>', `The most tiles of one slide. (default: ${DEFAULT_TILING.most})`, parseCount)
    .option(
      '--scale <µm>',
      'The µm that a measured pixel spans, or a model’s scale. (default: from the files)',
      parseScale,
    )
    .option('--regions <folder>', 'QuPath’s GeoJSON files, if they do not lie beside the slides.');

/** The scale is chosen from the whole folder, so that every part of it has the same. */
export async function withScale(
  pool: WorkerPool,
  extractor: ExtractorId,
  { root, paths }: Pick<FolderSource, 'root' | 'paths'>,
  { scale, tileSize, tiles }: SlideFlags,
): Promise<ExtractorId> {
  if (!extractor.tiling) return { ...(await settleScale(pool, extractor, { root, paths })), ...scale };
  const { size, most } = scale?.tiling ?? extractor.tiling;
  const cut = tiling.safeParse({ size: tileSize ?? size, most: tiles ?? most });
  if (!cut.success) throw new InputError('--tile-size must be from 32 to 2048, and --tiles at most 10000.');
  const micronsPerPixel = scale ? scale.micronsPerPixel : await pool.run('slides/scale', { root, paths });
  return { ...extractor, tiling: cut.data, micronsPerPixel };
}

type Kept = { analysis: Required<Analysis>; regions: readonly SlideRegion[] };

/** Finished slides wait in a folder beside the table, where a second try finds them, and not in memory. */
export function slidesOnDisk(out: string) {
  const folder = `${out}.unfinished`;
  const files = new Map<string, string>();
  const read = (path: string): Kept => deserialize(readFileSync(files.get(path) ?? ''));
  const keeper: SlideKeeper = {
    recall(key, path) {
      files.set(path, join(folder, key));
      return existsSync(join(folder, key)) ? read(path).analysis : undefined;
    },
    async keep(key, _, analysis, regions) {
      await makeFolder(folder);
      await writeOutput(join(folder, key), serialize({ analysis, regions }));
    },
  };

  /** `paths` are all the folder's slides. */
  async function write(
    { dataset, images }: Pick<MeasuredFolder, 'images'> & { dataset: Dataset },
    paths: readonly string[],
  ) {
    const { classes, labelOf, notes } = regionClasses(dataset.classes);
    const ofRow = images.map(({ path }): Tiles => {
      const { analysis, regions } = read(path);
      const { side, x, y } = analysis.slide.tiles;
      const outlines = regions.map((region) => ({ ...region, label: labelOf(region) }));
      return {
        ...{ side, x: x.slice(), y: y.slice() },
        labels: Int32Array.from(regionOfTiles({ side, x, y }, outlines), (one) => one?.label ?? UNLABELLED),
        get features() {
          return read(path).analysis.slide.tiles.features;
        },
      };
    });
    const features = dataset.columns.flatMap(({ name, role, info }) =>
      info && role === 'feature' ? name : [],
    );
    const sources = images.map((image) => ({
      ...image,
      number: paths.indexOf(image.path) + 1,
      of: paths.length,
    }));
    const text = tileTableText({ ...dataset, classes, tiles: { features, ofRow } }, sources);
    await writeOutput(out, text);
    await rm(folder, { recursive: true, force: true });
    return { tiles: sum(ofRow.map(({ x }) => x.length)), notes: notes() };
  }
  return { keeper, write };
}
