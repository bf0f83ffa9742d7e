// Holds a mask from a file against its picture. It may be inverted, turned, or another picture's.
import { InputError } from '../../errors';
import { argMax, range } from '../../numbers';
import { areaOf, maskWhere, pixelsOf, type Mask, type Picture, type Size } from '../raster';
import { ellipseOf, isOnFrame, largestRegion } from '../regions';
import { halve, resizeMask } from '../resample';
import { withScratch } from '../scratch';
import { fieldOfView } from './field';
import { segmentLesion } from './segment';

/** How much a mask's proportions may differ from its image's. */
const PROPORTION_TOLERANCE = 0.03;
/** Overlaps are Dice's, with the lesion that is found automatically. */
const GOOD_OVERLAP = 0.7;
const POOR_OVERLAP = 0.5;
const CLEARLY_BETTER = 0.1;
/** EXIF's orientations: as it is, mirrored, upside down and flipped, and then those four on their side. */
const UPRIGHT = [1, 2, 3, 4];
const SIDEWAYS = [5, 6, 7, 8];

export interface GivenMask {
  /** Stretched to the picture's size. */
  readonly mask: Mask;
  /** Of its file. */
  readonly size: Size;
  /** How the picture was turned upright, if the mask was not: it may have been drawn before that. */
  readonly orientation: number;
}

/** Turned as a picture of that EXIF orientation is, and stretched back to its own size. */
function turned(mask: Mask, orientation: number): Mask {
  const { width, height, inside } = mask;
  const isSideways = SIDEWAYS.includes(orientation);
  const mirrors = [2, 3, 7, 8].includes(orientation);
  const flips = [3, 4, 6, 7].includes(orientation);
  return maskWhere(mask, (i) => {
    const across = ((i % width) + 0.5) / width;
    const down = (Math.floor(i / width) + 0.5) / height;
    const x = isSideways ? down : across;
    const y = isSideways ? across : down;
    return (
      inside[Math.floor((flips ? 1 - y : y) * height) * width + Math.floor((mirrors ? 1 - x : x) * width)] ===
      1
    );
  });
}

function overlap(first: Mask, second: Mask): number {
  const shared = pixelsOf(first).reduce((count, pixel) => count + second.inside[pixel], 0);
  return (2 * shared) / (areaOf(first) + areaOf(second));
}

/** Moved so that its centre lies on that of `target`. */
function centredOn(mask: Mask, target: Mask): Mask {
  const { width, inside } = mask;
  const from = ellipseOf(pixelsOf(mask), width);
  const to = ellipseOf(pixelsOf(target), width);
  const right = Math.round(to.x - from.x);
  const down = Math.round(to.y - from.y);
  return maskWhere(mask, (i) => {
    const column = (i % width) - right;
    return column >= 0 && column < width && inside[i - right - down * width] === 1;
  });
}

const inverse = (mask: Mask) => maskWhere(mask, (i) => mask.inside[i] === 0);

/** Skin lies around a lesion: it has more of the picture's edge than its share of the area. */
function marksSkin(mask: Mask): boolean {
  const frame = range(mask.inside.length).filter((pixel) => isOnFrame(mask, pixel));
  const onFrame = frame.filter((pixel) => mask.inside[pixel]).length / frame.length;
  return onFrame > Math.max(0.5, areaOf(mask) / mask.inside.length);
}

function fit(picture: Picture, { mask, size, orientation }: GivenMask): { mask: Mask; doubts: string[] } {
  const hasShape = (width: number, height: number) =>
    Math.abs((width * picture.height) / (height * picture.width) - 1) <= PROPORTION_TOLERANCE;
  const turns = [
    ...(hasShape(size.width, size.height) ? UPRIGHT : []),
    ...(hasShape(size.height, size.width) ? SIDEWAYS : []),
  ];

  const small = halve(halve(picture));
  const found = segmentLesion(small, fieldOfView(small)).mask;
  const reduced = resizeMask(mask, small);
  const isInverted = marksSkin(reduced);
  const lesion = isInverted ? inverse(reduced) : reduced;
  const overlapOf = (turn: number) => overlap(turned(lesion, turn), found);
  const best = (among: number[]) => among[argMax(among.map(overlapOf))];

  // Only its shape or the picture's own orientation is reason to turn a mask: the automatic outline can be wrong.
  const likely = [...new Set([1, orientation])].filter((turn) => turns.includes(turn));
  const turn = best(likely.length > 0 ? likely : turns.filter((one) => overlapOf(one) >= GOOD_OVERLAP));
  if (turn === undefined)
    throw new InputError(`It is ${size.width} × ${size.height} pixels, which is not the shape of its image.`);

  const agreement = overlapOf(turn);
  const isBetter = (other: number) => other >= Math.max(GOOD_OVERLAP, agreement + CLEARLY_BETTER);
  const isOffCentre = isBetter(overlap(centredOn(turned(lesion, turn), found), found));
  const checks: [boolean, string][] = [
    [isInverted, 'The mask was dark on light, so it was inverted.'],
    [turn !== 1, 'The mask was turned to fit its image.'],
    [areaOf(lesion) === lesion.inside.length, 'The mask covers the whole image.'],
    [isBetter(overlapOf(best(turns))), 'The mask would fit the lesion better if it were turned or mirrored.'],
    [
      agreement < POOR_OVERLAP || isOffCentre,
      'The mask does not sit on the lesion that stands out. It may be misplaced, or of another image.',
    ],
    [
      areaOf(largestRegion(lesion)) < 0.8 * areaOf(lesion),
      'The mask has several parts, and only the largest was measured.',
    ],
  ];
  const fitted = turned(isInverted ? inverse(mask) : mask, turn);
  return {
    mask: { ...fitted, inside: fitted.inside.slice() },
    doubts: checks.flatMap(([applies, doubt]) => (applies ? doubt : [])),
  };
}

/** The mask, corrected where that is safe, and why someone should look at it. */
export const fitMask = (picture: Picture, given: GivenMask) => withScratch(() => fit(picture, given));
