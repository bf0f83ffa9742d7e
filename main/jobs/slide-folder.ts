// What can be known of a folder of slides before any is measured.
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '@core/errors';
import { formatByName } from '@core/folders/file-formats';
import { groupBy } from '@core/group-by';
import { readRegions } from '@core/imaging/slides/geojson';
import { isSlideFile, readSlideHeader } from '../codecs/slide/open-slide';
import { readInput } from '../files/io';

interface Folder {
  readonly root: string;
  readonly paths: readonly string[];
}

/** A 20× objective. Scanners' own scales lie within a tenth of it. */
const USUAL_SCALE = 0.5;
const PICTURES_LOOKED_AT = 8;

const headerOf = (root: string, path: string) => readSlideHeader(join(root, path)).catch(() => undefined);

/** 0.5 µm a pixel, or the finest that the slides have if all are coarser. Undefined if none says. */
export async function chooseScale({ root, paths }: Folder): Promise<number | undefined> {
  let finest = Infinity;
  for (const path of paths) {
    if (!['Aperio', 'TIFF', undefined].includes(formatByName(path)?.name)) continue;
    finest = Math.min(finest, (await headerOf(root, path))?.micronsPerPixel ?? Infinity);
    if (finest <= 1.1 * USUAL_SCALE) return USUAL_SCALE;
  }
  return finest < Infinity ? Number(finest.toPrecision(2)) : undefined;
}

/** From a few files, spread over the folder: whether any is plainly a slide, and the longest side. */
export async function lookForSlides({ root, paths }: Folder): Promise<{ slides: boolean; longest: number }> {
  let longest = 0;
  const step = Math.ceil(paths.length / PICTURES_LOOKED_AT);
  for (const path of paths.filter((name, at) => at % step === 0 || formatByName(name)?.name === 'Aperio')) {
    if (await isSlideFile(join(root, path))) return { slides: true, longest };
    const { width = 0, height = 0 } = (await headerOf(root, path)) ?? {};
    longest = Math.max(longest, width, height);
  }
  return { slides: false, longest };
}

/** Each slide's GeoJSON file, which has its name and lies beside it, or else in the folder `regions`. */
export function findRegionFiles({
  root,
  paths,
  regions,
}: Folder & { regions?: string }): Map<string, string> {
  const namesakes = groupBy(paths, (path) => basename(path));
  return new Map(
    paths.flatMap((path) => {
      const isOnlyOne = namesakes.get(basename(path))?.length === 1;
      const file = [path, ...(regions && isOnlyOne ? [basename(path)] : [])]
        .flatMap((name) => [name, name.replace(/\.\w+$/, ''), name.replace(/\.ome\.\w+$/i, '')])
        .map((name) => join(regions ?? root, `${name}.geojson`))
        .find((name) => existsSync(name));
      return file ? [[path, file]] : [];
    }),
  );
}

export async function readRegionFile({ path }: { path: string }) {
  try {
    return readRegions(new TextDecoder().decode(await readInput(path)));
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${basename(path)}: ${error.message}`) : error;
  }
}
