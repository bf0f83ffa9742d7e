// Tells stained tissue from glass, unscanned black, pen and blur.
import { argMax } from '../../numbers';
import { wholeBox, type Box, type Picture } from '../raster';
import { halve } from '../resample';

export type Colour = readonly [red: number, green: number, blue: number];

const DARKEST_GLASS = 160;
const LEAST_GLASS_SHARE = 0.02;

/** The commonest bright colour that is flat, which lamps and scanners tint. White if there is tissue throughout. */
export function glassOf({ rgb }: Picture): Colour {
  const counts = new Uint32Array(1 << 18);
  for (let i = 0; i + 8 < rgb.length; i += 3) {
    const darkest = Math.min(rgb[i], rgb[i + 1], rgb[i + 2]);
    const isFlat = Math.abs(rgb[i + 1] - rgb[i + 4]) + Math.abs(rgb[i + 1] - rgb[i + 7]) <= 3;
    const isPink = Math.min(rgb[i], rgb[i + 2]) - rgb[i + 1] > 10;
    // Pure white is what a scanner fills in.
    if (isFlat && !isPink && darkest >= DARKEST_GLASS && darkest < 254)
      counts[((rgb[i] >> 2) << 12) | ((rgb[i + 1] >> 2) << 6) | (rgb[i + 2] >> 2)]++;
  }
  const mode = argMax(counts);
  if (counts[mode] < (LEAST_GLASS_SHARE * rgb.length) / 3) return [255, 255, 255];
  return [4 * (mode >> 12) + 2, 4 * ((mode >> 6) & 63) + 2, 4 * (mode & 63) + 2];
}

/** Both stains take more green than red, blood is less red than a pen, and the darkest nuclei are still purple. */
function isInk(red: number, green: number, blue: number): boolean {
  const lightest = Math.max(red, green, blue);
  const isBlack = lightest < 30 || (lightest < 100 && lightest - Math.min(red, green, blue) < 12);
  return isBlack || green - red > 25 || (green > red && blue - red > 90) || red - blue > 140;
}

/** Whether more than a share of a box passes `test`, which sees each pixel as if the glass were white. */
function exceeds(
  share: number,
  { rgb, width }: Picture,
  box: Box,
  glass: Colour,
  test: typeof isInk,
): boolean {
  const level = (i: number, band: number) => Math.min(255, (255 * rgb[i + band]) / glass[band]);
  let wanted = share * box.width * box.height;
  for (let y = box.top; y < box.top + box.height; y++)
    for (let i = 3 * (y * width + box.left), end = i + 3 * box.width; i < end; i += 3)
      if (test(level(i, 0), level(i, 1), level(i, 2)) && --wanted < 0) return true;
  return false;
}

const isStainedBy = (chroma: number) => (red: number, green: number, blue: number) =>
  Math.max(red, green, blue) - Math.min(red, green, blue) >= chroma && !isInk(red, green, blue);
const isStained = isStainedBy(14);
/** In an overview, fat is only a faint tint. */
const isTinted = isStainedBy(6);

/** Whether a tile, seen as `box` of the overview, is worth reading. */
export const mayBeTissue = (overview: Picture, box: Box, glass: Colour) =>
  exceeds(0.1, overview, box, glass, isTinted);

/** Fine detail against coarse, in green, whatever the contrast. `step` is one scanned pixel. */
function sharpness({ rgb, width, height }: Picture, step: number): number {
  const bend = (i: number, by: number) => (rgb[i - by] + rgb[i + by] - 2 * rgb[i]) ** 2;
  const [fine, coarse] = [2 * step, 6 * step].map((lag) => {
    let total = 0;
    for (let y = 6 * step; y < height - 6 * step; y += 3)
      for (let x = 6 * step, i = 3 * (y * width + x) + 1; x < width - 6 * step; x++, i += 3)
        total += bend(i, 3 * lag) + bend(i, 3 * lag * width);
    return total;
  });
  return coarse > 0 ? fine / coarse : 0;
}

const PARTS = 4;
const MOST_INK = 0.1;
const LEAST_SHARPNESS = 0.06;

/** Tissue reaches into half of a tile's parts, though it be only the thin walls of fat. */
export function judgeTile(tile: Picture, glass: Colour, step = 1): 'tissue' | 'blurred' | 'other' {
  // Ink covers stretches, where a single nucleus may have any colour.
  const coarse = halve(halve(halve(halve(tile))));
  if (exceeds(MOST_INK, coarse, wholeBox(coarse), glass, isInk)) return 'other';
  const side = Math.floor(tile.width / PARTS);
  let reached = 0;
  for (let part = 0; part < PARTS ** 2; part++) {
    const box = {
      left: side * (part % PARTS),
      top: side * Math.floor(part / PARTS),
      width: side,
      height: side,
    };
    if (exceeds(0.02, tile, box, glass, isStained)) reached++;
  }
  if (reached < PARTS ** 2 / 2) return 'other';
  return sharpness(tile, step) < LEAST_SHARPNESS ? 'blurred' : 'tissue';
}
