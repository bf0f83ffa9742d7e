import { valuesAt } from '../raster';
import { compressed, correlation, type Features } from '../statistics';
import type { Lesion } from './lesion';
import { integers } from '../scratch';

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
