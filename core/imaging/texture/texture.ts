import { range, sum } from '../../numbers';
import { LAB_CHANNELS, type Lab } from '../colour-spaces';
import { pixelsOf, type Mask, type Plane } from '../raster';
import type { Features } from '../statistics';
import { coOccurrenceFeatures } from './co-occurrence';
import { scalesOf, waveletFeatures } from './wavelets';

/** Uniform patterns go by their count of bright neighbours, 0 to 8; all others share this code. */
const IRREGULAR = 9;
/** Interpolating between equal greys must give a tie, whatever the rounding. */
const TIE = 1e-6;

const bitCount = (byte: number) => sum(range(8).map((bit) => (byte >> bit) & 1));
const CODES = Uint8Array.from(range(256), (pattern) =>
  bitCount(pattern ^ ((pattern >> 1) | (pattern << 7))) <= 2 ? bitCount(pattern) : IRREGULAR,
);

/** Shares of the rotation-invariant uniform local binary patterns (Ojala, 2002), eight neighbours on a circle. */
function binaryPatternFeatures({ width, height, values }: Plane, { inside }: Mask, radius: number): Features {
  const near = Math.floor(radius * Math.SQRT1_2);
  const part = radius * Math.SQRT1_2 - near;
  const [nearWeight, sideWeight, farWeight] = [(1 - part) ** 2, part * (1 - part), part ** 2];
  const diagonal = (pixel: number, across: number, down: number) => {
    const i = pixel + near * (across + down);
    return (
      nearWeight * values[i] +
      sideWeight * (values[i + across] + values[i + down]) +
      farWeight * values[i + across + down]
    );
  };
  const counts = new Int32Array(IRREGULAR + 1);
  for (let y = radius; y < height - radius; y++) {
    for (let i = y * width + radius; i < (y + 1) * width - radius; i++) {
      if (!inside[i]) continue;
      const centre = values[i] - TIE;
      const pattern =
        Number(values[i + radius] >= centre) |
        (Number(diagonal(i, 1, -width) >= centre) << 1) |
        (Number(values[i - radius * width] >= centre) << 2) |
        (Number(diagonal(i, -1, -width) >= centre) << 3) |
        (Number(values[i - radius] >= centre) << 4) |
        (Number(diagonal(i, -1, width) >= centre) << 5) |
        (Number(values[i + radius * width] >= centre) << 6) |
        (Number(diagonal(i, 1, width) >= centre) << 7);
      counts[CODES[pattern]]++;
    }
  }
  const total = Math.max(1, sum(counts));
  return Object.fromEntries(range(counts.length).map((code) => [`lbp_${code}`, counts[code] / total]));
}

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
export function coarseTexture(scales: readonly Plane[][], pixels: Int32Array): Features {
  return Object.assign({}, ...LAB_CHANNELS.map((channel, c) => waveletFeatures(channel, scales[c], pixels)));
}
