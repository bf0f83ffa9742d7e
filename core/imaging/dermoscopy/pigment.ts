// Pigments multiply the light, so in logarithms their patterns look alike under any exposure or colour cast.
import { emptyPlane, type Picture, type Plane } from '../raster';
import { smooth } from '../smooth';

/** Added before the logarithm, which would magnify the noise in black areas. */
const BLACK_LEVEL = { byte: 20, lightness: 8 };
const LOGARITHMS = Float32Array.from({ length: 256 }, (_, byte) => Math.log(byte + BLACK_LEVEL.byte));

/** Each map is low where there is much of its pigment. */
export interface Pigments {
  /** Log red, green and blue, lightly smoothed. */
  readonly bands: readonly Plane[];
  /** Fine, medium and coarse copies of log lightness, and of the log of blue over red. */
  readonly scales: Record<'dark' | 'brown', readonly Plane[]>;
}

function coarsened(fine: Plane): Plane[] {
  const medium = smooth(fine, 2);
  return [fine, medium, smooth(medium, 4)];
}

export function pigmentsOf(picture: Picture, lightness: Plane): Pigments {
  const bands = [0, 1, 2].map((band) => {
    const plane = emptyPlane(picture);
    for (let i = 0; i < plane.values.length; i++) plane.values[i] = LOGARITHMS[picture.rgb[3 * i + band]];
    return smooth(plane);
  });
  const [dark, brown] = [emptyPlane(picture), emptyPlane(picture)];
  for (let i = 0; i < dark.values.length; i++) {
    dark.values[i] = Math.log(lightness.values[i] + BLACK_LEVEL.lightness);
    brown.values[i] = bands[2].values[i] - bands[0].values[i];
  }
  return { bands, scales: { dark: coarsened(smooth(dark)), brown: coarsened(brown) } };
}
