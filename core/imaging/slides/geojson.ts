// Regions of a slide, as QuPath exports them: in the pixels of the finest level, from the top left.
import { z } from 'zod';
import type { Tiles } from '../../data/tiles';
import { InputError } from '../../errors';
import { sum } from '../../numbers';
import type { Point } from '../raster';
import type { Area } from './source';

/** An outline, and then any holes. */
export type Rings = readonly (readonly Point[])[];

export interface SlideRegion {
  /** Its classification, if it has one. */
  readonly name: string | null;
  readonly rings: Rings;
}

const MOST_GEOJSON_BYTES = 50e6;
const MOST_REGIONS = 10_000;
const MOST_CORNERS = 1_000_000;
/** QuPath's own classes, for what is to be left out and for a region that says nothing of its tissue. */
export const IGNORED_REGION = 'Ignore*';
const PLAIN_REGION = 'Region*';

const coordinate = z.number().min(-1e7).max(1e7);
const corner = z.tuple([coordinate, coordinate], z.number()).transform(([x, y]): Point => [x, y]);
const polygon = z.array(z.array(corner).min(3)).min(1);
const geometry = z.union([
  z.object({ type: z.literal('Polygon'), coordinates: polygon }).transform((one) => [one.coordinates]),
  z
    .object({ type: z.literal('MultiPolygon'), coordinates: z.array(polygon) })
    .transform((all) => all.coordinates),
  z.object({ type: z.string().regex(/^(Multi)?(Point|LineString)$/) }).transform(() => []),
]);
const name = z.string().trim().max(200);
const classification = z.union([
  name,
  z.object({ name }).transform((one) => one.name),
  z.object({ names: z.array(name).max(10) }).transform(({ names }) => names.join(': ')),
]);
const feature = z.union([
  z.object({
    geometry: geometry.nullable(),
    properties: z
      .object({ objectType: z.string().optional(), classification: classification.nullish() })
      .nullish(),
  }),
  geometry.transform((shape) => ({ geometry: shape, properties: null })),
]);
const features = z.union([
  z.array(feature),
  z.object({ features: z.array(feature) }).transform((all) => all.features),
  feature.transform((one) => [one]),
]);

function parse(text: string) {
  try {
    return features.parse(JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch (cause) {
    throw new InputError('It is not GeoJSON with regions. In QuPath, use File > Export objects as GeoJSON.', {
      cause,
    });
  }
}

/** A region for each polygon. Points, lines, detected cells and scored tiles are passed over. */
export function readRegions(text: string): SlideRegion[] {
  const tooMuch = new InputError(
    'It holds too many regions, or too fine ones. Export the annotations alone.',
  );
  if (text.length > MOST_GEOJSON_BYTES) throw tooMuch;
  const regions = parse(text).flatMap(({ geometry, properties }) => {
    if (['cell', 'detection', 'tile'].includes(properties?.objectType ?? '')) return [];
    const name = properties?.classification === PLAIN_REGION ? null : properties?.classification || null;
    return (geometry ?? []).map((rings) => ({ name, rings }));
  });
  const corners = sum(regions.flatMap(({ rings }) => rings.map((ring) => ring.length)));
  if (regions.length > MOST_REGIONS || corners > MOST_CORNERS) throw tooMuch;
  return regions;
}

/** Where the edges of a region cross the line at height `y`. */
function crossings({ rings }: Pick<SlideRegion, 'rings'>, y: number): number[] {
  const found = [];
  for (const ring of rings) {
    for (let i = 0, before = ring.length - 1; i < ring.length; before = i++) {
      const [a, b] = [ring[before], ring[i]];
      if (a[1] > y !== b[1] > y) found.push(a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]));
    }
  }
  return found;
}

const areaWithin = (ring: readonly Point[]) =>
  Math.abs(
    sum(ring.map(([x, y], i) => x * ring[(i + 1) % ring.length][1] - y * ring[(i + 1) % ring.length][0])),
  );

/** Says in which region a tile's centre lies. Of several it is the smallest, and of equals the last. */
export function regionFinder<Region extends Pick<SlideRegion, 'rings'>>(regions: readonly Region[]) {
  const bySize = regions
    .map((region) => ({ region, area: areaWithin(region.rings[0]) }))
    .sort((a, b) => b.area - a.area);
  // Tiles come in rows, which share their crossings.
  const rows = new Map<number, { region: Region; edges: number[] }[]>();
  return (tile: Area): Region | undefined => {
    const [x, y] = [tile.x + tile.width / 2, tile.y + tile.height / 2];
    const row =
      rows.get(y) ??
      bySize
        .map(({ region }) => ({ region, edges: crossings(region, y) }))
        .filter(({ edges }) => edges.length > 0);
    rows.set(y, row);
    return row.findLast(({ edges }) => edges.filter((edge) => edge > x).length % 2 === 1)?.region;
  };
}

export function regionOfTiles<Region extends Pick<SlideRegion, 'rings'>>(
  { side, x, y }: Omit<Tiles, 'features'>,
  regions: readonly Region[],
) {
  const regionAt = regionFinder(regions);
  return Array.from(x, (left, at) => regionAt({ x: left, y: y[at], width: side, height: side }));
}

/**
 * Whether a tile may be measured: it is not ignored, and lies in a region without a class if there is any. A region
 * with one limits nothing, or a held-out slide would be judged by the tiles that its diagnosis picked.
 */
export function withinRegions(regions: readonly SlideRegion[]): (tile: Area) => boolean {
  const wanted = regions.filter(({ name }) => name === null);
  const ignoredAt = regionFinder(regions.filter(({ name }) => name === IGNORED_REGION));
  const wantedAt = regionFinder(wanted);
  return (tile) => !ignoredAt(tile) && (wanted.length === 0 || wantedAt(tile) !== undefined);
}
