// Polygons are in pixel units: pixel (x, y) covers the square from (x, y) to (x + 1, y + 1).
import { clamp } from '../numbers';
import { emptyMask, type Mask, type Point, type Size } from './raster';

const HEADINGS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
/** From a corner, the pixel that lies ahead and to the right for each heading. */
const AHEAD_RIGHT: readonly Point[] = [
  [0, 0],
  [-1, 0],
  [-1, -1],
  [0, -1],
];

/** The outer edge of a mask's first region, clockwise, with the pixel staircase smoothed away. */
export function traceOutline({ width, height, inside }: Mask): Point[] {
  const first = inside.indexOf(1);
  if (first < 0) return [];
  const [startX, startY] = [first % width, Math.floor(first / width)];
  let [x, y, heading] = [startX, startY, 0];
  const isInside = ([dx, dy]: Point) =>
    x + dx >= 0 &&
    x + dx < width &&
    y + dy >= 0 &&
    y + dy < height &&
    inside[(y + dy) * width + x + dx] === 1;
  const corners: Point[] = [];
  do {
    corners.push([x, y]);
    x += HEADINGS[heading][0];
    y += HEADINGS[heading][1];
    if (!isInside(AHEAD_RIGHT[heading])) heading = (heading + 1) % 4;
    else if (isInside(AHEAD_RIGHT[(heading + 3) % 4])) heading = (heading + 3) % 4;
  } while (x !== startX || y !== startY);
  return relaxed(relaxed(relaxed(corners)));
}

function relaxed(polygon: readonly Point[]): Point[] {
  return polygon.map((point, i) => {
    const before = polygon[(i || polygon.length) - 1];
    const after = polygon[(i + 1) % polygon.length];
    return [(before[0] + 2 * point[0] + after[0]) / 4, (before[1] + 2 * point[1] + after[1]) / 4];
  });
}

function sumOverEdges(polygon: readonly Point[], term: (from: Point, to: Point) => number): number {
  return polygon.reduce((total, point, i) => total + term(point, polygon[(i + 1) % polygon.length]), 0);
}

export function perimeterOf(polygon: readonly Point[]): number {
  return sumOverEdges(polygon, (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]));
}

export function polygonArea(polygon: readonly Point[]): number {
  return Math.abs(sumOverEdges(polygon, (from, to) => from[0] * to[1] - to[0] * from[1])) / 2;
}

/** Andrew's monotone chain. */
export function convexHull(points: readonly Point[]): Point[] {
  const turn = (a: Point, b: Point, c: Point) =>
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const chain = (ordered: readonly Point[]) => {
    const kept: Point[] = [];
    for (const point of ordered) {
      while (kept.length >= 2 && turn(kept[kept.length - 2], kept[kept.length - 1], point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...chain(sorted), ...chain(sorted.toReversed())];
}

/** The pixels whose centres the polygon winds around, so a drawn line that overlaps itself leaves no hole. */
export function fillPolygon(size: Size, polygon: readonly Point[]): Mask {
  const mask = emptyMask(size);
  for (let y = 0; y < size.height; y++) {
    const crossings: { x: number; direction: number }[] = [];
    polygon.forEach((from, i) => {
      const to = polygon[(i + 1) % polygon.length];
      if (from[1] <= y + 0.5 === to[1] <= y + 0.5) return;
      const x = from[0] + ((y + 0.5 - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);
      crossings.push({ x: clamp(Math.round(x), 0, size.width), direction: Math.sign(to[1] - from[1]) });
    });
    crossings.sort((a, b) => a.x - b.x);
    for (let i = 0, winding = 0; i + 1 < crossings.length; i++) {
      winding += crossings[i].direction;
      if (winding !== 0)
        mask.inside.fill(1, y * size.width + crossings[i].x, y * size.width + crossings[i + 1].x);
    }
  }
  return mask;
}
