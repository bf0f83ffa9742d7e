// Says where a TIFF file's picture lies, or refuses one that libvips would misread without a word.
import { InputError } from '@core/errors';
import { range } from '@core/numbers';
import { checkPixels } from './vips';

// Reads a TIFF file's tags, for what libvips does not tell. A file that points outside itself throws a RangeError.

const TAG = {
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  description: 270,
  samplesPerPixel: 277,
  maxSampleValue: 281,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileByteCounts: 325,
  extraSamples: 338,
  imageJByteCounts: 50838,
  imageJMetadata: 50839,
} as const;

/** An absent tag gives nothing. */
type TiffPage = ReturnType<typeof tiffPages>[number];

const BIG_TIFF = 43;
/** Bytes a value, by field type. The types that are left out hold bytes, or nothing of use here. */
const FIELD_SIZES: Record<number, number> = { 3: 2, 4: 4, 16: 8 };
/** Enough to tell one picture from a stack, and an end for a chain that loops. */
const MOST_PAGES = 16;

function tiffPages(file: Buffer) {
  const isLittleEndian = file[0] === 0x49;
  function unsigned(at: number, size: number, from = file): number {
    if (size === 8) return Number(isLittleEndian ? from.readBigUInt64LE(at) : from.readBigUInt64BE(at));
    return isLittleEndian ? from.readUIntLE(at, size) : from.readUIntBE(at, size);
  }
  const isBig = unsigned(2, 2) === BIG_TIFF;
  const pointerSize = isBig ? 8 : 4;
  const countSize = isBig ? 8 : 2;
  const entrySize = 4 + 2 * pointerSize;

  function pageOf(entries: ReadonlyMap<number, number>) {
    function field(tag: number): { data: Buffer; size: number } {
      const entry = entries.get(tag);
      if (entry === undefined) return { data: Buffer.alloc(0), size: 1 };
      const size = FIELD_SIZES[unsigned(entry + 2, 2)] ?? 1;
      const length = size * unsigned(entry + 4, pointerSize);
      const value = entry + 4 + pointerSize;
      const start = length <= pointerSize ? value : unsigned(value, pointerSize);
      if (start + length > file.length) throw new RangeError(`Tag ${tag} lies past the end of the file.`);
      return { data: file.subarray(start, start + length), size };
    }
    return {
      bytes: (tag: number) => field(tag).data,
      numbers(tag: number) {
        const { data, size } = field(tag);
        return Array.from({ length: data.length / size }, (_, i) => unsigned(i * size, size, data));
      },
    };
  }

  const pages = [];
  let at = unsigned(pointerSize, pointerSize);
  while (at > 0 && at + countSize <= file.length && pages.length < MOST_PAGES) {
    const end = at + countSize + entrySize * unsigned(at, countSize);
    if (end > file.length) break;
    const entries = new Map<number, number>();
    for (let entry = at + countSize; entry < end; entry += entrySize) entries.set(unsigned(entry, 2), entry);
    pages.push(pageOf(entries));
    at = end + pointerSize <= file.length ? unsigned(end, pointerSize) : 0;
  }
  if (pages.length === 0) throw new RangeError('The file has no whole directory.');
  return pages;
}

export interface TiffLayout {
  /** The picture's page, or the pages of its red, green and blue. */
  readonly pages: number[];
  /** The samples of a pixel to keep, if not all: the colours, and any alpha. */
  readonly samples?: number[];
  readonly isTiled: boolean;
  readonly whiteIsZero: boolean;
  /** The bits in use, if the file says that they are fewer than it stores. */
  readonly bitsInUse?: number;
  /** It holds further pictures, and not only smaller copies. */
  readonly hasMore: boolean;
}

/** None, the fax codes, LZW, JPEG, Deflate, PackBits and WebP. */
const READ_COMPRESSIONS = [1, 2, 3, 4, 5, 7, 8, 32773, 32946, 50001];
const COMPRESSION_NAMES: Record<number, string> = {
  6: 'old-style JPEG',
  33003: 'JPEG 2000',
  33004: 'JPEG 2000',
  33005: 'JPEG 2000',
  34712: 'JPEG 2000',
  34887: 'LERC',
  34925: 'LZMA',
  50000: 'ZSTD',
  50002: 'JPEG XL',
};
const WHITE_IS_ZERO = 0;
const BLACK_IS_ZERO = 1;
const UNSPECIFIED_SAMPLE = 0;
const MOST_SAMPLES = 8;
const REDUCED_COPY = 1;
const COLOUR_TABLE_BYTES = 768;
/** The decoder holds the file twice for each channel, in 2 GB of memory. */
const MOST_COMPOSITE_BYTES = 200e6;
const SAVE_AS_RGB = 'Save it as RGB (in Fiji: Image > Type > RGB Color).';

