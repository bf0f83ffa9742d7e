import type { Plane } from '../raster';
import { smooth } from '../smooth';
import type { Features } from '../statistics';

/** Keeps the logarithm of a flat picture finite. */
const FLOOR = 0.01;

/**
 * The starlet (isotropic undecimated) wavelet transform, which unlike Haar's does not depend on where
 * the lesion lies or how it is turned. For each level: the log energy of the detail at `pixels`,
 * and its patchiness (root mean square over mean magnitude, as a logarithm).
 */
export function waveletFeatures(channel: string, plane: Plane, pixels: Int32Array, levels: number): Features {
  const features: Features = {};
  let fine = plane;
  for (let level = 1; level <= levels; level++) {
    const coarse = smooth(fine, 2 ** (level - 1));
    const { magnitude, rms } = detailMoments(fine.values, coarse.values, pixels);
    features[`wavelet_${channel}_energy_${level}`] = Math.log(rms + FLOOR);
    features[`wavelet_${channel}_patchiness_${level}`] = Math.log((rms + FLOOR) / (magnitude + FLOOR));
    fine = coarse;
  }
  return features;
}

function detailMoments(fine: Float32Array, coarse: Float32Array, pixels: Int32Array) {
  let magnitudes = 0;
  let squares = 0;
  for (let i = 0; i < pixels.length; i++) {
    const detail = fine[pixels[i]] - coarse[pixels[i]];
    magnitudes += Math.abs(detail);
    squares += detail * detail;
  }
  return {
    magnitude: magnitudes / pixels.length,
    rms: Math.sqrt(squares / pixels.length),
  };
}
