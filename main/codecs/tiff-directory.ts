// Reads a TIFF file's tags, for what libvips does not tell. A file that points outside itself throws a RangeError.

export const TAG = {
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  description: 270,
  stripOffsets: 273,
  samplesPerPixel: 277,
  rowsPerStrip: 278,
  stripByteCounts: 279,
  maxSampleValue: 281,
  xResolution: 282,
  planarConfiguration: 284,
  resolutionUnit: 296,
  predictor: 317,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileByteCounts: 325,
  subDirectories: 330,
  extraSamples: 338,
  jpegTables: 347,
  chromaSubsampling: 530,
  xmp: 700,
  imageJByteCounts: 50838,
  imageJMetadata: 50839,
  hamamatsu: 65420,
} as const;

/** A Buffer, or a file that is read piece by piece. */
export interface Bytes {
  readonly length: number;
  subarray(start: number, end: number): Buffer;
}

/** An absent tag gives nothing. */
export interface TiffPage {
  bytes(tag: number): Buffer;
  /** A fraction gives its numerator and its denominator. */
  numbers(tag: number): number[];
  /** Where OME-TIFF keeps the page's smaller copies. */
  subPages(): TiffPage[];
}

const BIG_TIFF = 43;
const FRACTION = 5;
/** Bytes a number, by field type. The types that are left out hold bytes, or nothing of use here. */
const FIELD_SIZES: Record<number, number> = { 3: 2, 4: 4, [FRACTION]: 4, 13: 4, 16: 8, 18: 8 };
/** Enough for any pyramid, and an end for a chain that loops. */
const MOST_PAGES = 64;
const MOST_FIELD_BYTES = 2 ** 25;

export const first = (page: TiffPage, tag: number, absent: number) => page.numbers(tag).at(0) ?? absent;

export function tiffPages(file: Bytes): TiffPage[] {
  function piece(at: number, length: number): Buffer {
    if (length > MOST_FIELD_BYTES || at + length > file.length)
      throw new RangeError('A field lies past the end of the file.');
    return file.subarray(at, at + length);
  }
  const isLittleEndian = piece(0, 1)[0] === 0x49;
  function unsigned(from: Buffer, at = 0, size = from.length): number {
    if (size === 8) return Number(isLittleEndian ? from.readBigUInt64LE(at) : from.readBigUInt64BE(at));
    return isLittleEndian ? from.readUIntLE(at, size) : from.readUIntBE(at, size);
  }
  const isBig = unsigned(piece(2, 2)) === BIG_TIFF;
  const pointerSize = isBig ? 8 : 4;
  const countSize = isBig ? 8 : 2;
  const entrySize = 4 + 2 * pointerSize;
  const endOf = (at: number) => at + countSize + entrySize * unsigned(piece(at, countSize));

  function pageAt(at: number): TiffPage {
    const table = piece(at, endOf(at) - at);
    const entries = new Map<number, number>();
    for (let entry = countSize; entry < table.length; entry += entrySize)
      entries.set(unsigned(table, entry, 2), entry);
    function field(tag: number): { data: Buffer; size: number } {
      const entry = entries.get(tag);
      if (entry === undefined) return { data: Buffer.alloc(0), size: 1 };
      const type = unsigned(table, entry + 2, 2);
      const size = FIELD_SIZES[type] ?? 1;
      const length = size * unsigned(table, entry + 4, pointerSize) * (type === FRACTION ? 2 : 1);
      const value = table.subarray(entry + 4 + pointerSize, entry + entrySize);
      return {
        data: length <= pointerSize ? value.subarray(0, length) : piece(unsigned(value), length),
        size,
      };
    }
    function numbers(tag: number): number[] {
      const { data, size } = field(tag);
      return Array.from({ length: data.length / size }, (_, i) => unsigned(data, i * size, size));
    }
    const subPages = () => numbers(TAG.subDirectories).slice(0, MOST_PAGES).map(pageAt);
    return { bytes: (tag) => field(tag).data, numbers, subPages };
  }

  const pages = [];
  let at = unsigned(piece(pointerSize, pointerSize));
  while (at > 0 && at + countSize <= file.length && pages.length < MOST_PAGES) {
    const end = endOf(at);
    if (end > file.length) break;
    pages.push(pageAt(at));
    at = end + pointerSize <= file.length ? unsigned(piece(end, pointerSize)) : 0;
  }
  if (pages.length === 0) throw new RangeError('The file has no whole directory.');
  return pages;
}
