import { range, sum } from '../../numbers';
import { LAB_CHANNELS, type Lab } from '../colour-spaces';
import { pixelsOf, type Mask, type Plane, type Point } from '../raster';
import { bytes, floats, integers } from '../scratch';
import { smooth } from '../smooth';
import { momentsOf, type Features } from '../statistics';

/** Keeps the logarithm of a flat picture finite. */
const FLOOR = 0.01;

/**
 * The plane, then ever smoother copies. Their differences are the starlet (isotropic undecimated)
 * wavelet transform, which unlike Haar's does not depend on where the lesion lies or how it is turned.
 */
export function scalesOf(plane: Plane, levels: number): Plane[] {
  const scales = [plane];
  for (let level = 0; level < levels; level++) scales.push(smooth(scales[level], 2 ** level));
  return scales;
}

export function detailAt(
  { values: fine }: Plane,
  { values: coarse }: Plane,
  pixels: Int32Array,
): Float32Array {
  const magnitudes = floats(pixels.length);
  for (let i = 0; i < pixels.length; i++) magnitudes[i] = Math.abs(fine[pixels[i]] - coarse[pixels[i]]);
  return magnitudes;
}

/** For each level, as logarithms: the detail's root mean square, and that over its mean magnitude. */
export function waveletFeatures(channel: string, scales: readonly Plane[], pixels: Int32Array): Features {
  const features: Features = {};
  for (let level = 1; level < scales.length; level++) {
    const { mean, sd } = momentsOf(detailAt(scales[level - 1], scales[level], pixels));
    const energy = Math.log(Math.hypot(mean, sd) + FLOOR);
    features[`wavelet_${channel}_energy_${level}`] = energy;
    features[`wavelet_${channel}_patchiness_${level}`] = energy - Math.log(mean + FLOOR);
  }
  return features;
}

const LEVELS = 32;

function pairShares(levels: Uint8Array, { width, height, inside }: Mask, [dx, dy]: Point): Float64Array {
  const counts = integers(LEVELS * LEVELS);
  const offset = dy * width + dx;
  let pairs = 0;
  for (let y = 0; y < height - dy; y++) {
    const end = y * width + width - Math.max(0, dx);
    for (let i = y * width + Math.max(0, -dx); i < end; i++) {
      if ((inside[i] & inside[i + offset]) === 0) continue;
      counts[levels[i] * LEVELS + levels[i + offset]]++;
      pairs++;
    }
  }
  const shares = new Float64Array(counts.length);
  for (let a = 0; a < LEVELS && pairs > 0; a++) {
    for (let b = 0; b < LEVELS; b++)
      shares[a * LEVELS + b] = (counts[a * LEVELS + b] + counts[b * LEVELS + a]) / (2 * pairs);
  }
  return shares;
}

function haralick(shares: Float64Array): Features {
  let [contrast, homogeneity, squares, entropy, mean, meanSquare] = [0, 0, 0, 0, 0, 0];
  for (let cell = 0; cell < shares.length; cell++) {
    const share = shares[cell];
    if (share === 0) continue;
    const level = Math.floor(cell / LEVELS);
    const step = level - (cell % LEVELS);
    contrast += share * step * step;
    homogeneity += share / (1 + step * step);
    squares += share * share;
    entropy -= share * Math.log2(share);
    mean += share * level;
    meanSquare += share * level * level;
  }
  const variance = meanSquare - mean * mean;
  const correlation = variance > 1e-12 ? 1 - contrast / (2 * variance) : 1;
  return { contrast, homogeneity, energy: Math.sqrt(squares), entropy, correlation };
}

/** Haralick's statistics of the pairs inside the mask: 32 grey levels, symmetric, the mean of four directions. */
function coOccurrenceFeatures(grey: Plane, mask: Mask, distance: number): Features {
  const levels = bytes(grey.values.length);
  for (let i = 0; i < levels.length; i++) levels[i] = (grey.values[i] * LEVELS) / 256;
  const features: Features = {};
  const slant = Math.round(distance * Math.SQRT1_2);
  const offsets: Point[] = [
    [distance, 0],
    [slant, slant],
    [0, distance],
    [-slant, slant],
  ];
  for (const offset of offsets) {
    for (const [statistic, value] of Object.entries(haralick(pairShares(levels, mask, offset)))) {
      const name = `glcm_${statistic}`;
      features[name] = (features[name] ?? 0) + value / offsets.length;
    }
  }
  return features;
}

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
