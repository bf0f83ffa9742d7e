import { InputError } from '@core/errors';
import { formatByContents, READ_FORMATS, refusalOf } from '@core/folders/file-formats';
import type { Picture, Size } from '@core/imaging/raster';
import { narrowMask, narrowPicture, type Load } from './bit-depth';
import { openBmp } from './bmp';
import { asScale } from './slide/pyramid';
import { tiffLayout, type TiffLayout } from './tiff';
import { first, TAG, tiffPages } from './tiff-directory';
import { checkPixels, withVips, type Keep, type Library, type VipsImage } from './vips';

/** What a reader of ours made of a file that libvips cannot open. */
export type Photo = { readonly profile?: Uint8Array | 'p3' } & (
  { readonly picture: Picture } | { readonly jpeg: Buffer; readonly whiteIsZero: boolean }
);

/** Loaded on first use. */
const PHOTO_READERS: Record<string, ((file: Buffer) => Promise<Photo>) | undefined> = {
  DICOM: async (file) => (await import('./dicom')).readDicom(file),
  HEIC: async (file) => (await import('./heic')).readHeic(file),
};

interface ImageFile {
  readonly photo?: Photo;
  readonly bytes: Buffer;
  readonly format: string;
  readonly tiff?: TiffLayout;
  readonly isMask: boolean;
  /** The dataset's depth. */
  readonly bits?: number;
}

interface Opened extends Pick<Decoded, 'notes' | 'leastBits'> {
  readonly image: VipsImage;
  readonly isPlain: boolean;
  readonly doubts?: string[];
}

function openPhoto(vips: Library, keep: Keep, photo: Photo, failOn: string): VipsImage {
  const stored = keep(
    'jpeg' in photo
      ? vips.Image.jpegloadBuffer(photo.jpeg, { access: 'sequential', fail_on: failOn })
      : vips.Image.newFromMemory(
          photo.picture.rgb,
          photo.picture.width,
          photo.picture.height,
          3,
          vips.BandFormat.uchar,
        ),
  );
  checkPixels(stored);
  const image = keep(
    'jpeg' in photo && photo.whiteIsZero
      ? stored.invert()
      : stored.copy({ interpretation: stored.bands < 3 ? 'b-w' : 'srgb' }),
  );
  // DICOM viewers pay no heed to a JPEG's own EXIF.
  image.remove('orientation');
  if (photo.profile === 'p3') return keep(image.iccTransform('srgb', { input_profile: 'p3' }));
  if (photo.profile) image.setBlob('icc-profile-data', photo.profile);
  return image;
}

/** At its full size, and not yet turned upright. `options` are the loader's, as libvips spells them. */
function openImage(
  vips: Library,
  keep: Keep,
  { bytes, format, tiff, isMask, bits }: ImageFile,
  options: string,
): Opened {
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
  const narrowed = isMask ? undefined : narrowPicture(stored, load, keep, tiff, bits);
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
      ...(narrowed?.leastBits && narrowed.bits < 16
        ? [`Read as ${narrowed.bits} bits stored in 16, going by the brightest level`]
        : []),
      ...(hasMore ? ['Only the first of several pages was measured'] : []),
    ],
    doubts: [
      ...(narrowed?.leastBits && narrowed.leastBits < narrowed.bits
        ? [`It is very dark at the dataset’s depth of ${narrowed.bits} bits.`]
        : []),
      ...(stored.interpretation === 'cmyk' && stored.getTypeof('icc-profile-data') === 0
        ? ['It is CMYK with no colour profile, so its colours are a guess.']
        : []),
    ],
    leastBits: narrowed?.leastBits,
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
  /** Why someone should look at it. */
  readonly doubts: string[];
  /** Null if the file does not say. */
  readonly micronsPerPixel: number | null;
  /** The depth that its brightest level needs, if it stores 16 bits and does not say how many it uses. */
  readonly leastBits?: number;
}

/** Bounds, or the way to choose them once the file's own size is known. */
type Fit = Bounds | ((original: Size, micronsPerPixel: number | null) => Bounds);

/** EXIF orientations from this one on swap width and height. */
const FIRST_SIDEWAYS = 5;
/** The decoders' warnings that pixels are lost. Others, such as of stray bytes between segments, do no harm. */
const LOST_PIXELS = /premature end|bad huffman|bad arithmetic|instead of RST/i;

const bufferOf = ({ buffer, byteOffset, length }: Uint8Array) => Buffer.from(buffer, byteOffset, length);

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

function decodeFile(file: ImageFile, bounds: Fit, failOn: 'warning' | 'error'): Promise<Decoded> {
  // Given to the loader itself: the thumbnail's own `fail_on` lets a file that is cut short through.
  const loading = `fail_on=${failOn}`;
  return withVips((vips, keep) => {
    const { image, isPlain, ...found }: Opened = file.photo
      ? { image: openPhoto(vips, keep, file.photo, failOn), isPlain: false, notes: [] }
      : openImage(vips, keep, file, loading);
    const has = (field: string) => image.getTypeof(field) !== 0;
    const orientation = has('orientation') ? image.getInt('orientation') : 1;
    const original =
      orientation >= FIRST_SIDEWAYS
        ? { width: image.height, height: image.width }
        : { width: image.width, height: image.height };
    // libvips counts pixels in a millimetre.
    const micronsPerPixel = file.tiff ? file.tiff.micronsPerPixel : asScale(1000 / image.xres);
    const { width, ...fit } = typeof bounds === 'function' ? bounds(original, micronsPerPixel) : bounds;
    const options = { ...fit, ...(has('icc-profile-data') && { output_profile: 'srgb' }) };
    const fitted = isPlain
      ? vips.Image.thumbnailBuffer(file.bytes, width, { ...options, option_string: loading })
      : image.thumbnailImage(width, options);
    const picture = toPicture(keep(fitted), keep, file.isMask);
    return { picture, original, orientation, micronsPerPixel, doubts: [], ...found };
  });
}

/**
 * Decodes to upright 8-bit sRGB, or throws an InputError with the reason.
 * Transparent parts become white, or in a mask black.
 */
export async function decodeImage(
  contents: Uint8Array,
  fit: Fit,
  { isMask = false, bits }: Partial<Pick<ImageFile, 'isMask' | 'bits'>> = {},
): Promise<Decoded> {
  const bytes = bufferOf(contents);
  const format = formatOf(bytes);
  try {
    const photo = await PHOTO_READERS[format]?.(bytes);
    const file = {
      photo,
      bytes,
      format,
      isMask,
      bits,
      tiff: format === 'TIFF' ? tiffLayout(bytes) : undefined,
    };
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

const PNG_DEPTH_AT = 24;

/** Whether it stores 16 bits a sample, which its header tells. */
export function isDeep(contents: Uint8Array): boolean {
  const format = formatByContents(contents)?.name;
  if (format !== 'TIFF') return format === 'PNG' && contents[PNG_DEPTH_AT] === 16;
  try {
    return tiffPages(bufferOf(contents)).some((page) => first(page, TAG.bitsPerSample, 1) === 16);
  } catch {
    return false;
  }
}
