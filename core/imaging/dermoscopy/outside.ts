// What lies outside the lesion. Ink, rulers and dark corners are painted over for models, and measured for the shortcut check.
import { range } from '../../numbers';
import { toLab } from '../colour-spaces';
import { distanceTo } from '../morphology';
import {
  areaOf,
  emptyMask,
  emptyPlane,
  fullMask,
  maskWhere,
  pixelsAbove,
  pixelsBetween,
  pixelsOf,
  valuesAt,
  type Mask,
  type Picture,
} from '../raster';
import { halve, resizeMask } from '../resample';
import { withScratch } from '../scratch';
import { smooth } from '../smooth';
import { compressed, median, percentiles } from '../statistics';
import { fieldOfView } from './field';

// Distances from the outline, in shares of the picture's longer side.
const OUTSIDE_FROM = 0.02;
const SKIN_TO = 0.1;

/** Keeps the ratios of dark colours from being noise. */
const BLACK_LEVEL = 10;
/** Of a colour's levels over the skin's: a mark has less red than this, or more or less blue for its red. */
const UNLIKE_SKIN = { dark: 0.6, blue: 1.2, yellow: 0.45 };
/** Paint fades out between these distances from a mark, in pixels of the halved picture. */
const [PAINT_TO, FADE_TO] = [1.5, 3];
/** Far from any clear skin, the paint takes the skin's median colour. */
const LEAST_CLEAR = 0.01;

/** At half the picture's size, what is outside the lesion and far darker, bluer or yellower than `skin`. */
function findMarks({ rgb, width, height }: Picture, lesion: Mask, skin: readonly number[]): Mask {
  const marks = emptyMask({ width: Math.ceil(width / 2), height: Math.ceil(height / 2) });
  const [perRed, perGreen, perBlue] = skin.map((level) => 1 / (level + BLACK_LEVEL));
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (lesion.inside[i]) continue;
      const red = (rgb[3 * i] + BLACK_LEVEL) * perRed;
      const green = (rgb[3 * i + 1] + BLACK_LEVEL) * perGreen;
      const blue = (rgb[3 * i + 2] + BLACK_LEVEL) * perBlue;
      const isOffHue = blue > UNLIKE_SKIN.blue * Math.min(red, green) || blue < UNLIKE_SKIN.yellow * red;
      if (red < UNLIKE_SKIN.dark || isOffHue) marks.inside[(y >> 1) * marks.width + (x >> 1)] = 1;
    }
  }
  return marks;
}

/** For each band, the mean of the `clear` pixels near each pixel. */
function colourNearby(picture: Picture, clear: Int32Array, skin: readonly number[]): Float32Array[] {
  function blurred(band?: number): Float32Array {
    const plane = emptyPlane(picture);
    for (let k = 0; k < clear.length; k++)
      plane.values[clear[k]] = band === undefined ? 1 : picture.rgb[3 * clear[k] + band];
    return smooth(smooth(plane), 2).values;
  }
  const weights = blurred();
  return skin.map((level, band) => {
    const near = blurred(band);
    for (let i = 0; i < near.length; i++)
      near[i] = (near[i] + LEAST_CLEAR * level) / (weights[i] + LEAST_CLEAR);
    return near;
  });
}

/**
 * Finds the marks outside a lesion, and gives the means to paint them over from the skin nearby. The skin itself
 * stays: without it, the network told melanomas less well. `quarter` and `field` are at a quarter of the size.
 */
export function markRemover(picture: Picture, lesion: Mask, quarter: Picture, field: Mask) {
  const away = distanceTo(resizeMask(lesion, quarter), 1);
  const side = Math.max(quarter.width, quarter.height);
  const ring = pixelsBetween(away, pixelsOf(field), OUTSIDE_FROM * side, SKIN_TO * side);
  if (ring.length === 0) return (marked: Picture) => marked;
  const skin = range(3).map((band) => median(new Float32Array(ring).map((i) => quarter.rgb[3 * i + band])));
  const toMark = distanceTo(findMarks(picture, lesion, skin), 1);
  const clear = maskWhere(quarter, (i) => {
    const inHalf = 2 * (Math.floor(i / quarter.width) * toMark.width + (i % quarter.width));
    return away.values[i] > 0 && toMark.values[inHalf] > FADE_TO;
  });
  const paint = colourNearby(quarter, pixelsOf(clear), skin);
  return ({ width, height, rgb: marked }: Picture): Picture => {
    const rgb = new Uint8Array(marked);
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i++) {
        const distance = toMark.values[(y >> 1) * toMark.width + (x >> 1)];
        if (distance >= FADE_TO || lesion.inside[i]) continue;
        const cover = Math.min(1, (FADE_TO - distance) / (FADE_TO - PAINT_TO));
        const at = (y >> 2) * quarter.width + (x >> 2);
        for (let band = 0; band < 3; band++)
          rgb[3 * i + band] += Math.round(cover * (paint[band][at] - rgb[3 * i + band]));
      }
    }
    return { width, height, rgb };
  };
}

/** The smallest mark that counts, as a share of the picture. */
const MARK = 0.001;
/** A step in green between neighbouring pixels that skin does not make. */
const SHARP = 20;
const CELLS_A_SIDE = 6;

/**
 * The skin's colour, the marks that stand out most from it, the dark corners, and sharp lines along each edge.
 * No number is of the lesion's pixels, or is a share of what the lesion leaves, which would tell its size.
 */
export function measureOutside(whole: Picture, lesion: Mask): number[] {
  return withScratch(() => {
    const half = halve(whole);
    const picture = halve(half);
    const { width, height } = picture;
    const away = distanceTo(resizeMask(lesion, picture), 1);
    const outsideIn = (mask: Mask) =>
      pixelsAbove(away, pixelsOf(mask), OUTSIDE_FROM * Math.max(width, height));
    const field = fieldOfView(picture);
    const [outside, skin] = [outsideIn(fullMask(picture)), outsideIn(field)];
    const lab = toLab(picture);
    const tail = Math.min(0.5, (MARK * width * height) / skin.length);
    const colours = lab.map((plane) => percentiles(valuesAt(plane, skin), [tail, 0.5, 1 - tail]));

    const last = CELLS_A_SIDE - 1;
    const [corners, edges] = [new Float64Array(4), new Float64Array(5)];
    const isSharp = (green: number, by: number) => Math.abs(half.rgb[green] - half.rgb[green - by]) > SHARP;
    for (let k = 0; k < outside.length; k++) {
      const i = outside[k];
      const column = i % width;
      const row = (i - column) / width;
      const x = Math.floor((column * CELLS_A_SIDE) / width);
      const y = Math.floor((row * CELLS_A_SIDE) / height);
      if (x % last === 0 && y % last === 0)
        corners[(x + 2 * y) / last] += Math.max(0, colours[0][1] - lab[0].values[i]);
      const green = 6 * (row * half.width + column) + 1;
      if (field.inside[i] && column > 0 && row > 0 && (isSharp(green, 3) || isSharp(green, 3 * half.width)))
        edges[[y === 0, y === last, x === 0, x === last, true].indexOf(true)]++;
    }
    const perCell = (total: number) => (total * CELLS_A_SIDE ** 2) / (width * height);
    return [
      ...colours.flatMap(([low, middle, high]) => [middle, middle - low, high - middle]),
      1 - areaOf(field) / (width * height),
      ...corners.map(perCell),
      ...edges.map((count) => compressed(perCell(count), 0.01)),
    ];
  });
}
