import { clamp, range, sum } from '../../numbers';
import { LAB_CHANNELS } from '../colour-spaces';
import { valuesAt, type Picture, type Plane } from '../raster';
import { isOnFrame } from '../regions';
import { bytes, floats, integers } from '../scratch';
import { smooth } from '../smooth';
import {
  compressed,
  correlation,
  entropy,
  median,
  momentsOf,
  percentiles,
  summaryNamed,
  type Features,
} from '../statistics';
import { pixelSample, type Lesion } from './lesion';

const RINGS = 6;
/** Colours are counted in cubes with this side in L*a*b*: about two just noticeable differences. */
const CUBE = 5;
const CUBES = 24;

/** For each pixel, its ring: all of about equal area, from 0 at the rim inwards. */
function ringsOf({ depth, pixels }: Lesion): Uint8Array {
  const depths = valuesAt(depth, pixels);
  const shares = range(RINGS - 1).map((ring) => (ring + 1) / RINGS);
  const limits = percentiles(depths, shares);
  const rings = bytes(pixels.length);
  for (const limit of limits) for (let i = 0; i < rings.length; i++) if (depths[i] > limit) rings[i]++;
  return rings;
}

function radialProfile(values: Float32Array, rings: Uint8Array): Features {
  const [totals, counts] = [new Float64Array(RINGS), new Float64Array(RINGS)];
  for (let i = 0; i < values.length; i++) {
    totals[rings[i]] += values[i];
    counts[rings[i]]++;
  }
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] - totals[rings[i]] / counts[rings[i]]) ** 2;
  const meanOver = (from: number, to: number) =>
    sum(totals.subarray(from, to)) / sum(counts.subarray(from, to));
  // A lesion too thin to have a centre has no difference.
  return {
    centre: meanOver(RINGS - 2, RINGS) - meanOver(0, 2) || 0,
    disorder: compressed(Math.sqrt(squares / values.length), 0.5),
  };
}

function variegation([lightness, redness, yellowness]: Float32Array[]): Features {
  const [colours, greys] = [integers(CUBES ** 3), new Int32Array(CUBES)];
  const cube = (value: number) => clamp(Math.floor(value / CUBE), 0, CUBES - 1);
  const middle = (CUBE * CUBES) / 2;
  for (let i = 0; i < lightness.length; i++) {
    const grey = cube(lightness[i]);
    greys[grey]++;
    colours[(grey * CUBES + cube(redness[i] + middle)) * CUBES + cube(yellowness[i] + middle)]++;
  }
  const variety = entropy(colours);
  return { variegation: variety, hue_variegation: variety - entropy(greys) };
}

/** The colours of the ABCD rule other than brown, judged against the patient's own skin. */
function namedColours(
  [lightness, redness, yellowness]: Float32Array[],
  skin: readonly number[],
  rings: Uint8Array,
): Features {
  let [black, blueGrey, red, white] = [0, 0, 0, 0];
  for (let i = 0; i < lightness.length; i++) {
    const shade = lightness[i] / Math.max(1, skin[0]);
    const redder = redness[i] - skin[1];
    const yellower = yellowness[i] - skin[2];
    if (shade < 0.3) black++;
    else if (shade < 0.85 && yellower < 2 && redder < 8) blueGrey++;
    else if (redder >= 8 && redder > yellower) red++;
    else if (shade > 0.9 && rings[i] >= 2) white++;
  }
  const extent = (count: number) => compressed(count / lightness.length, 0.005);
  return { black: extent(black), blue_grey: extent(blueGrey), red: extent(red), white: extent(white) };
}

/** Fisher's z of the correlation, kept finite. */
const association = (first: Float32Array, second: Float32Array) =>
  Math.atanh(0.99 * (correlation(first, second) ?? 0));

export function colourFeatures(lesion: Lesion): Features {
  const channels = lesion.lab.map((plane) => valuesAt(plane, lesion.pixels));
  const [lightness, redness, yellowness] = channels;
  const rings = ringsOf(lesion);
  const byChannel = LAB_CHANNELS.map((channel, c) => {
    const { mean, sd } = momentsOf(channels[c]);
    return summaryNamed(channel, {
      mean,
      sd,
      contrast: mean - lesion.skin[c],
      ...radialProfile(channels[c], rings),
    });
  });
  return summaryNamed('colour', {
    ...Object.assign({}, ...byChannel),
    yellowness_low: percentiles(yellowness, [0.05])[0],
    ...variegation(channels),
    lightness_redness: association(lightness, redness),
    lightness_yellowness: association(lightness, yellowness),
    redness_yellowness: association(redness, yellowness),
    ...namedColours(channels, lesion.skin, rings),
  });
}

const LOG_LEVELS = Float32Array.from({ length: 256 }, (_, byte) => Math.log(byte + 1));
/** Steadies the ratios where the lesion absorbs hardly more than the skin. */
const FAINT = 0.1;

/**
 * What the lesion absorbs beyond the skin around it, a ratio in which the colour of the light cancels.
 * Shallow melanin takes far more blue than red, deep melanin takes them alike, and blood takes green.
 */
export function absorptionFeatures({ rgb }: Picture, { pixels, skinPixels }: Lesion): Features {
  const [skinRed, skinGreen, skinBlue] = [0, 1, 2].map((band) => {
    const levels = floats(skinPixels.length);
    for (let i = 0; i < levels.length; i++) levels[i] = LOG_LEVELS[rgb[3 * skinPixels[i] + band]];
    return median(levels);
  });
  const [brownness, blood] = [floats(pixels.length), floats(pixels.length)];
  for (let i = 0; i < pixels.length; i++) {
    const red = skinRed - LOG_LEVELS[rgb[3 * pixels[i]]];
    const green = skinGreen - LOG_LEVELS[rgb[3 * pixels[i] + 1]];
    const blue = skinBlue - LOG_LEVELS[rgb[3 * pixels[i] + 2]];
    const total = Math.abs(red) + Math.abs(green) + Math.abs(blue) + 3 * FAINT;
    brownness[i] = (blue - red) / total;
    blood[i] = (green - (red + blue) / 2) / total;
  }
  const brown = momentsOf(brownness);
  return {
    colour_brownness: brown.mean,
    colour_brownness_low: percentiles(brownness, [0.05])[0],
    colour_brownness_sd: compressed(brown.sd, 0.01),
    colour_blood_high: percentiles(blood, [0.95])[0],
    colour_blood_sd: compressed(momentsOf(blood).sd, 0.01),
  };
}

// With one pigment, colour follows from darkness. These measure how far a lesion departs from that.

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
