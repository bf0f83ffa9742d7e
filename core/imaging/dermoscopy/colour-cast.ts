import { mean, range } from '../../numbers';
import type { Picture } from '../raster';

const NORM = 6;
const POWERS = Float64Array.from(range(256), (byte) => byte ** NORM);

/** Shades of Grey (Finlayson and Trezzi, 2004): the gains for red, green and blue that make the light white. */
export function castGains({ rgb }: Picture, pixels: Int32Array): number[] {
  const light = range(3).map((band) => {
    let total = 0;
    for (let i = 0; i < pixels.length; i++) total += POWERS[rgb[3 * pixels[i] + band]];
    return Math.max(1, (total / pixels.length) ** (1 / NORM));
  });
  return light.map((level) => mean(light) / level);
}

export function applyGains({ width, height, rgb }: Picture, gains: readonly number[]): Picture {
  const corrected = new Uint8Array(rgb.length);
  gains.forEach((gain, band) => {
    const table = Uint8ClampedArray.from(range(256), (byte) => byte * gain);
    for (let i = band; i < rgb.length; i += 3) corrected[i] = table[rgb[i]];
  });
  return { width, height, rgb: corrected };
}
