import { LAB_CHANNELS, type Lab } from '../colour-spaces';
import { pixelsOf, type Mask, type Plane } from '../raster';
import type { Features } from '../statistics';
import { binaryPatternFeatures } from './binary-patterns';
import { coOccurrenceFeatures } from './co-occurrence';
import { scalesOf, waveletFeatures } from './wavelets';

// One distance and one radius: more are near copies of these, and the wavelets cover the other scales.
export const PAIR_DISTANCE = 3;
export const PATTERN_RADIUS = 2;
export const WAVELET_LEVELS = { grey: 1, lightness: 3, redness: 2, yellowness: 2 };

/** Read at the working size. */
export function fineTexture(grey: Plane, mask: Mask): Features {
  return {
    ...coOccurrenceFeatures(grey, mask, PAIR_DISTANCE),
    ...binaryPatternFeatures(grey, mask, PATTERN_RADIUS),
    ...waveletFeatures('grey', scalesOf(grey, WAVELET_LEVELS.grey), pixelsOf(mask)),
  };
}

/** For each channel, its copies from sharp to most blurred. */
export function labScalesOf(lab: Lab): Plane[][] {
  return LAB_CHANNELS.map((channel, c) => scalesOf(lab[c], WAVELET_LEVELS[channel]));
}

/** Read at half the working size. */
export function coarseTexture(lab: Lab, pixels: Int32Array, scales = labScalesOf(lab)): Features {
  return Object.assign({}, ...LAB_CHANNELS.map((channel, c) => waveletFeatures(channel, scales[c], pixels)));
}
