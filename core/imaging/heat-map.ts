// Where in a picture a score comes from: what the score loses when each part is taken away.
import { range } from '../numbers';
import { poolPatches, type Patches } from './embedding/describe';
import type { Extractor } from './extractor';
import { boxAround, wholeBox, type Box, type Mask, type Picture, type Size } from './raster';

/** A square grid, stretched over a part of the picture. */
export interface HeatGrid {
  /** In shares of the picture's width and height. */
  readonly box: Box;
  readonly side: number;
  /** Row by row, in the score's units. Above 0, that part raised the score. */
  readonly values: number[];
}

/** The score of each row of features. */
export type ScoreVariants = (variants: readonly (readonly number[])[]) => number[];

function gridOf(box: Box, { width, height }: Size, [whole, ...without]: number[]): HeatGrid {
  return {
    box: {
      left: box.left / width,
      top: box.top / height,
      width: box.width / width,
      height: box.height / height,
    },
    side: Math.sqrt(without.length),
    values: without.map((score) => whole - score),
  };
}

/** A patch goes with half of each neighbour: alone, it would seldom move a forest's vote. */
export function patchHeat(patches: Patches, picture: Size, score: ScoreVariants): HeatGrid {
  const cells = range(patches.weights.length);
  const side = Math.sqrt(cells.length);
  const near = (a: number, b: number) => Math.max(0, 1 - Math.abs(a - b) / 2);
  const without = (cell: number) =>
    cells.map(
      (patch) =>
        1 - near(patch % side, cell % side) * near(Math.floor(patch / side), Math.floor(cell / side)),
    );
  const variants = [poolPatches(patches), ...cells.map((cell) => poolPatches(patches, without(cell)))];
  return gridOf(patches.box, picture, score(variants));
}

const REGIONS_A_SIDE = 4;
/** A region fades out over this share of its side, as a hard edge would itself be measured. */
const FADE = 0.3;

/** The mean colour outside the lesion, and inside it. */
function plainColours({ rgb }: Picture, lesion?: Mask): number[][] {
  const totals = [new Float64Array(4), new Float64Array(4)];
  for (let pixel = 0; 3 * pixel < rgb.length; pixel++) {
    const own = totals[lesion?.inside[pixel] ?? 0];
    for (let band = 0; band < 3; band++) own[band] += rgb[3 * pixel + band];
    own[3]++;
  }
  return totals.map((own) => range(3).map((band) => own[band] / own[3]));
}

/** Named measures have no patches, so each region is painted plain and the picture measured again, within the same outline. */
export async function regionHeat(
  { measure }: Extractor,
  picture: Picture,
  lesion: Mask | undefined,
  score: ScoreVariants,
): Promise<HeatGrid> {
  const box = lesion ? boxAround(lesion, 0) : wholeBox(picture);
  const colours = plainColours(picture, lesion);
  const cover = (length: number, start: number, span: number, place: number) =>
    range(length).map((at) => {
      const away = Math.abs(((at + 0.5 - start) * REGIONS_A_SIDE) / span - place - 0.5);
      return Math.min(1, Math.max(0, (0.5 + FADE - away) / FADE));
    });
  const variants = [(await measure(picture, lesion)).features];
  for (const region of range(REGIONS_A_SIDE ** 2)) {
    const across = cover(picture.width, box.left, box.width, region % REGIONS_A_SIDE);
    const down = cover(picture.height, box.top, box.height, Math.floor(region / REGIONS_A_SIDE));
    const rgb = new Uint8ClampedArray(picture.rgb);
    for (let pixel = 0; 3 * pixel < rgb.length; pixel++) {
      const share = across[pixel % picture.width] * down[Math.floor(pixel / picture.width)];
      const plain = colours[lesion?.inside[pixel] ?? 0];
      for (let band = 0; share > 0 && band < 3; band++)
        rgb[3 * pixel + band] += share * (plain[band] - rgb[3 * pixel + band]);
    }
    variants.push((await measure({ ...picture, rgb: new Uint8Array(rgb.buffer) }, lesion)).features);
  }
  return gridOf(box, picture, score(variants));
}
