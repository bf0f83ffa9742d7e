import { createHash } from 'node:crypto';
import type { Tensor } from 'onnxruntime-node';
import {
  isBuiltIn,
  MOST_NETWORK_FEATURES,
  networkInput,
  networkName,
  type NetworkId,
  type NetworkInput,
  type NetworkSettings,
} from '@core/data/network';
import { InputError, messageOf } from '@core/errors';
import { POOLED_BLOCKS, type RunNetwork } from '@core/imaging/embedding/describe';
import { range, sum } from '@core/numbers';
import { formatCount } from '@core/wording';
import { loadRuntime, SESSION_OPTIONS, type InferenceSession, type Runtime } from './runtime';

// The user's own ONNX image model: what it takes, and which of its outputs describes a picture.

const GREY_WEIGHTS = [0.299, 0.587, 0.114];

type InputLayout = ReturnType<typeof inputLayout>;

/** The width and the height are null where the model leaves them open. */
function inputLayout({ inputMetadata }: InferenceSession) {
  const [input] = inputMetadata;
  if (inputMetadata.length !== 1 || !input.isTensor || input.shape.length !== 4)
    throw new InputError('The network must have one input: a batch of pictures, in four dimensions.');
  if (input.type !== 'float32')
    throw new InputError(`The network takes ${input.type} numbers. Export it with a float32 input.`);
  const sizes = input.shape.slice(1).map((size) => (typeof size === 'number' ? size : null));
  const isChannels = (size: number | null) => size === 1 || size === 3;
  const channelsLast = !isChannels(sizes[0]) && isChannels(sizes[2]);
  const channels = sizes[channelsLast ? 2 : 0] ?? 3;
  if (!isChannels(channels))
    throw new InputError(`The network takes ${channels} channels, but a picture has 3, or 1 in grey.`);
  const [height, width] = channelsLast ? sizes : sizes.slice(1);
  return { name: input.name, channels, channelsLast, width, height };
}

/** Planes of red, green and blue, as the model wants them. */
function inputTensor(
  runtime: Runtime,
  { channels, channelsLast }: InputLayout,
  { width, height }: NetworkInput,
  planes: Float32Array,
): Tensor {
  const area = width * height;
  const shape = channelsLast ? [1, height, width, channels] : [1, channels, height, width];
  const greyAt = (pixel: number) => sum(GREY_WEIGHTS.map((weight, c) => weight * planes[c * area + pixel]));
  if (channels === 1) return new runtime.Tensor(Float32Array.from(range(area), greyAt), shape);
  const interleaved = (_: number, i: number) => planes[(i % 3) * area + Math.floor(i / 3)];
  return new runtime.Tensor(channelsLast ? planes.map(interleaved) : planes, shape);
}

/** A number a channel: a map of features is averaged over its places, and a list of tokens over its tokens. */
function pooled(data: Float32Array, dims: readonly number[], channelsLast: boolean): number[] {
  const last = channelsLast || dims.length < 4;
  const channels = dims[last ? dims.length - 1 : 1] ?? 1;
  const places = data.length / channels;
  const means = new Array<number>(channels).fill(0);
  data.forEach((value, i) => (means[last ? i % channels : Math.floor(i / places)] += value / places));
  return means;
}

/** Of several outputs the widest, which is the features and not the class scores; of equals, one that is pooled. */
function embeddingOf(outputs: readonly Tensor[], { channelsLast }: InputLayout): number[] {
  const candidates = outputs
    .toSorted((a, b) => a.size - b.size)
    .flatMap(({ data, dims }) => (data instanceof Float32Array ? [pooled(data, dims, channelsLast)] : []));
  if (candidates.length === 0)
    throw new InputError('The network has no float32 output to describe a picture by.');
  return candidates.reduce((widest, next) => (next.length > widest.length ? next : widest));
}

export interface OpenNetwork {
  readonly run: RunNetwork;
  close(): Promise<void>;
}

const hashOf = (file: Uint8Array) => createHash('sha256').update(file).digest('hex');
const reasonOf = (error: unknown) => messageOf(error).replace(/\s+/g, ' ').trim().replace(/\.$/, '');

