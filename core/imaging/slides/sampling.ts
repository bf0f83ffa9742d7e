// Chooses a slide's tiles, by its pixels alone.
import type { Tiling } from '../../data/tiles';
import { InputError } from '../../errors';
import { clamp } from '../../numbers';
import { createRandom } from '../../random';
import type { Picture, Size } from '../raster';
import { withinRegions, type SlideRegion } from './geojson';
import type { Area, Slide } from './source';
import { glassOf, judgeTile, mayBeTissue, type Colour } from './tissue';

const GOLDEN = (Math.sqrt(5) - 1) / 2;
const OVERVIEW = { perTile: 4, least: 1280, most: 3072 };
const MOST_PLACES = 4e6;
const MOST_ENLARGEMENT = 4;
/** How many tiles may be read for each that is wanted. */
const TRIES = 8;
/** With fewer sharp tiles than this, it is the whole slide that is soft. */
const LEAST_SHARP_SHARE = 0.1;

/** How far along Hilbert's curve a place lies. Places that are near on the curve are near on the slide. */
function alongCurve(x: number, y: number): number {
  let distance = 0;
  for (let half = 1 << 16; half > 0; half >>= 1) {
    const [right, lower] = [Number((x & half) > 0), Number((y & half) > 0)];
    distance += half * half * ((3 * right) ^ lower);
    if (!lower) [x, y] = right ? [~y, ~x] : [y, x];
  }
  return distance;
}

const sortedBy = <T>(items: T[], key: (item: T, index: number) => number) =>
  items
    .map((item, index) => ({ item, key: key(item, index) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

/** An order of which any beginning is spread evenly, so that a tile that is passed over leaves no bias. */
function evenOrder(tiles: Area[]): Area[] {
  const start = createRandom(tiles.length, 'tiles')();
  const curve = sortedBy(tiles, ({ x, y, width }) => alongCurve(x / width, y / width));
  return sortedBy(curve, (_, rank) => (start + rank * GOLDEN) % 1);
}

function candidates(slide: Size, side: number, overview: Picture, glass: Colour): Area[] {
  const [across, down] = [overview.width / slide.width, overview.height / slide.height];
  const [width, height] = [Math.floor(side * across) || 1, Math.floor(side * down) || 1];
  const found = [];
  for (let y = 0; y + side <= slide.height; y += side) {
    for (let x = 0; x + side <= slide.width; x += side) {
      const box = { left: Math.floor(x * across), top: Math.floor(y * down), width, height };
      if (mayBeTissue(overview, box, glass)) found.push({ x, y, width: side, height: side });
    }
  }
  return found;
}

export interface Cut {
  readonly tiling: Tiling;
  readonly micronsPerPixel?: number;
  readonly regions?: readonly SlideRegion[];
}

/** A tile's side in the slide's own pixels. */
function sideOn(slide: Slide, { tiling: { size }, micronsPerPixel: wanted }: Cut): number {
  const own = slide.micronsPerPixel;
  const side = wanted && own ? Math.round((size * wanted) / own) : size;
  const pixels = `It is ${slide.width} × ${slide.height} pixels`;
  if (side * MOST_ENLARGEMENT < size)
    throw new InputError(`It was scanned at ${own} µm a pixel, too coarse for tiles at ${wanted} µm.`);
  if (Math.min(slide.width, slide.height) < side)
    throw new InputError(`${pixels}, less than one tile. Import ready-made tiles as histopathology.`);
  if ((slide.width * slide.height) / side ** 2 > MOST_PLACES)
    throw new InputError(`${pixels}, too large for such small tiles. Choose larger ones.`);
  return side;
}

/** Gives each chosen tile to `measure`, and returns them row by row. `tissueTiles` is estimated from those that were read. */
export async function sampleTiles<Measured>(
  slide: Slide,
  cut: Cut,
  measure: (tile: Picture) => Promise<Measured>,
  progress: (fraction: number) => void = () => {},
) {
  const { size, most } = cut.tiling;
  const side = sideOn(slide, cut);
  const longest = Math.max(slide.width, slide.height);
  const shrink = Math.max(
    1,
    longest / clamp((OVERVIEW.perTile * longest) / side, OVERVIEW.least, OVERVIEW.most),
  );
  const overview = await slide.read(
    { x: 0, y: 0, width: slide.width, height: slide.height },
    { width: Math.ceil(slide.width / shrink), height: Math.ceil(slide.height / shrink) },
    (fraction) => progress(0.1 * fraction),
  );
  const glass = glassOf(overview);
  const order = evenOrder(candidates(slide, side, overview, glass).filter(withinRegions(cut.regions ?? [])));

  async function take(accepted: readonly string[]) {
    const tiles = [];
    let [read, blurred] = [0, 0];
    while (tiles.length < most && read < Math.min(order.length, TRIES * Math.max(most, 16))) {
      const area = order[read++];
      const tile = await slide.read(area, { width: size, height: size });
      const kind = judgeTile(tile, glass, Math.max(1, Math.round(size / side)));
      if (kind === 'blurred') blurred++;
      if (accepted.includes(kind)) tiles.push({ x: area.x, y: area.y, measured: await measure(tile) });
      progress(0.1 + 0.9 * Math.max(tiles.length / most, read / order.length));
    }
    return { tiles, blurred, tissueTiles: Math.round((order.length * tiles.length) / read) };
  }
  const sharp = await take(['tissue']);
  const isSoft = sharp.tiles.length < LEAST_SHARP_SHARE * sharp.blurred;
  const { tiles, tissueTiles } = isSoft ? await take(['tissue', 'blurred']) : sharp;
  if (tiles.length === 0)
    throw new InputError(
      `No tile of stained tissue was found${cut.regions?.length ? ' in its regions' : ''}.`,
    );
  const doubts = [
    isSoft && 'Nearly all of it is out of focus.',
    cut.micronsPerPixel &&
      !slide.micronsPerPixel &&
      'It does not state its scale, so it was cut at its own pixels.',
    size > 1.5 * side && 'It was scanned more coarsely than the other slides, and has been enlarged.',
  ].filter((doubt) => typeof doubt === 'string');
  return { overview, side, tissueTiles, doubts, tiles: tiles.sort((a, b) => a.y - b.y || a.x - b.x) };
}
