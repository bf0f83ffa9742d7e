import type { Lab } from '../colour-spaces';
import { ellipseOf, type Ellipse } from '../ellipse';
import { distanceTo } from '../morphology';
import {
  boxAround,
  emptyPlane,
  pixelsBetween,
  type Box,
  pixelsOf,
  valuesAt,
  type Mask,
  type Plane,
} from '../raster';
import { smooth } from '../smooth';
import { median } from '../statistics';
import { WAVELET_LEVELS } from '../texture/texture';
import { scalesOf } from '../texture/wavelets';

/** What the families of features share. */
export interface Lesion {
  readonly lab: Lab;
  /** What is compared across the lesion. Structure is the local strength of fine detail: network, dots, streaks. */
  readonly maps: Record<'lightness' | 'redness' | 'yellowness' | 'structure', Plane>;
  readonly mask: Mask;
  readonly field: Mask;
  /** The longer side of the whole picture, of which the planes here are a part. */
  readonly side: number;
  readonly pixels: Int32Array;
  readonly ellipse: Ellipse;
  /** Of a disc with the same area. */
  readonly radius: number;
  /** The distance to the nearest pixel outside. */
  readonly depth: Plane;
  /** Lightness, from sharp to most blurred. */
  readonly scales: readonly Plane[];
  /** A ring of the skin around, and its L*a*b* colour. */
  readonly skinPixels: Int32Array;
  readonly skin: readonly number[];
}

/** The ring of skin starts clear of the lesion's halo. In shares of the picture's longer side. */
const SKIN_FROM = 0.015;
const SKIN_TO = 0.1;

function structureOf([{ values: sharp }, blurred]: readonly Plane[]): Plane {
  const detail = emptyPlane(blurred);
  for (let i = 0; i < sharp.length; i++) detail.values[i] = Math.abs(sharp[i] - blurred.values[i]);
  return smooth(smooth(detail), 2);
}

/** The part of the picture that `describeLesion` needs. */
export function lesionBox(mask: Mask): Box {
  return boxAround(mask, Math.ceil(SKIN_TO * Math.max(mask.width, mask.height)));
}

export function describeLesion(lab: Lab, mask: Mask, field: Mask, side: number): Lesion {
  const pixels = pixelsOf(mask);
  const scales = scalesOf(lab[0], WAVELET_LEVELS.lightness);
  const ring = pixelsBetween(distanceTo(mask, 1), pixelsOf(field), SKIN_FROM * side, SKIN_TO * side);
  const skinPixels = ring.length > 0 ? ring : pixels;
  return {
    lab,
    side,
    scales,
    skinPixels,
    maps: { lightness: lab[0], redness: lab[1], yellowness: lab[2], structure: structureOf(scales) },
    mask,
    field,
    pixels,
    ellipse: ellipseOf(pixels, mask.width),
    radius: Math.sqrt(pixels.length / Math.PI),
    depth: distanceTo(mask, 0),
    skin: lab.map((plane) => median(valuesAt(plane, skinPixels))),
  };
}
