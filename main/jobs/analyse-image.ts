import { createHash } from 'node:crypto';
import type { ExtractorId } from '@core/data/dataset';
import { networkStamp, type NetworkId } from '@core/data/network';
import { surroundingsCell } from '@core/data/surroundings';
import type { Tiles } from '@core/data/tiles';
import { InputError } from '@core/errors';
import type { Fingerprint } from '@core/folders/duplicates';
import { fitMask } from '@core/imaging/dermoscopy/fit-mask';
import { measureOutside } from '@core/imaging/dermoscopy/outside';
import type { RunNetwork } from '@core/imaging/embedding/describe';
import { sketchOf, type Sketch } from '@core/imaging/embedding/sketch';
import type { ImageMeasures } from '@core/imaging/extractor';
import { findExtractor } from '@core/imaging/extractors';
import { fileTraits } from '@core/imaging/file-traits';
import { fieldOf, SAME_FIELD } from '@core/data/scale';
import { measureFields, sideAtScale } from '@core/imaging/fields';
import { flatShare, isGrey } from '@core/imaging/flat-colours';
import { perceptualHash } from '@core/imaging/perceptual-hash';
import { fillPolygon } from '@core/imaging/polygon';
import { maskWhere, type Mask, type Picture, type Point, type Size } from '@core/imaging/raster';
import type { SlideRegion } from '@core/imaging/slides/geojson';
import { heatMap, type HeatRequest } from '@core/models/heat-map';
import { decodeImage, isDeep, type Bounds, type Decoded } from '../codecs/decode';
import { openNetwork, type OpenNetwork } from '../codecs/network/open-network';
import { checkPixels, encodeJpeg, encodeMask } from '../codecs/vips';
import { readInput } from '../files/io';

/** A file that marks the lesion, or an outline in shares of the width and height. */
export type MaskSource = { readonly path: string } | { readonly polygon: readonly Point[] };

const MOST_MASK_COLOURS = 4;
const LEAST_FLAT_SHARE = 0.4;

/** Tools mark the lesion with 1, with 255 or with a colour, and some mark the skin. */
function markedIn(picture: Picture): Mask {
  const { rgb } = picture;
  const half = rgb.reduce((most, value) => Math.max(most, value), 0) / 2;
  if (half === 0) throw new InputError('It is all black. The lesion must be white.');
  const mask = maskWhere(picture, (i) => Math.max(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]) > half);
  const isPaleThroughout = !mask.inside.includes(0) && flatShare(picture, 1) < 1;
  if (isPaleThroughout || flatShare(picture, MOST_MASK_COLOURS) < LEAST_FLAT_SHARE)
    throw new InputError('It looks like a photograph, not a mask. Rename it, or import without masks.');
  return mask;
}

/** At the size of the image's picture. `doubts` say why someone should look at it. */
export async function loadMask(
  source: MaskSource,
  image: Decoded,
): Promise<{ mask: Mask; doubts: string[] }> {
  const { width, height } = image.picture;
  if ('polygon' in source) {
    const corners = source.polygon.map(([x, y]): Point => [x * width, y * height]);
    return { mask: fillPolygon({ width, height }, corners), doubts: [] };
  }
  try {
    const file = await decodeImage(
      await readInput(source.path),
      { width, height, size: 'force' },
      { isMask: true },
    );
    const orientation = file.orientation === 1 ? image.orientation : 1;
    return fitMask(image.picture, { mask: markedIn(file.picture), size: file.original, orientation });
  } catch (error) {
    throw error instanceof InputError ? new InputError(`Mask ${source.path}: ${error.message}`) : error;
  }
}

let held: { readonly key: string; readonly open: OpenNetwork } | undefined;

/** A worker keeps the network that it used last: opening one takes as long as several pictures. */
export async function heldNetwork(network: NetworkId, file: string): Promise<RunNetwork> {
  const key = `${networkStamp(network)} ${file}`;
  return held?.key === key ? held.open.run : holdNetwork(network, file);
}

/** Reads the file anew, and so checks it. */
export async function holdNetwork(network: NetworkId, file: string): Promise<RunNetwork> {
  await held?.open.close();
  held = undefined;
  held = { key: `${networkStamp(network)} ${file}`, open: await openNetwork(network, await readInput(file)) };
  return held.open.run;
}

const VIEW_SIDE = 1280;
const THUMBNAIL_SIDE = 256;
const LEAST_SIDE = 32;
/** Two colours cover this much of a mask. */
const FLAT = 0.95;
/** A picture that is never brighter than this holds region numbers, not light. */
const DARKEST_PICTURE = 7;

export interface AnalysisRequest {
  /** A viewing copy comes with the size of its original. */
  readonly source: { readonly path: string } | { readonly bytes: Uint8Array; readonly copyOf?: Size };
  readonly extractor: ExtractorId;
  /** Where the extractor's network is, if it has one. */
  readonly networkFile?: string;
  /** Replaces the automatic outline. Dermoscopy only. */
  readonly mask?: MaskSource;
  /** Limit where tiles are taken. Slides only. */
  readonly regions?: readonly SlideRegion[];
  /** Whether to make the viewing copy and the thumbnail. */
  readonly copies: boolean;
  readonly maskPng?: boolean;
}

