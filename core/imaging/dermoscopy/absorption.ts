import type { Picture } from '../raster';
import { compressed, median, momentsOf, percentiles, type Features } from '../statistics';
import type { Lesion } from './lesion';
import { floats } from '../scratch';

const LOGARITHMS = Float32Array.from({ length: 256 }, (_, byte) => Math.log(byte + 1));
/** Steadies the ratios where the lesion absorbs hardly more than the skin. */
const FAINT = 0.1;

/**
 * What the lesion absorbs beyond the skin around it, a ratio in which the colour of the light cancels.
 * Shallow melanin takes far more blue than red, deep melanin takes them alike, and blood takes green.
 */
export function absorptionFeatures({ rgb }: Picture, { pixels, skinPixels }: Lesion): Features {
  const [skinRed, skinGreen, skinBlue] = [0, 1, 2].map((band) => {
    const levels = floats(skinPixels.length);
    for (let i = 0; i < levels.length; i++) levels[i] = LOGARITHMS[rgb[3 * skinPixels[i] + band]];
    return median(levels);
  });
  const [brownness, blood] = [floats(pixels.length), floats(pixels.length)];
  for (let i = 0; i < pixels.length; i++) {
    const red = skinRed - LOGARITHMS[rgb[3 * pixels[i]]];
    const green = skinGreen - LOGARITHMS[rgb[3 * pixels[i] + 1]];
    const blue = skinBlue - LOGARITHMS[rgb[3 * pixels[i] + 2]];
    const total = Math.abs(red) + Math.abs(green) + Math.abs(blue) + 3 * FAINT;
    brownness[i] = (blue - red) / total;
    blood[i] = (green - (red + blue) / 2) / total;
  }
  const brown = momentsOf(brownness);
  return {
    colour_brownness: brown.mean,
    colour_brownness_low: percentiles(brownness, [0.05])[0],
    colour_brownness_sd: compressed(brown.sd, 0.01),
    colour_blood_high: percentiles(blood, [0.95])[0],
    colour_blood_sd: compressed(momentsOf(blood).sd, 0.01),
  };
}
