import type { Plane } from '../raster';
import { smooth } from '../smooth';
import { momentsOf, type Features } from '../statistics';
import { floats } from '../scratch';

/** Keeps the logarithm of a flat picture finite. */
const FLOOR = 0.01;

/**
 * The plane, then ever smoother copies. Their differences are the starlet (isotropic undecimated)
 * wavelet transform, which unlike Haar's does not depend on where the lesion lies or how it is turned.
 */
export function scalesOf(plane: Plane, levels: number): Plane[] {
  const scales = [plane];
  for (let level = 0; level < levels; level++) scales.push(smooth(scales[level], 2 ** level));
  return scales;
}

export function detailAt(
  { values: fine }: Plane,
  { values: coarse }: Plane,
  pixels: Int32Array,
): Float32Array {
  const magnitudes = floats(pixels.length);
  for (let i = 0; i < pixels.length; i++) magnitudes[i] = Math.abs(fine[pixels[i]] - coarse[pixels[i]]);
  return magnitudes;
}

/** For each level, as logarithms: the detail's root mean square, and that over its mean magnitude. */
export function waveletFeatures(channel: string, scales: readonly Plane[], pixels: Int32Array): Features {
  const features: Features = {};
  for (let level = 1; level < scales.length; level++) {
    const { mean, sd } = momentsOf(detailAt(scales[level - 1], scales[level], pixels));
    const energy = Math.log(Math.hypot(mean, sd) + FLOOR);
    features[`wavelet_${channel}_energy_${level}`] = energy;
    features[`wavelet_${channel}_patchiness_${level}`] = energy - Math.log(mean + FLOOR);
  }
  return features;
}
