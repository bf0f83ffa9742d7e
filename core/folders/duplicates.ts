import { GROUP_JOINER } from '../changes/update/match-cases';
import { disjointSets } from '../disjoint-sets';
import { turnedHashes } from '../imaging/perceptual-hash';
import { range } from '../numbers';

export interface Fingerprint {
  readonly sha256: string;
  readonly hash: string;
  /** The SHA-256 hashes of images that were found to be cut from the same photograph. */
  readonly overlaps?: readonly string[];
}

/** Of 256. Unrelated pictures differ in about 128. */
const MOST_DIFFERENT_BITS = 40;

/** It has no frequency. Tiles of bare glass are alike on every slide, and must not make one slide of two. */
const isBlank = (hash: string) => /^0+$/.test(hash);

function joinEqual(keys: readonly (string | null)[], join: (a: number, b: number) => void): void {
  const last = new Map(keys.map((key, index) => [key, index]));
  keys.forEach((key, index) => key !== null && join(index, last.get(key) ?? index));
}

const bytesOf = (hash: string) => Uint8Array.from(hash.match(/../g) ?? [], (pair) => parseInt(pair, 16));
const BITS_SET = Uint8Array.from(range(256), (byte) => byte.toString(2).replaceAll('0', '').length);

function isNear(first: Uint8Array, second: Uint8Array): boolean {
  let different = 0;
  for (let i = 0; i < first.length && different <= MOST_DIFFERENT_BITS; i++)
    different += BITS_SET[first[i] ^ second[i]];
  return different <= MOST_DIFFERENT_BITS;
}

/** Each run of 12 bits, with its position. Near hashes all but surely share one, so only those are compared. */
function bucketsOf(hash: string): number[] {
  return range(hash.length - 2).map((start) => start * 4096 + parseInt(hash.slice(start, start + 3), 16));
}

/** The sets of images that are the same file, or the same picture resized, recompressed, turned, mirrored or cropped. */
export function findDuplicates(images: readonly Fingerprint[]) {
  const { join, sets } = disjointSets(images.length);
  const bySha256 = new Map(images.map(({ sha256 }, image) => [sha256, image]));
  images.forEach(({ sha256, hash, overlaps = [] }, image) => {
    if (isBlank(hash)) return;
    for (const other of [sha256, ...overlaps]) join(image, bySha256.get(other) ?? image);
  });
  const bytes = images.map(({ hash }) => bytesOf(hash));
  const earlier = new Map<number, number[]>();
  const hashes = images.map(({ hash }) => (isBlank(hash) ? null : hash));
  joinEqual(hashes, join);
  // Each hash is searched for once, however many copies share it.
  new Map(hashes.map((hash, image) => [hash, image])).forEach((image, hash) => {
    if (hash === null) return;
    for (const turned of turnedHashes(hash)) {
      const wanted = bytesOf(turned);
      for (const bucket of bucketsOf(turned)) {
        for (const other of earlier.get(bucket) ?? []) if (isNear(wanted, bytes[other])) join(image, other);
      }
    }
    for (const bucket of bucketsOf(hash)) {
      if (!earlier.has(bucket)) earlier.set(bucket, []);
      earlier.get(bucket)?.push(image);
    }
  });
  return sets()
    .filter((set) => set.length > 1)
    .map((set) => ({
      /** Indices, ascending. */
      images: set,
      /** Whether all are the same file, byte for byte. */
      exact: set.every((image) => images[image].sha256 === images[set[0]].sha256),
    }));
}
export type DuplicateSet = ReturnType<typeof findDuplicates>[number];

/**
 * A group for each image, such that duplicates share one. Patients or slides that duplicates link
 * become "A + B"; where there is none, the group takes the path of its first image.
 */
export function mergeGroups(
  paths: readonly string[],
  groups: readonly (string | null)[],
  duplicates: readonly Pick<DuplicateSet, 'images'>[],
): string[] {
  const { join, sets } = disjointSets(paths.length);
  joinEqual(groups, join);
  for (const { images } of duplicates) for (const image of images) join(image, images[0]);
  const merged = [...paths];
  for (const set of sets()) {
    const name =
      [...new Set(set.flatMap((image) => groups[image] ?? []))].join(GROUP_JOINER) || paths[set[0]];
    for (const image of set) merged[image] = name;
  }
  return merged;
}
