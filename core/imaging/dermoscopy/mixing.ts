// With one pigment, colour follows from darkness. These measure how far a lesion departs from that.
import { sum } from '../../numbers';
import { LAB_CHANNELS } from '../colour-spaces';
import { valuesAt, type Plane } from '../raster';
import { isOnFrame } from '../regions';
import { smooth } from '../smooth';
import { compressed, correlation, momentsOf, type Features } from '../statistics';
import { pixelSample, type Lesion } from './lesion';

export const CHANNEL_PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;

/** The mean sine of the angle between two planes' slopes, weighted by their steepness. */
function crossing({ width, values: a }: Plane, { values: b }: Plane, pixels: Int32Array): number {
  let [crossed, all] = [0, 1e-3];
  for (let k = 0; k < pixels.length; k++) {
    const i = pixels[k];
    const ax = a[i + 1] - a[i - 1];
    const ay = a[i + width] - a[i - width];
    const bx = b[i + 1] - b[i - 1];
    const by = b[i + width] - b[i - width];
    crossed += Math.abs(ax * by - ay * bx);
    all += Math.sqrt((ax * ax + ay * ay) * (bx * bx + by * by));
  }
  return crossed / all;
}

/** Close to the second eigenvalue of the bands' covariance over the first: its 2 × 2 minors over its trace squared. */
function secondPigment({ pigments, pixels }: Lesion): number {
  const sample = pixelSample(pixels);
  const bands = pigments.bands.map((band) => valuesAt(band, sample));
  const variances = bands.map((band) => momentsOf(band).sd ** 2);
  const minors = CHANNEL_PAIRS.map(
    ([a, b]) => variances[a] * variances[b] * (1 - (correlation(bands[a], bands[b]) ?? 1) ** 2),
  );
  return compressed(sum(minors) / (sum(variances) ** 2 + 1e-12), 0.001);
}

/** Dark parts of the centre that are both lighter and bluer than what lies around them. */
function veil({ pixels, depth, coreDepth, scales, labScales, skin }: Lesion): number {
  const yellowness = labScales[2][2];
  const yellownessAround = smooth(smooth(yellowness, 4), 8).values;
  const [lightness, lightnessAround] = [scales[2].values, smooth(scales[3], 8).values];
  let veiled = 0;
  for (let k = 0; k < pixels.length; k++) {
    const i = pixels[k];
    if (depth.values[i] <= coreDepth || lightness[i] >= 0.8 * skin[0]) continue;
    if (lightness[i] > lightnessAround[i] + 1 && yellowness.values[i] < yellownessAround[i] - 1) veiled++;
  }
  return compressed(veiled / pixels.length, 0.003);
}

export function mixingFeatures(lesion: Lesion): Features {
  const { labScales, mask, pixels } = lesion;
  const smoothed = labScales.map((scales) => scales[1]);
  const inner = pixelSample(pixels).filter((pixel) => !isOnFrame(mask, pixel));
  const features: Features = { colour_second_pigment: secondPigment(lesion), colour_veil: veil(lesion) };
  for (const [a, b] of CHANNEL_PAIRS) {
    const name = `colour_${LAB_CHANNELS[a]}_${LAB_CHANNELS[b]}_crossing`;
    features[name] = crossing(smoothed[a], smoothed[b], inner);
  }
  return features;
}
