import { emptyPlane, type Picture, type Plane } from './raster';

/** CIE L*a*b* under D65: lightness, green to red, and blue to yellow. */
export type Lab = readonly [lightness: Plane, redness: Plane, yellowness: Plane];

/** The names that the planes of `Lab` have in feature columns. */
export const LAB_CHANNELS = ['lightness', 'redness', 'yellowness'] as const;

const LINEAR = Float32Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

// A table, as three cube roots a pixel would cost more than the rest of the conversion.
const STEPS = 4096;
const RESPONSE = Float32Array.from({ length: STEPS + 8 }, (_, step) =>
  step / STEPS > 0.008856 ? Math.cbrt(step / STEPS) : (7.787 * step) / STEPS + 16 / 116,
);

function response(share: number): number {
  const position = share * STEPS;
  const below = position | 0;
  return RESPONSE[below] + (position - below) * (RESPONSE[below + 1] - RESPONSE[below]);
}

export function toLab(picture: Picture): Lab {
  const lab = [emptyPlane(picture), emptyPlane(picture), emptyPlane(picture)] as const;
  const [lightness, redness, yellowness] = lab.map(({ values }) => values);
  const { rgb } = picture;
  for (let i = 0; i < lightness.length; i++) {
    const red = LINEAR[rgb[3 * i]];
    const green = LINEAR[rgb[3 * i + 1]];
    const blue = LINEAR[rgb[3 * i + 2]];
    const x = response((0.412453 * red + 0.35758 * green + 0.180423 * blue) / 0.95047);
    const y = response(0.212671 * red + 0.71516 * green + 0.072169 * blue);
    const z = response((0.019334 * red + 0.119193 * green + 0.950227 * blue) / 1.08883);
    lightness[i] = 116 * y - 16;
    redness[i] = 500 * (x - y);
    yellowness[i] = 200 * (y - z);
  }
  return lab;
}

/** From 0 to 255, not rounded, with the weights of Rec. 709. */
export function toGrey(picture: Picture): Plane {
  const grey = emptyPlane(picture);
  const { rgb } = picture;
  for (let i = 0; i < grey.values.length; i++) {
    grey.values[i] = 0.2125 * rgb[3 * i] + 0.7154 * rgb[3 * i + 1] + 0.0721 * rgb[3 * i + 2];
  }
  return grey;
}
