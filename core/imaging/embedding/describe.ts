import { BLOCKS } from '../../data/blocks';
import { isBuiltIn, networkName, type NetworkId, type NetworkInput } from '../../data/network';
import { InputError } from '../../errors';
import { range, sum } from '../../numbers';
import type { FeatureDescription } from '../descriptions';
import type { Extractor } from '../extractor';
import { boxAround, wholeBox, type Box, type Mask, type Picture } from '../raster';

/** Keys' cubic, as Pillow has it: most networks were trained on pictures that Pillow resized. */
function cubic(distance: number): number {
  const x = Math.abs(distance);
  if (x < 1) return (1.5 * x - 2.5) * x * x + 1;
  return x < 2 ? -0.5 * (((x - 5) * x + 8) * x - 4) : 0;
}

/** For each new pixel along one side, the first old pixel that it draws on, and the weights from there. */
type Taps = readonly { readonly first: number; readonly weights: Float32Array }[];

function taps(start: number, length: number, limit: number, count: number): Taps {
  const step = length / count;
  const spread = Math.max(1, step);
  return range(count).map((i) => {
    const centre = start + (i + 0.5) * step;
    const first = Math.max(0, Math.round(centre - 2 * spread));
    const end = Math.min(limit, Math.round(centre + 2 * spread));
    const weights = Float32Array.from(range(end - first), (k) => cubic((first + k + 0.5 - centre) / spread));
    const total = sum(weights);
    return { first, weights: weights.map((weight) => weight / total) };
  });
}

/** The rows from `top` to `bottom` at their new width, a plane for each colour. The others stay empty. */
function narrow({ rgb, width, height }: Picture, columns: Taps, top: number, bottom: number): Float32Array {
  const area = height * columns.length;
  const planes = new Float32Array(3 * area);
  for (let y = top; y < bottom; y++) {
    for (let x = 0; x < columns.length; x++) {
      const { first, weights } = columns[x];
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let k = 0, from = 3 * (y * width + first); k < weights.length; k++, from += 3) {
        red += weights[k] * rgb[from];
        green += weights[k] * rgb[from + 1];
        blue += weights[k] * rgb[from + 2];
      }
      const to = y * columns.length + x;
      planes[to] = red;
      planes[area + to] = green;
      planes[2 * area + to] = blue;
    }
  }
  return planes;
}

/** `box` stretched to the network's size and normalised: a plane each of red, green and blue. */
function networkPixels(picture: Picture, box: Box, { width, height, mean, sd }: NetworkInput): Float32Array {
  const columns = taps(box.left, box.width, picture.width, width);
  const rows = taps(box.top, box.height, picture.height, height);
  const bottom = rows[height - 1].first + rows[height - 1].weights.length;
  const narrowed = narrow(picture, columns, rows[0].first, bottom);
  const planes = new Float32Array(3 * width * height);
  for (let channel = 0; channel < 3; channel++) {
    for (let y = 0; y < height; y++) {
      const { first, weights } = rows[y];
      const from = (channel * picture.height + first) * width;
      for (let x = 0; x < width; x++) {
        let level = 0;
        for (let k = 0; k < weights.length; k++) level += weights[k] * narrowed[from + k * width + x];
        const share = Math.min(1, Math.max(0, level / 255));
        planes[(channel * height + y) * width + x] = (share - mean[channel]) / sd[channel];
      }
    }
  }
  return planes;
}

// From a picture to a network's features. Any change to the numbers is a new `version` of the network.

/** Takes normalised planes. DINOv2 gives a row for each patch, and the user's network its features. */
export type RunNetwork = (planes: Float32Array) => Promise<ArrayLike<number>>;

const VERSION = 1;
/** DINOv2's patches are read from this many of its last blocks. */
export const POOLED_BLOCKS = 6;
/** Skin around a lesion, as a share of its length. */
const MARGIN = 0.1;
/** Keeps the weights from vanishing with a tiny lesion. */
const LEAST_WEIGHT = 1e-3;

export function checkNetworkVersion(network: NetworkId): void {
  if (network.version === VERSION) return;
  throw new InputError(
    `This version of Consilium cannot describe images by ${networkName(network)}. Update the app.`,
  );
}

