// Which pretrained network described a dataset's images, and which of its columns are that network's.
import { z } from 'zod';
import DINOV2_WEIGHTS from './dinov2-weights.json' with { type: 'json' };

export { DINOV2_WEIGHTS };

export const MOST_NETWORK_FEATURES = 8192;
const side = z.int().min(32).max(1024);
const colours = (level: z.ZodNumber) => z.tuple([level, level, level]);

/** What a network is shown. Levels run from 0 to 1 before `mean` is taken off and they are divided by `sd`. */
export const networkInput = z.object({
  width: side,
  height: side,
  mean: colours(z.number()),
  sd: colours(z.number().positive()),
});
export type NetworkInput = z.infer<typeof networkInput>;

/** What the user says of their own network. Without `side`, the model must fix its input size. */
export const networkSettings = networkInput.pick({ mean: true, sd: true }).extend({ side: side.optional() });
export type NetworkSettings = z.infer<typeof networkSettings>;

export const networkId = networkInput.extend({
  name: z.enum(['dinov2-small', 'own']),
  /** Of how a picture is cropped for the network, and its output pooled. */
  version: z.int().positive(),
  /** Of the file of its weights. */
  sha256: z.string().regex(/^[0-9a-f]{64}$/),
  features: z.int().min(1).max(MOST_NETWORK_FEATURES),
});
export type NetworkId = z.infer<typeof networkId>;

export const IMAGENET_NORMALISATION: Pick<NetworkInput, 'mean' | 'sd'> = {
  mean: [0.485, 0.456, 0.406],
  sd: [0.229, 0.224, 0.225],
};

export const DINOV2: NetworkId = {
  name: 'dinov2-small',
  version: 1,
  sha256: DINOV2_WEIGHTS.sha256,
  features: 768,
  width: 224,
  height: 224,
  ...IMAGENET_NORMALISATION,
};

export const isBuiltIn = ({ name }: NetworkId) => name === DINOV2.name;

/** Equal for two networks just when they give a picture the same numbers. */
export function networkStamp(network: NetworkId): string {
  const { name, version, sha256, features, width, height, mean, sd } = network;
  return [`${name}/${version}`, sha256, features, width, height, ...mean, ...sd].join(':');
}

export function parseNetworkStamp(stamp: string): NetworkId | undefined {
  const [name, version, sha256, ...rest] = stamp.split(/[/:]/);
  const [features, width, height, ...levels] = rest.map(Number);
  const normalisation = { mean: levels.slice(0, 3), sd: levels.slice(3) };
  return networkId.safeParse({
    name,
    version: Number(version),
    sha256,
    features,
    width,
    height,
    ...normalisation,
  }).data;
}

export function networkName(network: NetworkId): string {
  const { version, sha256, width, height, mean, sd } = network;
  if (isBuiltIn(network)) return `the DINOv2-small network (version ${version})`;
  return `a supplied network (SHA-256 ${sha256.slice(0, 12)}…, ${width} × ${height} pixels, mean ${mean.join(' ')}, SD ${sd.join(' ')})`;
}

/** "0.485, 0.456, 0.406", or one number for all three colours. */
export function parseLevels(text: string): NetworkInput['mean'] | undefined {
  const levels = (text.match(/[^\s,;[\]()]+/g) ?? []).map(Number);
  return networkInput.shape.mean.safeParse(levels.length === 1 ? [levels[0], levels[0], levels[0]] : levels)
    .data;
}
