// Decides a new dataset's one scale and depth, before any of its pictures is measured.
import { join } from 'node:path';
import type { ExtractorId } from '@core/data/dataset';
import { evenSample } from '@core/data/likeness';
import { reductionOf } from '@core/data/scale';
import { InputError } from '@core/errors';
import { formatByName } from '@core/folders/file-formats';
import { findExtractor } from '@core/imaging/extractors';
import { range } from '@core/numbers';
import type { Glance } from '../../jobs/analyse-image';
import { StalledError, type WorkerPool } from '../../jobs/pool';
import type { FolderSource } from './measure-folder';

const SAMPLED = 25;
const AT_ONCE = 64;
const TIME_LIMIT = 60_000;
/** One picture that needs this many bits may as well be a dark one of 16. */
const DOUBTFUL_BITS = 14;

/** The lower of two, so that it is some picture's own. */
const middle = (values: readonly number[]) => values.toSorted((a, b) => a - b)[(values.length - 1) >> 1];

function usualScale(pictures: readonly Glance[]) {
  const stated = pictures.flatMap(({ micronsPerPixel }) => micronsPerPixel ?? []);
  // Finer pictures can be reduced, but coarser ones only blurred.
  const microns = stated.length > 0 ? -middle(stated.map((own) => -own)) : undefined;
  const sides = pictures.map(
    ({ original: { width, height }, micronsPerPixel: own }) =>
      Math.max(width, height) * (own && microns ? own / microns : 1),
  );
  const side = Math.max(32, Math.round(middle(sides)));
  return { side, ...(microns && { micronsPerPixel: Number((microns * reductionOf(side)).toPrecision(6)) }) };
}

/** A sample tells the scale. The depth is that of the brightest of all. */
export async function settleScale(
  pool: WorkerPool,
  extractor: ExtractorId,
  { root, paths }: Pick<FolderSource, 'root' | 'paths'>,
  signal?: AbortSignal,
): Promise<ExtractorId> {
  if (extractor.tiling) return extractor;
  const sampled = new Set(evenSample(range(paths.length), SAMPLED).map((image) => paths[image]));
  const wanted = paths.filter((path) => sampled.has(path) || formatByName(path)?.name !== 'JPEG');
  async function glance(path: string) {
    const request = { path: join(root, path), onlyIfDeep: !sampled.has(path) };
    try {
      return await pool.run('images/glance', request, { signal, timeLimit: TIME_LIMIT });
    } catch (error) {
      // It is reported when it is measured.
      if (error instanceof InputError || error instanceof StalledError) return null;
      throw error;
    }
  }
  const seen: (Glance | null)[] = [];
  for (let at = 0; at < wanted.length; at += AT_ONCE)
    seen.push(...(await Promise.all(wanted.slice(at, at + AT_ONCE).map(glance))));

  const sample = seen.flatMap((one, i) => (one && sampled.has(wanted[i]) ? one : []));
  const depths = seen.flatMap((one) => one?.leastBits ?? []);
  const bits = depths.reduce((most, own) => Math.max(most, own), 0);
  return {
    ...extractor,
    ...(findExtractor(extractor).keepsScale && sample.length > 0 && usualScale(sample)),
    ...(bits > 0 && (bits !== DOUBTFUL_BITS || depths.length > 1) && { bits }),
    ...(sample.filter(({ isGrey }) => isGrey).length > sample.length / 2 && { grey: true }),
  };
}