export function networkFeatures({ features }: NetworkId): FeatureDescription[] {
  return range(features).map((index) => ({
    name: `network_${String(index + 1).padStart(3, '0')}`,
    title: `Network feature ${index + 1}`,
    family: BLOCKS.network.title,
    block: 'network',
    meaning:
      'One of the numbers by which the network describes a picture. They mean something only together.',
  }));
}

function closeUp(lesion: Mask): Box {
  const { width, height } = boxAround(lesion, 0);
  return boxAround(lesion, Math.round(MARGIN * Math.max(width, height)));
}

/** The share of each patch that is lesion. */
function coverage({ inside, width }: Mask, box: Box, grid: number): Float64Array {
  const shares = new Float64Array(grid * grid).fill(LEAST_WEIGHT);
  const pixelShare = shares.length / (box.width * box.height);
  for (let y = 0; y < box.height; y++) {
    const row = grid * Math.floor(((y + 0.5) * grid) / box.height);
    for (let x = 0; x < box.width; x++) {
      const patch = row + Math.floor(((x + 0.5) * grid) / box.width);
      shares[patch] += pixelShare * inside[(box.top + y) * width + box.left + x];
    }
  }
  return shares;
}

/** What DINOv2 made of each patch of a square grid over `box`, and how much each counts. */
export interface Patches {
  readonly box: Box;
  readonly states: ArrayLike<number>;
  readonly weights: Float64Array;
}

/** Each channel's weighted mean over the patches, and then each channel's spread over all of them. `kept` is the share of each that takes part. */
export function poolPatches({ states, weights }: Patches, kept = Array.from(weights, () => 1)): number[] {
  const channels = states.length / weights.length;
  const [weighted, plain, squares] = range(3).map(() => new Float64Array(channels));
  let total = 0;
  kept.forEach((share, patch) => {
    const weight = share * weights[patch];
    total += weight;
    for (let channel = 0; channel < channels; channel++) {
      const value = states[patch * channels + channel];
      weighted[channel] += weight * value;
      plain[channel] += share * value;
      squares[channel] += share * value * value;
    }
  });
  const count = sum(kept);
  return [
    ...weighted.map((own) => own / total),
    ...squares.map((own, channel) => Math.sqrt(Math.max(0, own / count - (plain[channel] / count) ** 2))),
  ];
}

async function patchesOf(network: NetworkId, run: RunNetwork, picture: Picture, lesion?: Mask) {
  const box = lesion ? closeUp(lesion) : wholeBox(picture);
  const states = await run(networkPixels(picture, box, network));
  const count = states.length / (network.features / 2);
  const weights = lesion ? coverage(lesion, box, Math.sqrt(count)) : new Float64Array(count).fill(1);
  return { box, states, weights };
}

/** DINOv2 looks closely at the lesion, if there is one. The user's network sees all, as it will have in training. */
export async function describePicture(
  network: NetworkId,
  run: RunNetwork,
  picture: Picture,
  lesion?: Mask,
): Promise<{ features: number[]; patches?: Patches }> {
  const patches = isBuiltIn(network) ? await patchesOf(network, run, picture, lesion) : undefined;
  const features = patches
    ? poolPatches(patches)
    : Array.from(await run(networkPixels(picture, wholeBox(picture), network)));
  if (features.length !== network.features || !features.every(Number.isFinite))
    throw new InputError('The network gives no usable numbers for this picture. Check its normalisation.');
  // The network is single precision: further digits would only lengthen the tables.
  return { features: features.map((value) => Number(value.toPrecision(5))), patches };
}

/** The extractor with a network's features after its own, or in their place. It still finds the outline. */
export function withNetwork(measures: Extractor, network: NetworkId, networkOnly?: true): Extractor {
  return {
    ...measures,
    network,
    networkOnly,
    features: [...(networkOnly ? [] : measures.features), ...networkFeatures(network)],
    async measure(picture, lesion, run) {
      if (!run) throw new Error('The network has not been opened.');
      const measured = await measures.measure(picture, lesion);
      const outlined = measures.outlines ? measured.mask : undefined;
      const { features, patches } = await describePicture(
        network,
        run,
        measured.unmarked ?? picture,
        outlined,
      );
      return { ...measured, patches, features: [...(networkOnly ? [] : measured.features), ...features] };
    },
  };
}
