// Tells stained tissue from glass, unscanned black, pen and blur.
import { argMax } from '../../numbers';
import { wholeBox, type Box, type Picture } from '../raster';

export type Colour = readonly [red: number, green: number, blue: number];

const DARKEST_GLASS = 160;
const LEAST_GLASS_SHARE = 0.02;

/** The commonest bright colour that is flat, which lamps and scanners tint. White if there is tissue throughout. */
export function glassOf({ rgb }: Picture): Colour {
  const counts = new Uint32Array(1 << 18);
  for (let i = 0; i + 8 < rgb.length; i += 3) {
    const darkest = Math.min(rgb[i], rgb[i + 1], rgb[i + 2]);
    const isFlat = Math.abs(rgb[i + 1] - rgb[i + 4]) + Math.abs(rgb[i + 1] - rgb[i + 7]) <= 3;
    // Pure white is what a scanner fills in.
    if (isFlat && darkest >= DARKEST_GLASS && darkest < 254)
      counts[((rgb[i] >> 2) << 12) | ((rgb[i + 1] >> 2) << 6) | (rgb[i + 2] >> 2)]++;
  }
  const mode = argMax(counts);
  if (counts[mode] < (LEAST_GLASS_SHARE * rgb.length) / 3) return [255, 255, 255];
  return [4 * (mode >> 12) + 2, 4 * ((mode >> 6) & 63) + 2, 4 * (mode & 63) + 2];
}

/** Haematoxylin and eosin both take more green than red. Green and blue ink take this much more red. */
const INK_TINT = 25;
const BLACK = 45;

/** The shares of a box that are stained, by at least `chroma` levels between two colours, and that are ink or black. */
function sharesIn({ rgb, width }: Picture, box: Box, glass: Colour, chroma: number) {
  const [toRed, toGreen, toBlue] = glass.map((level) => 255 / level);
  let [stained, marked] = [0, 0];
  for (let y = box.top; y < box.top + box.height; y++) {
    for (let i = 3 * (y * width + box.left), end = i + 3 * box.width; i < end; i += 3) {
      const red = Math.min(255, rgb[i] * toRed);
      const green = Math.min(255, rgb[i + 1] * toGreen);
      const blue = Math.min(255, rgb[i + 2] * toBlue);
      const lightest = Math.max(red, green, blue);
      if (lightest < BLACK || green - red > INK_TINT) marked++;
      else if (lightest - Math.min(red, green, blue) >= chroma) stained++;
    }
  }
  return { stained: stained / (box.width * box.height), marked: marked / (box.width * box.height) };
}

/** In an overview, fat is only a faint tint. */
const FAINT = 6;
const STAINED = 14;
const MOST_MARKED = 0.1;

/** Whether a tile, seen as `box` of the overview, is worth reading. */
export function mayBeTissue(overview: Picture, box: Box, glass: Colour): boolean {
  const { stained, marked } = sharesIn(overview, box, glass, FAINT);
  return stained >= 0.25 && marked <= 2 * MOST_MARKED;
}

/** Fine detail against coarse, in green, whatever the contrast. `step` is one scanned pixel. */
export function sharpness({ rgb, width, height }: Picture, step: number): number {
  const bend = (i: number, by: number) => (rgb[i - by] + rgb[i + by] - 2 * rgb[i]) ** 2;
  const [fine, coarse] = [2 * step, 6 * step].map((lag) => {
    let total = 0;
    for (let y = 6 * step; y < height - 6 * step; y++)
      for (let x = 6 * step, i = 3 * (y * width + x) + 1; x < width - 6 * step; x++, i += 3)
        total += bend(i, 3 * lag) + bend(i, 3 * lag * width);
    return total;
  });
  return coarse > 0 ? fine / coarse : 0;
}

const PARTS = 4;
const LEAST_SHARPNESS = 0.07;

/** Tissue reaches into half of a tile's parts, though it be only the thin walls of fat. */
export function judgeTile(tile: Picture, glass: Colour, step = 1): 'tissue' | 'blurred' | 'other' {
  if (sharesIn(tile, wholeBox(tile), glass, STAINED).marked > MOST_MARKED) return 'other';
  const side = Math.floor(tile.width / PARTS);
  let reached = 0;
  for (let part = 0; part < PARTS ** 2; part++) {
    const box = {
      left: side * (part % PARTS),
      top: side * Math.floor(part / PARTS),
      width: side,
      height: side,
    };
    if (sharesIn(tile, box, glass, STAINED).stained >= 0.02) reached++;
  }
  if (reached < PARTS ** 2 / 2) return 'other';
  return sharpness(tile, step) < LEAST_SHARPNESS ? 'blurred' : 'tissue';
}
