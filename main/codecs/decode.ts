import { InputError } from '@core/errors';
import { formatByContents, READ_FORMATS, refusalOf } from '@core/folders/file-formats';
import type { Picture, Size } from '@core/imaging/raster';
import { narrowMask, narrowPicture, type Load } from './bit-depth';
import { openBmp } from './bmp';
import { tiffLayout, type TiffLayout } from './tiff';
import { checkPixels, withVips, type Keep, type Library, type VipsImage } from './vips';

interface ImageFile {
  readonly bytes: Buffer;
  readonly format: string;
  readonly tiff?: TiffLayout;
  readonly isMask: boolean;
}

/** At its full size, and not yet turned upright. `options` are the loader's, as libvips spells them. */
function openImage(vips: Library, keep: Keep, { bytes, format, tiff, isMask }: ImageFile, options: string) {
  if (format === 'BMP') return { image: openBmp(vips, keep, bytes), isPlain: false, notes: [] };

  const load: Load = (keep) => {
    const read = (more = '') => keep(vips.Image.newFromBuffer(bytes, `access=sequential,${options}${more}`));
    const join = ([first, ...rest]: VipsImage[]) => (rest.length > 0 ? keep(first.bandjoin(rest)) : first);
    if (!tiff) return read();
    const image = join(tiff.pages.map((page) => read(`,page=${page}`)));
    if (tiff.pages.length > 1)
      return keep(image.copy({ interpretation: image.format === 'ushort' ? 'rgb16' : 'srgb' }));
    return tiff.samples ? join(tiff.samples.map((sample) => keep(image.extractBand(sample)))) : image;
  };

  const stored = load(keep);
  checkPixels(stored);
  const narrowed = isMask ? undefined : narrowPicture(stored, load, keep, tiff);
  const image = narrowed?.image ?? (isMask ? narrowMask(stored, load, keep) : stored);
  const hasMore = tiff ? tiff.hasMore : stored.getTypeof('n-pages') !== 0 && stored.getInt('n-pages') > 1;
  const isRearranged =
    tiff !== undefined && (tiff.samples !== undefined || tiff.pages.some((page) => page > 0));
  return {
    image,
    // Where nothing had to be put right, libvips may read the file again and shrink it on the way.
    // WebP's own shrinking is coarser than ours, and would change the texture.
    isPlain: image === stored && !isRearranged && format !== 'WebP',
    notes: [
      ...(narrowed && narrowed.bits !== tiff?.bitsInUse
        ? [`Read as ${narrowed.bits} bits stored in 16, going by the brightest level`]
        : []),
      ...(hasMore ? ['Only the first of several pages was measured'] : []),
    ],
  };
}

/** The box that a picture is fitted into, or with `force` stretched to. */
export interface Bounds extends Size {
  readonly size: 'down' | 'both' | 'force';
}

export interface Decoded {
  readonly picture: Picture;
  /** The size of the file's picture, once upright. */
  readonly original: Size;
  /** EXIF's number for how it was turned upright. 1 is not at all. */
  readonly orientation: number;
  /** What was guessed or left out. */
  readonly notes: string[];
}

/** EXIF orientations from this one on swap width and height. */
const FIRST_SIDEWAYS = 5;
/** The decoders' warnings that pixels are lost. Others, such as of stray bytes between segments, do no harm. */
const LOST_PIXELS = /premature end|bad huffman|bad arithmetic|instead of RST/i;

function formatOf(bytes: Buffer): string {
  if (bytes.length === 0) throw new InputError('The file is empty.');
  const format = formatByContents(bytes);
  if (!format) throw new InputError(`The file is not a ${READ_FORMATS} image.`);
  const refusal = refusalOf(format);
  if (refusal) throw new InputError(refusal);
  return format.name;
}

function toPicture(image: VipsImage, keep: Keep, isMask: boolean): Picture {
  let srgb = keep(image.colourspace('srgb'));
  if (srgb.hasAlpha()) {
    const whole = keep(srgb.copyMemory());
    if (keep(whole.extractBand(whole.bands - 1)).max() === 0)
      throw new InputError('The image is wholly transparent. Save it without an alpha channel.');
    srgb = keep(whole.flatten({ background: isMask ? 0 : 255 }));
  }
  const bytes = keep(keep(srgb.extractBand(0, { n: 3 })).cast('uchar'));
  return { width: bytes.width, height: bytes.height, rgb: bytes.writeToMemory() as Uint8Array };
}

function decodeFile(
  file: ImageFile,
  { width, ...fit }: Bounds,
  failOn: 'warning' | 'error',
): Promise<Decoded> {
  // Given to the loader itself: the thumbnail's own `fail_on` lets a file that is cut short through.
  const loading = `fail_on=${failOn}`;
  return withVips((vips, keep) => {
    const { image, isPlain, notes } = openImage(vips, keep, file, loading);
    const has = (field: string) => image.getTypeof(field) !== 0;
    const options = { ...fit, ...(has('icc-profile-data') && { output_profile: 'srgb' }) };
    const fitted = isPlain
      ? vips.Image.thumbnailBuffer(file.bytes, width, { ...options, option_string: loading })
      : image.thumbnailImage(width, options);
    const orientation = has('orientation') ? image.getInt('orientation') : 1;
    const original =
      orientation >= FIRST_SIDEWAYS
        ? { width: image.height, height: image.width }
        : { width: image.width, height: image.height };
    return { picture: toPicture(keep(fitted), keep, file.isMask), original, orientation, notes };
  });
}

/**
 * Decodes to upright 8-bit sRGB, or throws an InputError with the reason.
 * Transparent parts become white, or in a mask black.
 */
export async function decodeImage(
  contents: Uint8Array,
  fit: Bounds,
  { isMask = false } = {},
): Promise<Decoded> {
  const bytes = Buffer.from(contents.buffer, contents.byteOffset, contents.length);
  const format = formatOf(bytes);
  try {
    const file = { bytes, format, isMask, tiff: format === 'TIFF' ? tiffLayout(bytes) : undefined };
    return await decodeFile(file, fit, 'warning').catch((error: Error) => {
      // To libvips, a tile that it cannot decode is only worth a warning.
      if (error instanceof InputError || file.tiff?.isTiled || LOST_PIXELS.test(error.message)) throw error;
      return decodeFile(file, fit, 'error');
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `The ${format} file is damaged, cut short or of a kind that cannot be read. Export it again.`,
      { cause: error },
    );
  }
}
