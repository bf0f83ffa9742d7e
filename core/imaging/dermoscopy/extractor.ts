import { InputError } from '../../errors';
import { toGrey, toLab } from '../colour-spaces';
import { inOrder, type Extractor, type NamedMeasures } from '../extractor';
import { traceOutline } from '../polygon';
import {
  areaOf,
  boxAround,
  cropMask,
  cropPicture,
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

/**
 * Measures the lesion in `given`, or finds it first. Grey texture is read at the picture's size, colour
 * and shape at half of it, and the lesion is found at a quarter. The outline is in shares of the picture.
 */
export function measureLesion(picture: Picture, given?: Mask): Required<NamedMeasures> {
  const shaved = removeHair(picture);
  const half = halve(shaved);
  const quarter = halve(half);
  const field = fieldOfView(quarter);
  const gains = castGains(quarter, pixelsOf(field));
  const found = given ? { mask: given, doubt: null } : segmentLesion(applyGains(quarter, gains), field);
  const halfMask = largestRegion(resizeMask(found.mask, half));
  if (areaOf(halfMask) < LEAST_PIXELS)
    throw new InputError('The outline encloses too little of the picture to measure.');

  const mask = resizeMask(halfMask, picture);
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
  return { features, mask, outline: thinned(outline, near, half), doubt: found.doubt };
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
