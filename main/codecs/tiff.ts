// Says where a TIFF file's picture lies, or refuses one that libvips would misread without a word.
import { InputError } from '@core/errors';
import { range } from '@core/numbers';
import { scaleOf } from './slide/pyramid';
import { first, TAG, tiffPages, type TiffPage } from './tiff-directory';
import { checkPixels } from './vips';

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
  readonly micronsPerPixel: number | null;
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

/** Red, green and blue, as an OME channel is named or else coloured. A fluorescent dye has its own name. */
const OME_COLOURS = [
  [/^r(ed)?$/i, '-16776961'],
  [/^g(reen)?$/i, '16711935'],
  [/^b(lue)?$/i, '65535'],
] as const;

/** Which channel is red, green and blue, or −1. Their pages follow each other unless other planes come between. */
function omeColours(description: string): number[] {
  const channels = description.match(/<(\w+:)?Channel\s[^<>]*/g)?.slice(0, 3) ?? [];
  const areTogether = /DimensionOrder="XYC/.test(description) || !/Size[ZT]="(?!1")/.test(description);
  return OME_COLOURS.map(([name, colour]) =>
    channels.findIndex((tag) => {
      const own = /\sName="([^"]+)"/.exec(tag)?.[1];
      return areTogether && (own ? name.test(own) : tag.includes(` Color="${colour}"`));
    }),
  );
}

/** ImageJ and OME files give each channel a grey page of its own. */
function channelPages(page: TiffPage, index: number): number[] {
  const description = page.bytes(TAG.description).toString('latin1');
  const channels = Number(/(?:^channels=|\bSizeC=")(\d+)/m.exec(description)?.[1] ?? 1);
  if (channels <= 1 || first(page, TAG.samplesPerPixel, 1) > 1) return [index];
  if (channels === 3 && /^mode=composite/m.test(description) && hasPlainColours(page))
    return range(channels).map((channel) => index + channel);
  const colours = omeColours(description);
  if (channels === 3 && !colours.includes(-1)) return colours.map((channel) => index + channel);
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
    micronsPerPixel: scaleOf(page, all[0].bytes(TAG.description).toString()),
  };
}
