import { clamp } from '../../numbers';
import { convexHull, perimeterOf, polygonArea } from '../polygon';
import type { Point } from '../raster';
import { smooth } from '../smooth';
import { momentsOf, type Features } from '../statistics';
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

function edgeSlopes({ lab, pixels, depth, radius }: Lesion): Float32Array {
  const { width, values } = smooth(lab[0]);
  const band = pixels.filter(
    (i) =>
      depth.values[i] <= Math.max(2, EDGE_BAND * radius) &&
      i >= width &&
      i < values.length - width &&
      i % width > 0 &&
      i % width < width - 1,
  );
  const slopes = new Float32Array(band.length);
  band.forEach(
    (i, k) =>
      (slopes[k] =
        Math.sqrt((values[i + 1] - values[i - 1]) ** 2 + (values[i + width] - values[i - width]) ** 2) / 2),
  );
  return slopes;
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
  const { mask, ellipse, radius } = lesion;
  const area = polygonArea(outline);
  const slope = momentsOf(edgeSlopes(lesion));
  return {
    border_size: (2 * radius) / Math.max(mask.width, mask.height),
    border_elongation: 1 - ellipse.minor / ellipse.major,
    border_roundness: clamp((4 * Math.PI * area) / perimeterOf(outline) ** 2, 0, 1),
    border_solidity: area / polygonArea(convexHull(outline)),
    border_irregularity: irregularity(lesion, outline),
    border_sharpness: slope.mean,
    border_sharpness_variation: slope.mean > 1e-3 ? slope.sd / slope.mean : 0,
    border_cut_off: cutOffShare(lesion, outline),
  };
}
