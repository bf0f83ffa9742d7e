import { inverse, Matrix } from 'ml-matrix';
import { emptyPlane, type Picture, type Plane } from '../raster';

/** Ruifrok and Johnston's (2001) optical densities in red, green and blue: haematoxylin, eosin, DAB. */
const STAINS = [
  [0.65, 0.7, 0.29],
  [0.07, 0.99, 0.11],
  [0.27, 0.57, 0.78],
];
const UNMIX = inverse(new Matrix(STAINS));
const DENSITY = Float32Array.from({ length: 256 }, (_, byte) => -Math.log10(Math.max(byte, 1) / 255));

function amountOf(picture: Picture, stain: number): Plane {
  const [red, green, blue] = UNMIX.getColumn(stain);
  const amount = emptyPlane(picture);
  const { rgb } = picture;
  for (let i = 0; i < amount.values.length; i++) {
    const density =
      red * DENSITY[rgb[3 * i]] + green * DENSITY[rgb[3 * i + 1]] + blue * DENSITY[rgb[3 * i + 2]];
    amount.values[i] = Math.max(0, density);
  }
  return amount;
}

/** Colour deconvolution, in optical density: six times scikit-image's `rgb2hed`. */
export function separateStains(picture: Picture): { haematoxylin: Plane; eosin: Plane } {
  return { haematoxylin: amountOf(picture, 0), eosin: amountOf(picture, 1) };
}
