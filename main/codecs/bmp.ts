import { decode } from 'bmp-ts';
import { InputError } from '@core/errors';
import { checkPixels, type Keep, type Library, type VipsImage } from './vips';

/** Where the header's fields lie in the file. */
const AT = {
  pixels: 10,
  headerSize: 14,
  width: 18,
  height: 22,
  bits: 28,
  compression: 30,
  dataSize: 34,
  masks: 54,
  alphaMask: 66,
};
const PLAIN_HEADER = 40;
const HEADER_WITH_ALPHA = 56;
const UNCOMPRESSED = 0;
const RUN_LENGTHS = [1, 2];
const BIT_FIELDS = [3, 6];
/** Red, green and blue of an uncompressed pixel, by its bits. */
const DEFAULT_MASKS: Record<number, number[] | undefined> = {
  16: [0x7c00, 0x03e0, 0x001f],
  32: [0xff0000, 0x00ff00, 0x0000ff],
};

/** A long header's colour masks mean nothing in an uncompressed file and are often 0, but the decoder obeys them. */
function withDefaultMasks(file: Buffer): Buffer {
  const masks = DEFAULT_MASKS[file.readUInt16LE(AT.bits)];
  if (!masks) return file;
  const copy = Buffer.from(file);
  masks.forEach((mask, i) => copy.writeUInt32LE(mask, AT.masks + 4 * i));
  return copy;
}

export function openBmp(vips: Library, keep: Keep, file: Buffer): VipsImage {
  const headerSize = file.readUInt32LE(AT.headerSize);
  const compression = file.readUInt32LE(AT.compression);
  if (headerSize < PLAIN_HEADER || ![UNCOMPRESSED, ...RUN_LENGTHS, ...BIT_FIELDS].includes(compression))
    throw new InputError('The BMP file is of a rare kind that is not read. Save it as PNG.');
  checkPixels({ width: file.readInt32LE(AT.width), height: Math.abs(file.readInt32LE(AT.height)) });
  if (
    RUN_LENGTHS.includes(compression) &&
    file.readUInt32LE(AT.pixels) + file.readUInt32LE(AT.dataSize) > file.length
  )
    throw new InputError('The BMP file is cut short. Copy or export it again.');

  const hasIdleMasks = compression === UNCOMPRESSED && headerSize > PLAIN_HEADER;
  const { data, width, height } = decode(hasIdleMasks ? withDefaultMasks(file) : file, { toRGBA: true });
  const pixels = keep(vips.Image.newFromMemory(data, width, height, 4, vips.BandFormat.uchar));
  // The fourth byte is padding, unless the header calls it alpha and it has been filled in.
  const declaresAlpha =
    BIT_FIELDS.includes(compression) &&
    headerSize >= HEADER_WITH_ALPHA &&
    file.readUInt32LE(AT.alphaMask) === 0xff000000;
  const alpha = keep(pixels.extractBand(3));
  const bands = declaresAlpha && alpha.max() > 0 && alpha.min() < 255 ? 4 : 3;
  return keep(keep(pixels.extractBand(0, { n: bands })).copy({ interpretation: 'srgb' }));
}
