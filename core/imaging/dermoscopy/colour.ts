import { clamp, range, sum } from '../../numbers';
import { LAB_CHANNELS } from '../colour-spaces';
import { valuesAt } from '../raster';
import { bytes, integers } from '../scratch';
import {
  compressed,
  correlation,
  entropy,
  momentsOf,
  percentiles,
  summaryNamed,
  type Features,
} from '../statistics';
import type { Lesion } from './lesion';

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
