// Decodes a few tiles or strips of a TIFF file that is too large to be given to libvips whole.
import type { Size } from '@core/imaging/raster';
import { range, sum } from '@core/numbers';
import { first, TAG, type TiffPage } from '../tiff-directory';
import { withVips } from '../vips';
import { decodeJpeg2000 } from './jpeg-2000';

const [GREY, RGB, YCBCR] = [1, 2, 6];
export const UNCOMPRESSED = 1;
/** None, LZW, JPEG, Deflate, PackBits and WebP. */
const BY_LIBVIPS = [UNCOMPRESSED, 5, 7, 8, 32773, 32946, 50001];
const APERIO_YCBCR = 33003;
const JPEG_2000 = [APERIO_YCBCR, 33004, 33005, 34712];

export const isPlanar = (page: TiffPage) => first(page, TAG.planarConfiguration, 1) === 2;

/** Whether it is 8-bit colour, in a compression that is read. */
export function isDecodable(page: TiffPage): boolean {
  return (
    [...BY_LIBVIPS, ...JPEG_2000].includes(first(page, TAG.compression, UNCOMPRESSED)) &&
    (isPlanar(page) ? [RGB] : [RGB, YCBCR]).includes(first(page, TAG.photometric, GREY)) &&
    [3, 4].includes(first(page, TAG.samplesPerPixel, 1)) &&
    first(page, TAG.bitsPerSample, 1) === 8
  );
}

/** A TIFF file of these strips alone. A field is a list of numbers, or bytes. */
function smallTiff(fields: Record<number, number[] | Buffer>, strips: Buffer[]): Buffer {
  const lengths = strips.map(({ length }) => length);
  let end = 8;
  const append = (length: number) => (end += length) - length;
  const all = { ...fields, [TAG.stripOffsets]: lengths.map(append), [TAG.stripByteCounts]: lengths };
  const entries = Object.entries<number[] | Buffer>(all).filter(([, value]) => value.length > 0);
  const table = Buffer.alloc(6 + 12 * entries.length);
  table.writeUInt16LE(entries.length);
  const values = entries.map(([tag, value], i) => {
    const data = Array.isArray(value) ? Buffer.from(Uint32Array.from(value).buffer) : value;
    table.writeUInt16LE(Number(tag), 2 + 12 * i);
    table.writeUInt16LE(Array.isArray(value) ? 4 : 7, 4 + 12 * i);
    table.writeUInt32LE(value.length, 6 + 12 * i);
    const at = append(data.length);
    if (data.length > 4) table.writeUInt32LE(at, 10 + 12 * i);
    else data.copy(table, 10 + 12 * i);
    return data;
  });
  const header = Buffer.from('II*\0....');
  header.writeUInt32LE(end, 4);
  return Buffer.concat([header, ...strips, ...values, table]);
}

/** `planes` holds the strips of red, green and blue, or one list for all. A tile is one strip. */
export function blockDecoder(page: TiffPage, rowsPerStrip: number) {
  const isSplit = isPlanar(page);
  const compression = first(page, TAG.compression, UNCOMPRESSED);
  const photometric = first(page, TAG.photometric, RGB);
  const samples = isSplit ? 1 : first(page, TAG.samplesPerPixel, 3);
  const isJpeg2000 = JPEG_2000.includes(compression);
  const isYCbCr = compression === APERIO_YCBCR || photometric === YCBCR;
  const fields = {
    [TAG.bitsPerSample]: range(samples).map(() => 8),
    [TAG.compression]: [compression],
    [TAG.photometric]: [isSplit ? GREY : photometric],
    [TAG.samplesPerPixel]: [samples],
    [TAG.rowsPerStrip]: [rowsPerStrip],
    [TAG.predictor]: page.numbers(TAG.predictor),
    [TAG.jpegTables]: page.bytes(TAG.jpegTables),
    [TAG.chromaSubsampling]: page.numbers(TAG.chromaSubsampling),
    [TAG.extraSamples]: samples > 3 ? [2] : [],
  };
  const hasAlpha = samples > 3 && first(page, TAG.extraSamples, 0) > 0;

  async function decodePlane(strips: Buffer[], { width, height }: Size): Promise<Uint8Array> {
    if (isJpeg2000)
      return Buffer.concat(await Promise.all(strips.map((one) => decodeJpeg2000(one, width, isYCbCr))));
    const file = smallTiff({ ...fields, [TAG.width]: [width], [TAG.height]: [height] }, strips);
    return withVips((vips, keep) => {
      const image = keep(vips.Image.tiffloadBuffer(file, { access: 'sequential', fail_on: 'warning' }));
      const opaque = hasAlpha ? keep(image.flatten({ background: 255 })) : image;
      return (samples > 3 ? keep(opaque.extractBand(0, { n: 3 })) : image).writeToMemory() as Uint8Array;
    });
  }

  return async (planes: Buffer[][], size: Size): Promise<Uint8Array> => {
    const decoded = await Promise.all(planes.map((strips) => decodePlane(strips, size)));
    const length = 3 * size.width * size.height;
    if (sum(decoded.map((plane) => plane.length)) !== length)
      throw new RangeError('A tile has another size.');
    const rgb = isSplit ? new Uint8Array(length) : decoded[0];
    if (isSplit) decoded.forEach((plane, band) => plane.forEach((level, i) => (rgb[3 * i + band] = level)));
    return rgb;
  };
}
