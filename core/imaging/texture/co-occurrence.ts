import type { Mask, Plane, Point } from '../raster';
import type { Features } from '../statistics';
import { bytes, integers } from '../scratch';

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
export function coOccurrenceFeatures(grey: Plane, mask: Mask, distance: number): Features {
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