async function openDinov2(file: Uint8Array, { width }: NetworkInput): Promise<OpenNetwork> {
  const runtime = await loadRuntime();
  const { dinov2Graph, WEIGHTS_NAME } = await import('./dinov2-graph');
  const data = Buffer.from(file.buffer, file.byteOffset, file.length);
  const session = await runtime.InferenceSession.create(dinov2Graph(data, width, POOLED_BLOCKS), {
    ...SESSION_OPTIONS,
    externalData: [{ path: WEIGHTS_NAME, data }],
  });
  return {
    async run(planes) {
      const outputs = await session.run({ pixels: new runtime.Tensor(planes, [1, 3, width, width]) });
      return outputs[session.outputNames[0]].data as Float32Array;
    },
    close: () => session.release(),
  };
}

async function withOwnSession<T>(
  file: Uint8Array,
  work: (session: InferenceSession) => Promise<T>,
): Promise<T> {
  const runtime = await loadRuntime();
  const session = await runtime.InferenceSession.create(file, SESSION_OPTIONS).catch((error: unknown) => {
    throw new InputError(`The file is not an ONNX model that holds its own weights: ${reasonOf(error)}.`);
  });
  return work(session).catch(async (error: unknown) => {
    await session.release();
    throw error;
  });
}

async function ownNetwork(session: InferenceSession, input: NetworkInput): Promise<OpenNetwork> {
  const runtime = await loadRuntime();
  const layout = inputLayout(session);
  return {
    async run(planes) {
      const outputs: Record<string, Tensor> = await session
        .run({ [layout.name]: inputTensor(runtime, layout, input, planes) }, { logSeverityLevel: 4 })
        .catch((error: unknown) => {
          throw new InputError(
            `The network fails on ${input.width} × ${input.height} pixels: ${reasonOf(error)}.`,
          );
        });
      return embeddingOf(Object.values(outputs), layout);
    },
    close: () => session.release(),
  };
}

/** Refuses any file but the very one that `network` names. */
export async function openNetwork(network: NetworkId, file: Uint8Array): Promise<OpenNetwork> {
  const sha256 = hashOf(file);
  if (sha256 !== network.sha256) {
    throw new InputError(
      `The file is damaged, or is not that of ${networkName(network)}. Its SHA-256 hash begins ${sha256.slice(0, 12)}, not ${network.sha256.slice(0, 12)}.`,
    );
  }
  return isBuiltIn(network)
    ? openDinov2(file, network)
    : withOwnSession(file, (session) => ownNetwork(session, network));
}

function inputOf(session: InferenceSession, { side, mean, sd }: NetworkSettings): NetworkInput {
  const fixed = inputLayout(session);
  const width = fixed.width ?? side;
  const height = fixed.height ?? side;
  if (width === undefined || height === undefined) {
    throw new InputError('The network leaves its input size open.', {
      remedies: [{ goal: 'give the size that it was trained on', setting: 'networkSize' }],
    });
  }
  if (side !== undefined && (width !== side || height !== side))
    throw new InputError(`The network takes ${width} × ${height} pixels, not ${side} × ${side}.`);
  const input = networkInput.safeParse({ width, height, mean, sd }).data;
  if (!input)
    throw new InputError(`The network takes ${width} × ${height} pixels. A side must be from 32 to 1,024.`);
  return input;
}

/** Tries the user's model on a blank picture, which shows that it runs and how many numbers it gives. */
export function identifyOwnNetwork(file: Uint8Array, settings: NetworkSettings): Promise<NetworkId> {
  return withOwnSession(file, async (session) => {
    const input = inputOf(session, settings);
    const { run, close } = await ownNetwork(session, input);
    const { length: features } = await run(new Float32Array(3 * input.width * input.height));
    if (features < 1 || features > MOST_NETWORK_FEATURES) {
      throw new InputError(
        `The network gives ${formatCount(features)} numbers a picture. It must give from 1 to ${formatCount(MOST_NETWORK_FEATURES)}.`,
      );
    }
    await close();
    return { name: 'own', version: 1, sha256: hashOf(file), features, ...input };
  });
}
