import type { Lab } from '../colour-spaces';
import { distanceTo } from '../morphology';
import {
  boxAround,
  emptyPlane,
  pixelsBetween,
  pixelsOf,
  pixelsUpTo,
  valuesAt,
  type Box,
  type Mask,
  type Picture,
  type Plane,
} from '../raster';
import { ellipseOf } from '../regions';
import { integers } from '../scratch';
import { smooth } from '../smooth';
import { median, percentiles } from '../statistics';
import { labScalesOf } from '../texture/texture';

// Pigments multiply the light, so in logarithms their patterns look alike under any exposure or colour cast.

/** Added before the logarithm, which would magnify the noise in black areas. */
const BLACK_LEVEL = { byte: 20, lightness: 8 };
const LOGARITHMS = Float32Array.from({ length: 256 }, (_, byte) => Math.log(byte + BLACK_LEVEL.byte));

function coarsened(fine: Plane): Plane[] {
  const medium = smooth(fine, 2);
  return [fine, medium, smooth(medium, 4)];
}

/** Each map is low where there is much of its pigment. */
function pigmentsOf(picture: Picture, lightness: Plane) {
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
  return {
    /** Log red, green and blue, lightly smoothed. */
    bands,
    /** Fine, medium and coarse copies of log lightness, and of the log of blue over red. */
    scales: { dark: coarsened(smooth(dark)), brown: coarsened(brown) },
  };
}

/** The ring of skin starts clear of the lesion's halo. In shares of the picture's longer side. */
const SKIN_FROM = 0.015;
const SKIN_TO = 0.1;
/** As a share of the greatest depth. It leaves the centre of a disc half of the area. */
const CORE_FROM = 0.3;
/** How far the border's band reaches inwards, as a share of the radius. */
const BORDER_DEPTH = 0.2;
const SAMPLE_SIZE = 2500;

function structureOf([{ values: sharp }, blurred]: readonly Plane[]): Plane {
  const detail = emptyPlane(blurred);
  for (let i = 0; i < sharp.length; i++) detail.values[i] = Math.abs(sharp[i] - blurred.values[i]);
  return smooth(smooth(detail), 2);
}

/** Evenly spread, and enough for an average over a smoothed plane. */
export function pixelSample(pixels: Int32Array): Int32Array {
  const sample = integers(Math.min(pixels.length, SAMPLE_SIZE));
  for (let k = 0; k < sample.length; k++)
    sample[k] = pixels[Math.floor(((k + 0.5) * pixels.length) / sample.length)];
  return sample;
}

/** The part of the picture that `describeLesion` needs. */
export function lesionBox(mask: Mask): Box {
  return boxAround(mask, Math.ceil(SKIN_TO * Math.max(mask.width, mask.height)));
}

export function describeLesion(picture: Picture, lab: Lab, mask: Mask, field: Mask, side: number) {
  const pixels = pixelsOf(mask);
  const labScales = labScalesOf(lab);
  const [scales] = labScales;
  const [depth, away, visible] = [distanceTo(mask, 0), distanceTo(mask, 1), pixelsOf(field)];
  const radius = Math.sqrt(pixels.length / Math.PI);
  const ring = pixelsBetween(away, visible, SKIN_FROM * side, SKIN_TO * side);
  const skinPixels = ring.length > 0 ? ring : pixels;
  return {
    lab,
    /** The longer side of the whole picture, of which the planes here are a part. */
    side,
    /** Lightness, from sharp to most blurred. */
    scales,
    /** The same for each of the three channels. */
    labScales,
    /** A ring of the skin around, and its L*a*b* colour. */
    skinPixels,
    /** What is compared across the lesion. Structure is the local strength of fine detail: network, dots, streaks. */
    maps: { lightness: lab[0], redness: lab[1], yellowness: lab[2], structure: structureOf(scales) },
    mask,
    field,
    pixels,
    ellipse: ellipseOf(pixels, mask.width),
    /** Of a disc with the same area. */
    radius,
    /** The distance to the nearest pixel outside. */
    depth,
    /** Deeper than this is the centre, and the rest is the rim. */
    coreDepth: CORE_FROM * percentiles(valuesAt(depth, pixels), [1])[0],
    /** A band on both sides of the outline. */
    borderPixels: pixelsUpTo(depth, pixelsUpTo(away, visible, SKIN_FROM * side), BORDER_DEPTH * radius + 1),
    pigments: pigmentsOf(picture, lab[0]),
    skin: lab.map((plane) => median(valuesAt(plane, skinPixels))),
  };
}

/** What the families of features share. */
export type Lesion = ReturnType<typeof describeLesion>;