/** The size is the original's, once upright, as is that of `maskPng`. */
export interface Analysis
  extends Omit<ImageMeasures, 'mask' | 'features' | 'patches' | 'unmarked'>, Fingerprint, Size {
  /** A plain array would reach another process with every number boxed, at three times the memory. */
  readonly features: Float64Array;
  /** A cell for the shortcut check. */
  readonly surroundings: string;
  /** What was guessed or left out in reading the file. */
  readonly notes: string[];
  /** To find crops by, where a network says which pictures to compare. */
  readonly sketch?: Sketch;
  readonly view?: Uint8Array;
  readonly thumbnail?: Uint8Array;
  readonly maskPng?: Uint8Array;
  readonly slide?: Size & {
    readonly tiles: Tiles;
    /** The file's own. */
    readonly micronsPerPixel: number | null;
    /** About how many tiles of tissue the sample was taken from. */
    readonly tissueTiles: number;
  };
}

async function makeCopies(bytes: Uint8Array, bits?: number): Promise<Pick<Analysis, 'view' | 'thumbnail'>> {
  const { picture } = await decodeImage(
    bytes,
    { width: VIEW_SIDE, height: VIEW_SIDE, size: 'down' },
    { bits },
  );
  return copiesOf(picture);
}

export async function copiesOf(picture: Picture) {
  return { view: await encodeJpeg(picture, VIEW_SIDE), thumbnail: await encodeJpeg(picture, THUMBNAIL_SIDE) };
}

const longerSide = ({ width, height }: Size) => Math.max(width, height);

function scaleNotes({ picture, original }: Decoded, { side, micronsPerPixel }: ExtractorId): string[] {
  if (!side || longerSide(picture) === longerSide(original)) return [];
  const share = `${Math.round((100 * longerSide(picture)) / longerSide(original))}% of its size`;
  return [
    `Measured at ${share}, the dataset’s one scale${micronsPerPixel ? ` of ${micronsPerPixel} µm a pixel` : ''}`,
  ];
}

function unlikeTheRest({ picture, original }: Decoded, { grey, side, network }: ExtractorId) {
  return [
    isGrey(picture) !== Boolean(grey) &&
      flatShare(picture, 2) <= FLAT &&
      (grey ? 'It has colour, among grey pictures.' : 'It is grey, among colour pictures.'),
    side && longerSide(picture) > SAME_FIELD * longerSide(original) && 'It is much coarser than the rest.',
    side &&
      network &&
      SAME_FIELD * longerSide(picture) < fieldOf(side) &&
      'It is much smaller than the rest, so the network sees it enlarged.',
  ];
}

const GLANCE = { width: 64, height: 64, size: 'down' } as const;
export type Glance = NonNullable<Awaited<ReturnType<typeof glanceAt>>>;

/** What a new dataset's scale and depth are decided from. */
export async function glanceAt({ path, onlyIfDeep }: { path: string; onlyIfDeep: boolean }) {
  const bytes = await readInput(path);
  if (onlyIfDeep && !isDeep(bytes)) return null;
  const { picture, original, micronsPerPixel, leastBits } = await decodeImage(bytes, GLANCE, { bits: 16 });
  return { original, micronsPerPixel, leastBits, isGrey: isGrey(picture) };
}

async function readAndMeasure(request: AnalysisRequest) {
  const { source, extractor, networkFile, mask, copies, maskPng } = request;
  const bytes = 'path' in source ? await readInput(source.path) : source.bytes;
  const { workingSize, measure, network, outlines } = findExtractor(extractor);
  const run = network && networkFile ? await heldNetwork(network, networkFile) : undefined;
  function fit(original: Size, microns: number | null): Bounds {
    const own = ('copyOf' in source && source.copyOf) || original;
    const side = extractor.side ? sideAtScale(own, microns, extractor) : workingSize.side;
    const enlargement = side / Math.max(original.width, original.height);
    if (extractor.side && enlargement > 1)
      checkPixels({
        width: Math.round(enlargement * original.width),
        height: Math.round(enlargement * original.height),
      });
    return { width: side, height: side, size: workingSize.enlarge || extractor.side ? 'both' : 'down' };
  }
  const decoded = await decodeImage(bytes, fit, { bits: extractor.bits });
  const { picture, original } = decoded;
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
  const measured = await measureFields(picture, extractor, (field) => measure(field, given?.mask, run));
  const doubts = [
    picture.rgb.includes(0) &&
      flatShare(picture, 2) > FLAT &&
      'It has only two colours, so it may be a mask.',
    ...decoded.doubts,
    ...unlikeTheRest(decoded, extractor),
    ...(given?.doubts ?? []),
    measured.doubt,
  ];
  const analysis: Analysis = {
    outline: measured.outline,
    features: Float64Array.from(measured.features),
    surroundings: outlines
      ? surroundingsCell('outside/1', measureOutside(picture, measured.mask))
      : surroundingsCell('file/1', fileTraits(bytes, original)),
    doubt: doubts.filter(Boolean).join(' ') || null,
    notes: [...decoded.notes, ...scaleNotes(decoded, extractor)],
    ...original,
    sha256: createHash('sha256').update(bytes).digest('hex'),
    hash: perceptualHash(picture),
    ...(network && { sketch: sketchOf(picture) }),
    ...(copies && (await makeCopies(bytes, extractor.bits))),
    ...(maskPng && { maskPng: await encodeMask(measured.mask, original) }),
  };
  return { analysis, picture, measured };
}

/** A file that cannot be measured throws an InputError with the reason; the caller names the file. */
export const analyseImage = async (request: AnalysisRequest) => (await readAndMeasure(request)).analysis;

export type ExplanationRequest = AnalysisRequest & HeatRequest;

/** Measures a picture and maps where a model looked, in one pass of the network. */
export async function explainImage(request: ExplanationRequest) {
  const { analysis, picture, measured } = await readAndMeasure(request);
  return { analysis, heat: await heatMap(request, findExtractor(request.extractor), picture, measured) };
}