const first = (page: TiffPage, tag: number, absent: number) => page.numbers(tag).at(0) ?? absent;

const channelsFault = (channels: number) =>
  new InputError(
    `The TIFF file holds ${channels} channels that are not plain red, green and blue. ${SAVE_AS_RGB}`,
  );

function checkStorage(page: TiffPage, fileLength: number): void {
  const compression = first(page, TAG.compression, 1);
  if (!READ_COMPRESSIONS.includes(compression))
    throw new InputError(
      `The TIFF file is compressed with ${COMPRESSION_NAMES[compression] ?? `method ${compression}`}, which is not read. Save it with LZW, Deflate or no compression.`,
    );
  const bits = first(page, TAG.bitsPerSample, 1);
  if (bits > 8 && bits % 8 !== 0)
    throw new InputError(
      `The TIFF file packs ${bits} bits a sample, which is not read. Save it with 8 or 16 bits.`,
    );
  checkPixels({ width: first(page, TAG.tileWidth, 0), height: first(page, TAG.tileHeight, 0) });
  const lengths = page.numbers(TAG.tileByteCounts);
  if (
    page.numbers(TAG.tileOffsets).some((start, tile) => !lengths[tile] || start + lengths[tile] > fileLength)
  )
    throw new InputError(
      'The TIFF file is cut short: some of its tiles are missing. Copy or export it again.',
    );
}

/** ImageJ keeps a colour table for each channel, unless they are red, green and blue in that order. */
function hasPlainColours(page: TiffPage): boolean {
  const metadata = page.bytes(TAG.imageJMetadata);
  const tables: Buffer[] = [];
  let at = 0;
  for (const length of page.numbers(TAG.imageJByteCounts)) {
    if (length === COLOUR_TABLE_BYTES) tables.push(metadata.subarray(at, at + length));
    at += length;
  }
  return tables.every((table, channel) =>
    table.every((level, i) => level === (i >> 8 === channel ? i % 256 : 0)),
  );
}

/** ImageJ and OME files give each channel a grey page of its own. */
function channelPages(page: TiffPage, index: number): number[] {
  const description = page.bytes(TAG.description).toString('latin1');
  const channels = Number(/(?:^channels=|\bSizeC=")(\d+)/m.exec(description)?.[1] ?? 1);
  if (channels <= 1 || first(page, TAG.samplesPerPixel, 1) > 1) return [index];
  if (channels === 3 && /^mode=composite/m.test(description) && hasPlainColours(page))
    return range(channels).map((channel) => index + channel);
  throw channelsFault(channels);
}

/** libvips takes any sample after the colours for alpha, though it may be padding or infrared. */
function usefulSamples(page: TiffPage): number[] | undefined {
  const samples = first(page, TAG.samplesPerPixel, 1);
  const extras = page.numbers(TAG.extraSamples);
  const isGrey = first(page, TAG.photometric, BLACK_IS_ZERO) <= BLACK_IS_ZERO;
  if (samples > (isGrey ? 2 : MOST_SAMPLES)) throw channelsFault(samples);
  if (!extras.includes(UNSPECIFIED_SAMPLE)) return undefined;
  const colours = samples - extras.length;
  const alpha = extras.findIndex((kind) => kind !== UNSPECIFIED_SAMPLE);
  return [...range(colours), ...(alpha >= 0 ? [colours + alpha] : [])];
}

export function tiffLayout(file: Buffer): TiffLayout {
  const all = tiffPages(file);
  const full = all.filter((page) => (first(page, TAG.subfileType, 0) & REDUCED_COPY) === 0);
  const [page = all[0]] = full;
  const pages = channelPages(page, all.indexOf(page));
  if (pages.length > 1 && file.length > MOST_COMPOSITE_BYTES)
    throw new InputError(`The TIFF file is too large to be read as a composite. ${SAVE_AS_RGB}`);
  for (const index of pages) checkStorage(all[index], file.length);
  const declared = Math.log2(first(page, TAG.maxSampleValue, 0) + 1);
  const isAlike = (other: TiffPage) =>
    [TAG.width, TAG.height].every((tag) => first(other, tag, 0) === first(page, tag, 0));
  return {
    pages,
    samples: usefulSamples(page),
    isTiled: page.bytes(TAG.tileOffsets).length > 0,
    whiteIsZero: first(page, TAG.photometric, BLACK_IS_ZERO) === WHITE_IS_ZERO,
    bitsInUse: Number.isInteger(declared) && declared >= 8 && declared < 16 ? declared : undefined,
    hasMore: full.filter(isAlike).length > pages.length,
  };
}
