import { createHash } from 'node:crypto';
import { readSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { InputError, isOutOfMemory } from '@core/errors';
import {
  CONVERT_SLIDE,
  DICOM_SLIDE,
  formatByContents,
  formatByName,
  refusalOf,
} from '@core/folders/file-formats';
import type { Picture } from '@core/imaging/raster';
import { halve } from '@core/imaging/resample';
import type { Slide } from '@core/imaging/slides/source';
import { LIMITS } from '@core/limits';
import { range } from '@core/numbers';
import { decodeImage } from '../decode';
import type { Bytes } from '../tiff-directory';
import { areaReader, type Level } from './levels';
import { readPyramid } from './pyramid';

export interface SlideHeader extends Pick<Slide, 'width' | 'height' | 'micronsPerPixel'> {
  readonly format: 'Aperio' | 'OME-TIFF' | 'TIFF' | 'picture';
}

export interface SlideFile extends Slide, SlideHeader {
  /** A SHA-256 hash that knows the slide again wherever it lies, from a few megabytes of it. */
  fingerprint(): string;
  /** What was guessed or left out in reading the file. */
  readonly notes: string[];
}

const START_BYTES = 1024;
const GLIMPSE = { width: 32, height: 32, size: 'down' } as const;
const PICTURE_LEVELS = 4;

function refuse(error: unknown): never {
  if (error instanceof InputError || isOutOfMemory(error)) throw error;
  const { code, syscall } = Object(error) as NodeJS.ErrnoException;
  const text = syscall
    ? `The file cannot be read (${code}). Check that it is still there.`
    : 'The slide is damaged or cut short. Copy or export it again.';
  throw new InputError(text, { cause: error });
}

/** A picture without tiles has to be decoded whole, which waits until an area is asked for. */
async function ordinaryPicture(file: Bytes, tiff?: SlideHeader) {
  if (file.length > LIMITS.fileBytes)
    throw new InputError(`The file is too large to be read whole. ${CONVERT_SLIDE}`);
  const whole = () => file.subarray(0, file.length);
  const { original, notes, doubts, micronsPerPixel } = await decodeImage(whole(), GLIMPSE);
  const header: SlideHeader = { format: 'picture', micronsPerPixel, ...tiff, ...original };
  const decoded: Promise<Picture>[] = [];
  const pictureAt = (depth: number): Promise<Picture> =>
    (decoded[depth] ??=
      depth > 0
        ? pictureAt(depth - 1).then(halve)
        : decodeImage(whole(), { ...original, size: 'down' }).then(({ picture }) => picture));
  const levels = range(PICTURE_LEVELS).map((depth): Level => {
    const block = {
      width: Math.ceil(original.width / 2 ** depth),
      height: Math.ceil(original.height / 2 ** depth),
    };
    return { ...block, block, decode: async () => [(await pictureAt(depth)).rgb] };
  });
  return {
    header,
    levels,
    notes: [...notes, ...doubts],
    fingerprint: () => createHash('sha256').update(whole()).digest('hex'),
  };
}

async function withFile<T>(path: string, work: (file: Bytes, close: () => Promise<void>) => Promise<T>) {
  const handle = await open(path).catch(refuse);
  try {
    const { size: length } = await handle.stat();
    const subarray = (start: number, end: number) => {
      const bytes = Buffer.allocUnsafeSlow(end - start);
      if (readSync(handle.fd, bytes, 0, bytes.length, start) < bytes.length)
        throw new RangeError('It has shrunk.');
      return bytes;
    };
    return await work({ length, subarray }, () => handle.close());
  } catch (error) {
    await handle.close();
    return refuse(error);
  }
}

/** Null unless it is a TIFF file. */
function pyramidIn(file: Bytes, path: string) {
  const named = formatByName(path);
  const start = file.subarray(0, Math.min(file.length, START_BYTES));
  const refusal = start.includes(DICOM_SLIDE.storedClass)
    ? DICOM_SLIDE.refusal
    : named && !named.signature && refusalOf(named);
  if (refusal) throw new InputError(refusal);
  return formatByContents(start)?.name === 'TIFF' ? readPyramid(file) : null;
}

/** Opening and reading throw an InputError with the reason; the caller names the file. */
export const openSlide = (path: string) =>
  withFile(path, async (file, close): Promise<SlideFile> => {
    const tiff = pyramidIn(file, path);
    const { header, levels, ...rest } = tiff?.levels ? tiff : await ordinaryPicture(file, tiff?.header);
    const read = areaReader(levels);
    return { ...header, ...rest, close, read: (...asked) => read(...asked).catch(refuse) };
  });

/** No pixel of a TIFF file is decoded for this. */
export const readSlideHeader = (path: string) =>
  withFile(path, async (file, close): Promise<SlideHeader> => {
    const { header } = pyramidIn(file, path) ?? (await ordinaryPicture(file));
    return close().then(() => header);
  });

/** A camera's picture is no longer than this. */
const LONGEST_PHOTO = 5000;

/** Whether it is plainly a slide: a scanner's file, a pyramid, or a very large TIFF. It never throws. */
export async function isSlideFile(path: string): Promise<boolean> {
  if (/\.svs$/i.test(path)) return true;
  return withFile(path, async (file, close) => {
    const tiff = pyramidIn(file, path);
    await close();
    if (!tiff) return false;
    return (tiff.levels?.length ?? 0) > 1 || Math.max(tiff.header.width, tiff.header.height) > LONGEST_PHOTO;
  }).catch(() => false);
}
