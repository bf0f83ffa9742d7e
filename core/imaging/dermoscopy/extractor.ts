import { InputError } from '../../errors';
import { toGrey, toLab } from '../colour-spaces';
import { inOrder, type Extractor, type NamedMeasures } from '../extractor';
import { traceOutline } from '../polygon';
import {
  areaOf,
  boxAround,
  cropMask,
  cropPicture,
  fullMask,
  pixelsOf,
  type Box,
  type Mask,
  type Picture,
  type Point,
  type Size,
} from '../raster';
import { largestRegion } from '../regions';
import { halve, resizeMask } from '../resample';
import { coarseTexture, fineTexture } from '../texture/texture';
import { absorptionFeatures } from './colour';
import { colourFeatures } from './colour';
import { applyGains, castGains } from './colour-cast';
import { DERMOSCOPY_FEATURES } from './descriptions';
import { fieldOfView } from './field';
import { removeHair } from './hair';
import { describeLesion, lesionBox } from './lesion';
import { mixingFeatures } from './colour';
import { markRemover } from './outside';
import { patternFeatures } from './pattern';
import { reliefFeatures } from './pattern';
import { segmentLesion } from './segment';
import { asymmetryFeatures, borderFeatures } from './shape';
import { structureFeatures } from './structures';

const LEAST_PIXELS = 16;
/** Room around the lesion for the texture filters. */
const TEXTURE_MARGIN = 4;
const OUTLINE_POINTS = 120;

function thinned(outline: readonly Point[], { left, top }: Box, { width, height }: Size): Point[] {
  const step = Math.ceil(outline.length / OUTLINE_POINTS);
  const share = (position: number, length: number) => Number((position / length).toFixed(4));
  return outline
    .filter((_, i) => i % step === 0)
    .map(([x, y]) => [share(left + x, width), share(top + y, height)]);
}

/** The picture without hair, and the lesion in it: `given`, or found at a quarter of the picture's size. */
function findLesion(picture: Picture, given?: Mask) {
  const shaved = removeHair(picture);
  const half = halve(shaved);
  const quarter = halve(half);
  const field = fieldOfView(quarter);
  const gains = castGains(quarter, pixelsOf(field));
  const found = given ? { mask: given, doubt: null } : segmentLesion(applyGains(quarter, gains), field);
  const halfMask = largestRegion(resizeMask(found.mask, half));
  if (areaOf(halfMask) < LEAST_PIXELS)
    throw new InputError('The outline encloses too little of the picture to measure.');
  return {
    shaved,
    half,
    quarter,
    field,
    gains,
    halfMask,
    mask: resizeMask(halfMask, picture),
    doubt: found.doubt,
  };
}

/** Grey texture is read at the picture's size, and colour and shape at half of it. The outline is in shares of the picture. */
function measureFound({ shaved, half, field, gains, halfMask, mask, doubt }: ReturnType<typeof findLesion>) {
  const near = lesionBox(halfMask);
  const closeUp = cropPicture(half, near);
  const lesion = describeLesion(
    closeUp,
    toLab(applyGains(closeUp, gains)),
    cropMask(halfMask, near),
    cropMask(resizeMask(field, half), near),
    Math.max(half.width, half.height),
  );
  const outline = traceOutline(lesion.mask);
  const box = boxAround(mask, TEXTURE_MARGIN);
  const features = {
    ...asymmetryFeatures(lesion),
    ...patternFeatures(lesion),
    ...borderFeatures(lesion, outline),
    ...colourFeatures(lesion),
    ...absorptionFeatures(closeUp, lesion),
    ...mixingFeatures(lesion),
    ...structureFeatures(lesion),
    ...reliefFeatures(lesion),
    ...fineTexture(toGrey(applyGains(cropPicture(shaved, box), gains)), cropMask(mask, box)),
    ...coarseTexture(lesion.labScales, lesion.pixels),
  };
  return { features, mask, outline: thinned(outline, near, half), doubt };
}

/** Measures the lesion in `given`, or finds it first. */
export const measureLesion = (picture: Picture, given?: Mask) => measureFound(findLesion(picture, given));

/** The same once the marks outside it are painted over, which would otherwise even tint the colour cast. */
function measureUnmarked(picture: Picture, given?: Mask): NamedMeasures {
  const found = findLesion(picture, given);
  const unmark = markRemover(picture, found.mask, found.quarter, found.field);
  const shaved = unmark(found.shaved);
  const half = halve(shaved);
  const gains = castGains(halve(half), pixelsOf(fullMask(found.quarter)));
  return { ...measureFound({ ...found, shaved, half, gains }), unmarked: unmark(picture) };
}

export const dermoscopy: Extractor = {
  modality: 'dermoscopy',
  version: 1,
  features: DERMOSCOPY_FEATURES,
  // A dermoscope shows about the same patch of skin whatever its camera, so all pictures are brought to one size.
  workingSize: { side: 512, enlarge: true },
  outlines: true,
  measure: inOrder(DERMOSCOPY_FEATURES, measureLesion),
};

export const unmarkedDermoscopy: Extractor = {
  ...dermoscopy,
  version: 2,
  measure: inOrder(DERMOSCOPY_FEATURES, measureUnmarked),
};
