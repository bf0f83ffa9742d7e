import { createHash } from 'node:crypto';
import type { ExtractorId } from '@core/data/dataset';
import { InputError } from '@core/errors';
import type { Fingerprint } from '@core/folders/duplicates';
import { sketchOf, type Sketch } from '@core/imaging/embedding/sketch';
import type { ImageMeasures } from '@core/imaging/extractor';
import { findExtractor } from '@core/imaging/extractors';
import { flatShare } from '@core/imaging/flat-colours';
import { perceptualHash } from '@core/imaging/perceptual-hash';
import type { Size } from '@core/imaging/raster';
import { decodeImage } from '../codecs/decode';
import { encodeJpeg, encodeMask } from '../codecs/encode';
import { readInput } from '../files/io';
import { heldNetwork } from './held-network';
import { loadMask, type MaskSource } from './load-mask';

const VIEW_SIDE = 1280;
const THUMBNAIL_SIDE = 256;
const LEAST_SIDE = 32;
/** Two colours cover this much of a mask. */
const FLAT = 0.95;
/** A picture that is never brighter than this holds region numbers, not light. */
const DARKEST_PICTURE = 7;

export interface AnalysisRequest {
  readonly source: { readonly path: string } | { readonly bytes: Uint8Array };
  readonly extractor: ExtractorId;
  /** Where the extractor's network is, if it has one. */
  readonly networkFile?: string;
  /** Replaces the automatic outline. Dermoscopy only. */
  readonly mask?: MaskSource;
  /** Whether to make the viewing copy and the thumbnail. */
  readonly copies: boolean;
  readonly maskPng?: boolean;
}

/** The size is the original's, once upright, as is that of `maskPng`. */
export interface Analysis extends Omit<ImageMeasures, 'mask' | 'features'>, Fingerprint, Size {
  /** A plain array would reach another process with every number boxed, at three times the memory. */
  readonly features: Float64Array;
  /** What was guessed or left out in reading the file. */
  readonly notes: string[];
  /** To find crops by, where a network says which pictures to compare. */
  readonly sketch?: Sketch;
  readonly view?: Uint8Array;
  readonly thumbnail?: Uint8Array;
  readonly maskPng?: Uint8Array;
}

async function makeCopies(bytes: Uint8Array): Promise<Pick<Analysis, 'view' | 'thumbnail'>> {
  const { picture } = await decodeImage(bytes, { width: VIEW_SIDE, height: VIEW_SIDE, size: 'down' });
  return { view: await encodeJpeg(picture, VIEW_SIDE), thumbnail: await encodeJpeg(picture, THUMBNAIL_SIDE) };
}

/** A file that cannot be measured throws an InputError with the reason; the caller names the file. */
export async function analyseImage({
  source,
  extractor,
  networkFile,
  mask,
  copies,
  maskPng,
}: AnalysisRequest): Promise<Analysis> {
  const bytes = 'path' in source ? await readInput(source.path) : source.bytes;
  const { workingSize, measure, network } = findExtractor(extractor);
  const run = network && networkFile ? await heldNetwork(network, networkFile) : undefined;
  const { side, enlarge } = workingSize;
  const decoded = await decodeImage(bytes, {
    width: side,
    height: side,
    size: enlarge ? 'both' : 'down',
  });
  const { picture, original, notes } = decoded;
  if (Math.min(original.width, original.height, picture.width, picture.height) < LEAST_SIDE) {
    throw new InputError(
      `The image is ${original.width} × ${original.height} pixels: too small or too narrow to measure.`,
    );
  }
  if (picture.rgb.every((level) => level <= DARKEST_PICTURE))
    throw new InputError(
      'The image is all but black, as a mask of zeros and ones is. There is nothing to measure.',
    );
  const given = mask && (await loadMask(mask, decoded));
  const { mask: measured, ...measurement } = await measure(picture, given?.mask, run);
  const doubts = [
    picture.rgb.includes(0) &&
      flatShare(picture, 2) > FLAT &&
      'It has only two colours, so it may be a mask.',
    ...(given?.doubts ?? []),
    measurement.doubt,
  ];
  return {
    ...measurement,
    features: Float64Array.from(measurement.features),
    doubt: doubts.filter(Boolean).join(' ') || null,
    notes,
    ...original,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    hash: perceptualHash(picture),
    ...(network && { sketch: sketchOf(picture) }),
    ...(copies && (await makeCopies(bytes))),
    ...(maskPng && { maskPng: await encodeMask(measured, original) }),
  };
}
