// Which measured tiles lie in the regions that were drawn on a slide.
import { UNLABELLED } from '../../data/dataset';
import type { Tiles } from '../../data/tiles';
import { range, sum } from '../../numbers';
import { polygonArea } from '../polygon';
import type { Point } from '../raster';

/** Closed lines, in the pixels of the finest level. One that lies within another is a hole. */
export type Rings = readonly (readonly Point[])[];

function isInside(rings: Rings, x: number, y: number): boolean {
  let inside = false;
  for (const ring of rings)
    for (let i = 0, j = ring.length - 1; i < ring.length; j = i++) {
      const [[x1, y1], [x2, y2]] = [ring[i], ring[j]];
      if (y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1)) inside = !inside;
    }
  return inside;
}

/** For each tile, the place of the region that holds its centre, or UNLABELLED. Of several, the smallest has it. */
export function regionOfTiles(
  { side, x, y }: Omit<Tiles, 'features'>,
  regions: readonly Rings[],
): Int32Array {
  const areas = regions.map((rings) => sum(rings.map(polygonArea)));
  const order = range(regions.length).sort((a, b) => areas[a] - areas[b] || b - a);
  return x.map(
    (left, at) =>
      order.find((one) => isInside(regions[one], left + side / 2, y[at] + side / 2)) ?? UNLABELLED,
  );
}
