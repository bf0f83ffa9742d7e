import type { Lab } from '../colour-spaces';
import { pixelsOf, type Mask, type Plane } from '../raster';
import type { Features } from '../statistics';
import { binaryPatternFeatures } from './binary-patterns';
import { coOccurrenceFeatures } from './co-occurrence';
import { waveletFeatures } from './wavelets';

export const PAIR_DISTANCES = [1, 4];
export const PATTERN_RADIUS = 2;
export const GREY_WAVELET_LEVELS = 4;
export const COLOUR_WAVELET_LEVELS = 2;

export function greyTexture(grey: Plane, mask: Mask): Features {
  return {
    ...coOccurrenceFeatures(grey, mask, PAIR_DISTANCES),
    ...binaryPatternFeatures(grey, mask, PATTERN_RADIUS),
    ...waveletFeatures('grey', grey, pixelsOf(mask), GREY_WAVELET_LEVELS),
  };
}

export function colourTexture([, redness, yellowness]: Lab, pixels: Int32Array): Features {
  return {
    ...waveletFeatures('redness', redness, pixels, COLOUR_WAVELET_LEVELS),
    ...waveletFeatures('yellowness', yellowness, pixels, COLOUR_WAVELET_LEVELS),
  };
}
