import { mean, range } from '../../numbers';
import type { Picture } from '../raster';
import { bytes } from '../scratch';

const NORM = 6;
const POWERS = Float64Array.from(range(256), (byte) => byte ** NORM);

/** Shades of Grey (Finlayson and Trezzi, 2004): the gains for red, green and blue that make the light white. */
export function castGains({ rgb }: Picture, pixels: Int32Array): number[] {
  const totals = new Float64Array(3);
  for (let i = 0; i < pixels.length; i++) {
    for (let band = 0; band < 3; band++) totals[band] += POWERS[rgb[3 * pixels[i] + band]];
  }
  const light = [...totals].map((total) => Math.max(1, (total / pixels.length) ** (1 / NORM)));
  return light.map((level) => mean(light) / level);
}

export function applyGains({ width, height, rgb }: Picture, gains: readonly number[]): Picture {
  const corrected = bytes(rgb.length);
  const [red, green, blue] = gains.map(
    (gain) => new Uint8ClampedArray(range(256).map((byte) => byte * gain)),
  );
  for (let i = 0; i < rgb.length; i += 3) {
    corrected[i] = red[rgb[i]];
    corrected[i + 1] = green[rgb[i + 1]];
    corrected[i + 2] = blue[rgb[i + 2]];
  }
  return { width, height, rgb: corrected };
}
