import { convexHull, perimeterOf, polygonArea } from '../polygon';
import { pixelsUpTo, type Point } from '../raster';
import { isOnFrame } from '../regions';
import { compressed, momentsOf, type Features } from '../statistics';
import type { Lesion } from './lesion';

/** The band inside the outline in which the edge is sought, as a share of the radius. */
const EDGE_BAND = 0.25;

function irregularity({ ellipse }: Lesion, outline: readonly Point[]): number {
  const [cos, sin] = [Math.cos(ellipse.angle), Math.sin(ellipse.angle)];
  const reach = Float32Array.from(outline, ([x, y]) => {
    const [dx, dy] = [x - 0.5 - ellipse.x, y - 0.5 - ellipse.y];
    return 2 * Math.hypot((cos * dx + sin * dy) / ellipse.major, (cos * dy - sin * dx) / ellipse.minor);
  });
  return momentsOf(reach).sd;
}

function edgeSlopes({ scales, pixels, depth, radius }: Lesion): Float32Array {
  const { width, values } = scales[1];
  const slopes: number[] = [];
  for (const i of pixelsUpTo(depth, pixels, Math.max(2, EDGE_BAND * radius))) {
    if (isOnFrame(depth, i)) continue;
    const across = values[i + 1] - values[i - 1];
    const down = values[i + width] - values[i - width];
    slopes.push(Math.sqrt(across * across + down * down) / 2);
  }
  return new Float32Array(slopes);
}

function cutOffShare({ field: { width, height, inside } }: Lesion, outline: readonly Point[]): number {
  const isHidden = (x: number, y: number) =>
    x < 0 || y < 0 || x >= width || y >= height || !inside[Math.floor(y) * width + Math.floor(x)];
  return (
    outline.filter(
      ([x, y]) => isHidden(x - 2, y) || isHidden(x + 2, y) || isHidden(x, y - 2) || isHidden(x, y + 2),
    ).length / outline.length
  );
}

export function borderFeatures(lesion: Lesion, outline: readonly Point[]): Features {
  const { ellipse, radius, side } = lesion;
  const area = polygonArea(outline);
  const perimeter = perimeterOf(outline);
  const slope = momentsOf(edgeSlopes(lesion));
  return {
    border_size: (2 * radius) / side,
    border_elongation: 1 - ellipse.minor / ellipse.major,
    border_raggedness: compressed(perimeter ** 2 / (4 * Math.PI * area) - 1, 0.1),
    border_notches: compressed(1 - area / polygonArea(convexHull(outline)), 0.01),
    border_irregularity: compressed(irregularity(lesion, outline), 0.02),
    border_sharpness: compressed(slope.mean, 0.1),
    border_sharpness_variation: slope.mean > 1e-3 ? slope.sd / slope.mean : 0,
    border_cut_off: Math.sqrt(cutOffShare(lesion, outline)),
  };
}
