// From a picture to a network's features. Any change to the numbers is a new `version` of the network.
import { BLOCKS } from '../../data/blocks';
import { isBuiltIn, networkName, type NetworkId } from '../../data/network';
import { InputError } from '../../errors';
import { range, sum } from '../../numbers';
import type { FeatureDescription } from '../descriptions';
import type { Extractor } from '../extractor';
import { boxAround, wholeBox, type Box, type Mask, type Picture } from '../raster';
import { networkPixels } from './pixels';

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

/** Each channel's weighted mean over the patches, and then each channel's spread over all of them. */
function pool(patches: ArrayLike<number>, weights: Float64Array): number[] {
  const count = weights.length;
  const channels = patches.length / count;
  const total = sum(weights);
  const pooled = new Array<number>(2 * channels);
  for (let channel = 0; channel < channels; channel++) {
    let weighted = 0;
    let plain = 0;
    let squares = 0;
    for (let patch = 0; patch < count; patch++) {
      const value = patches[patch * channels + channel];
      weighted += weights[patch] * value;
      plain += value;
      squares += value * value;
    }
    pooled[channel] = weighted / total;
    pooled[channels + channel] = Math.sqrt(Math.max(0, squares / count - (plain / count) ** 2));
  }
  return pooled;
}

async function describeByDinov2(network: NetworkId, run: RunNetwork, picture: Picture, lesion?: Mask) {
  const box = lesion ? closeUp(lesion) : wholeBox(picture);
  const patches = await run(networkPixels(picture, box, network));
  const count = patches.length / (network.features / 2);
  return pool(patches, lesion ? coverage(lesion, box, Math.sqrt(count)) : new Float64Array(count).fill(1));
}

/** DINOv2 looks closely at the lesion, if there is one. The user's network sees all, as it will have in training. */
export async function describePicture(
  network: NetworkId,
  run: RunNetwork,
  picture: Picture,
  lesion?: Mask,
): Promise<number[]> {
  const features = isBuiltIn(network)
    ? await describeByDinov2(network, run, picture, lesion)
    : Array.from(await run(networkPixels(picture, wholeBox(picture), network)));
  if (features.length !== network.features || !features.every(Number.isFinite))
    throw new InputError('The network gives no usable numbers for this picture. Check its normalisation.');
  // The network is single precision: further digits would only lengthen the tables.
  return features.map((value) => Number(value.toPrecision(5)));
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
      const embedding = await describePicture(network, run, picture, outlined);
      return { ...measured, features: [...(networkOnly ? [] : measured.features), ...embedding] };
    },
  };
}
