import { convexHull, perimeterOf, polygonArea } from '../polygon';
import { pixelsUpTo, valuesAt, type Point } from '../raster';
import { isOnFrame } from '../regions';
import { integers } from '../scratch';
import { compressed, correlation, momentsOf, type Features } from '../statistics';
import type { Lesion } from './lesion';

/** Folds the lesion along a line through its centre, and compares what meets. */
function fold({ mask, pixels, ellipse, maps }: Lesion, angle: number): Features {
  const { width, height, inside } = mask;
  const [cos, sin] = [Math.cos(2 * angle), Math.sin(2 * angle)];
  const [sources, targets] = [integers(pixels.length), integers(pixels.length)];
  let met = 0;
  for (let i = 0; i < pixels.length; i++) {
    const dx = (pixels[i] % width) - ellipse.x;
    const dy = Math.floor(pixels[i] / width) - ellipse.y;
    const x = Math.round(ellipse.x + cos * dx + sin * dy);
    const y = Math.round(ellipse.y + sin * dx - cos * dy);
    if (x < 0 || x >= width || y < 0 || y >= height || !inside[y * width + x]) continue;
    sources[met] = pixels[i];
    targets[met++] = y * width + x;
  }
  const features: Features = { shape: compressed(1 - met / pixels.length, 0.02) };
  // A correlation, so that a dark lesion is not more asymmetric than a pale one of the same pattern.
  for (const [quantity, plane] of Object.entries(maps)) {
    const [here, there] = [sources, targets].map((side) => valuesAt(plane, side.subarray(0, met)));
    features[quantity] = compressed(1 - (correlation(here, there) ?? 1), 0.1);
  }
  return features;
}

function pigmentOffset({ mask, pixels, ellipse, lab, skin, radius }: Lesion): number {
  let [x, y, total] = [0, 0, 0];
  for (let i = 0; i < pixels.length; i++) {
    const pigment = Math.max(0, skin[0] - lab[0].values[pixels[i]]);
    x += pigment * ((pixels[i] % mask.width) - ellipse.x);
    y += pigment * (Math.floor(pixels[i] / mask.width) - ellipse.y);
    total += pigment;
  }
  return total > 0 ? Math.hypot(x, y) / total / radius : 0;
}

export function asymmetryFeatures(lesion: Lesion): Features {
  const [long, short] = [0, Math.PI / 2].map((turn) => fold(lesion, lesion.ellipse.angle + turn));
  // One column for both axes: they rise together, and near copies crowd out other features.
  const patterns = Object.keys(lesion.maps).map((map) => [`asymmetry_${map}`, (long[map] + short[map]) / 2]);
  return {
    asymmetry_shape_long: long.shape,
    asymmetry_shape_short: short.shape,
    ...Object.fromEntries(patterns),
    asymmetry_pigment_offset: compressed(pigmentOffset(lesion), 0.01),
  };
}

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
