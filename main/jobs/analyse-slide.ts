import { surroundingsCell } from '@core/data/surroundings';
import { DEFAULT_TILING } from '@core/data/tiles';
import { InputError } from '@core/errors';
import { sketchOf } from '@core/imaging/embedding/sketch';
import { findExtractor } from '@core/imaging/extractors';
import { perceptualHash } from '@core/imaging/perceptual-hash';
import type { Picture } from '@core/imaging/raster';
import { sampleTiles } from '@core/imaging/slides/sampling';
import { mean } from '@core/numbers';
import { openSlide, type SlideHeader } from '../codecs/slide/open-slide';
import { copiesOf, heldNetwork, type Analysis, type AnalysisRequest } from './analyse-image';

/** What tells scanners apart. A slide's size is not among them: it follows the specimen. */
const scannerTraits = ({ format, micronsPerPixel }: SlideHeader) => [
  micronsPerPixel ?? 0,
  ...['Aperio', 'OME-TIFF', 'TIFF'].map((one) => Number(one === format)),
];

/** Measures a sample of a slide's tiles. Its features are their means, and its picture is the overview. */
export async function analyseSlide(
  { source, extractor, networkFile, regions, copies }: AnalysisRequest,
  progress?: (fraction: number) => void,
): Promise<Analysis> {
  if (!('path' in source)) throw new InputError('A slide can be measured only from its own file.');
  const { measure, network, features: columns } = findExtractor(extractor);
  const slide = await openSlide(source.path);
  try {
    const run = network && networkFile ? await heldNetwork(network, networkFile) : undefined;
    const cut = {
      tiling: extractor.tiling ?? DEFAULT_TILING,
      micronsPerPixel: extractor.micronsPerPixel,
      regions,
    };
    const describe = async (tile: Picture) =>
      Float32Array.from((await measure(tile, undefined, run)).features);
    const { overview, side, tiles, tissueTiles, doubts } = await sampleTiles(slide, cut, describe, progress);
    const features = new Float32Array(tiles.length * columns.length);
    tiles.forEach(({ measured }, tile) => features.set(measured, tile * columns.length));
    const [x, y] = [Int32Array.from(tiles, (tile) => tile.x), Int32Array.from(tiles, (tile) => tile.y)];
    const { width, height, micronsPerPixel } = slide;
    return {
      features: Float64Array.from(columns, (_, column) =>
        mean(tiles.map(({ measured }) => measured[column])),
      ),
      slide: { tiles: { side, x, y, features }, width, height, micronsPerPixel, tissueTiles },
      width,
      height,
      outline: [],
      surroundings: surroundingsCell('scanner/1', scannerTraits(slide)),
      doubt: doubts.join(' ') || null,
      notes: slide.notes,
      sha256: slide.fingerprint(),
      hash: perceptualHash(overview),
      ...(network && { sketch: sketchOf(overview) }),
      ...(copies && (await copiesOf(overview))),
    };
  } finally {
    await slide.close();
  }
}
