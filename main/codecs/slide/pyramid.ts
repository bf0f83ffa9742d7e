// Finds a slide's levels and scale among the pages of a TIFF file. No other page's pixels are touched.
import { createHash } from 'node:crypto';
import { InputError } from '@core/errors';
import { CONVERT_SLIDE } from '@core/folders/file-formats';
import type { Point, Size } from '@core/imaging/raster';
import { LIMITS } from '@core/limits';
import { range } from '@core/numbers';
import { first, TAG, tiffPages, type Bytes, type TiffPage } from '../tiff-directory';
import { blockDecoder, isDecodable, isPlanar, UNCOMPRESSED } from './blocks';
import { BATCH_PIXELS, type Level } from './levels';

const LONGEST_SIDE = 500_000;
/** The overview decodes all of the coarsest level. */
const MOST_COARSEST_PIXELS = 3e9;
const MOST_BLOCK_PIXELS = 2 ** 24;
const LARGEST_MACRO = 2e7;
const FINGERPRINTED_CHUNKS = 64;

const sizeOf = (page: TiffPage) => ({ width: first(page, TAG.width, 0), height: first(page, TAG.height, 0) });
const pixelsIn = ({ width, height }: Size) => width * height;
const isTiled = (page: TiffPage) => first(page, TAG.tileWidth, 0) > 0;
const textOf = (page: TiffPage, tag: number = TAG.description) => page.bytes(tag).toString();

const MICRONS_IN: Record<string, number> = {
  nm: 1e-3,
  µm: 1,
  μm: 1,
  um: 1,
  micron: 1,
  mm: 1e3,
  cm: 1e4,
  m: 1e6,
};
const MICRONS_BY_UNIT: Record<number, number> = { 2: 25_400, 3: 1e4 };

/** Anything coarser is a screen's or a printer's resolution, and no microscope's. */
export const asScale = (microns: number) =>
  microns >= 0.01 && microns <= 10 ? Number(microns.toPrecision(6)) : null;

export function scaleOf(page: TiffPage, description: string): number | null {
  const aperio = /^Aperio[^]*\|\s*MPP\s*=\s*([\d.,]+)/.exec(description)?.[1].replace(',', '.');
  const ome = description
    .match(/<(\w+:)?Pixels\s[^<>]*/g)
    ?.find((tag) => tag.includes(` SizeX="${sizeOf(page).width}"`));
  const attribute = (name: string) => new RegExp(`\\s${name}="([^"]*)"`).exec(ome ?? '')?.[1];
  const omeUnit = attribute('PhysicalSizeXUnit')?.replace(/&#\w+;/, 'µ') ?? 'µm';
  const imageJUnit = /^ImageJ[^]*^unit=(.*)/m.exec(description)?.[1].replace(/\\u00B5/i, 'µ') ?? '';
  const [pixels, units] = page.numbers(TAG.xResolution);
  const unit = MICRONS_IN[imageJUnit] ?? MICRONS_BY_UNIT[first(page, TAG.resolutionUnit, 2)];
  const stated = asScale(Number(aperio)) ?? asScale(Number(attribute('PhysicalSizeX')) * MICRONS_IN[omeUnit]);
  return stated ?? asScale((unit * units) / pixels);
}

/** Where the tiles or strips lie, plane after plane. */
function chunksOf(page: TiffPage, planes: number) {
  const { width, height } = sizeOf(page);
  if (isTiled(page)) {
    const chunk = { width: first(page, TAG.tileWidth, 0), height: first(page, TAG.tileHeight, 0) };
    return { chunk, starts: page.numbers(TAG.tileOffsets), lengths: page.numbers(TAG.tileByteCounts) };
  }
  const starts = page.numbers(TAG.stripOffsets);
  const chunk = { width, height: Math.min(height, first(page, TAG.rowsPerStrip, height)) };
  if (chunk.height < height || first(page, TAG.compression, UNCOMPRESSED) !== UNCOMPRESSED)
    return { chunk, starts, lengths: page.numbers(TAG.stripByteCounts) };
  // One bare strip, as ImageJ writes, can be entered at any row.
  const length = width * (planes > 1 ? 1 : first(page, TAG.samplesPerPixel, 3));
  const rows = starts.slice(0, planes).flatMap((start) => range(height).map((row) => start + row * length));
  return { chunk: { width, height: 1 }, starts: rows, lengths: rows.map(() => length) };
}

function levelOf(page: TiffPage, file: Bytes) {
  const size = sizeOf(page);
  const planes = isPlanar(page) ? 3 : 1;
  const { chunk, starts, lengths } = chunksOf(page, planes);
  if (pixelsIn(chunk) > MOST_BLOCK_PIXELS)
    throw new InputError(`The slide is stored in pieces too large to be read. ${CONVERT_SLIDE}`);
  const [across, down] = [Math.ceil(size.width / chunk.width), Math.ceil(size.height / chunk.height)];
  const isOutside = (start: number, i: number) => start + lengths[i] > file.length;
  if (!(Math.min(starts.length, lengths.length) >= planes * across * down) || starts.some(isOutside))
    throw new RangeError('Some tiles are missing.');
  if (lengths.some((length) => length > 8 * pixelsIn(chunk) + 2 ** 16))
    throw new RangeError('A tile is too long.');

  const run = isTiled(page) ? 1 : Math.ceil(BATCH_PIXELS / pixelsIn(chunk));
  const block = { width: chunk.width, height: run * chunk.height };
  const decodeBlock = blockDecoder(page, chunk.height);
  const bytesOf = (i: number) => file.subarray(starts[i], starts[i] + lengths[i]);
  const chunksAt = ([column, row]: Point) =>
    range(Math.min(run, down - row * run)).map((i) => (row * run + i) * across + column);
  // Tiles are decoded as the strips of one tall picture. A run of true strips fills a batch alone.
  const decode: Level['decode'] = async (places) => {
    const stored = places.filter((place) => chunksAt(place).some((i) => lengths[i] > 0));
    if (stored.length === 0) return places.map(() => null);
    const chunks = stored.flatMap(chunksAt);
    const strips = range(planes).map((plane) => chunks.map((i) => bytesOf(plane * down * across + i)));
    const rowsLeft = isTiled(page) ? Infinity : size.height - stored[0][1] * block.height;
    const rgb = await decodeBlock(strips, {
      width: block.width,
      height: Math.min(rowsLeft, chunks.length * chunk.height),
    });
    const length = 3 * pixelsIn(block);
    const blockOf = (nth: number) =>
      nth < 0 ? null : new Uint8Array(rgb.subarray(nth * length, (nth + 1) * length));
    return places.map((place) => blockOf(stored.indexOf(place)));
  };
  /** The length of every chunk, and some of them from all over. */
  function* witnesses() {
    yield Uint32Array.from([size.width, size.height, ...lengths]);
    for (const i of range(FINGERPRINTED_CHUNKS))
      yield bytesOf(Math.floor(((i * Math.SQRT2) % 1) * across * down));
  }
  return { ...size, block, decode, witnesses };
}

/** A label or a macro picture is in strips, is named so, or has a shape of its own. */
function isCopyOf(full: Size, page: TiffPage): boolean {
  const { width, height } = sizeOf(page);
  const shrink = Math.round(full.width / width);
  const isAlike = Math.abs(full.width / shrink - width) < 2 && Math.abs(full.height / shrink - height) < 2;
  const isNamed = /\b(label|macro)\b/i.test(textOf(page).split('|')[0]);
  return shrink > 1 && isAlike && isTiled(page) && isDecodable(page) && !isNamed;
}

/** `levels` is null for a file that is better decoded whole, as an ordinary picture. */
export function readPyramid(file: Bytes) {
  const pages = tiffPages(file);
  const description = textOf(pages[0]);
  // These lay their tiles out in ways of their own, and would be read wrongly.
  const isForeign = /leica-microsystems\.com\/scn|<iScan/.test(description + textOf(pages[0], TAG.xmp));
  if (isForeign || pages[0].bytes(TAG.hamamatsu).length > 0)
    throw new InputError(`This scanner's kind of TIFF file is not read. ${CONVERT_SLIDE}`);

  const isOme = /<(\w+:)?OME\b/.test(description);
  const format = description.startsWith('Aperio') ? 'Aperio' : isOme ? 'OME-TIFF' : 'TIFF';
  // A converted file may begin with its label.
  const [page] =
    format === 'Aperio' ? pages : pages.toSorted((a, b) => pixelsIn(sizeOf(b)) - pixelsIn(sizeOf(a)));
  const size = sizeOf(page);
  const tooLarge = `The slide is ${size.width} × ${size.height} pixels`;
  if (pixelsIn(size) === 0) throw new RangeError('The picture has no size.');
  if (Math.max(size.width, size.height) > LONGEST_SIDE)
    throw new InputError(`${tooLarge}, past the limit of ${LONGEST_SIDE} a side. Export a part of it.`);
  const header = { ...size, format, micronsPerPixel: scaleOf(page, description) } as const;
  const mayBeOrdinary = format !== 'Aperio' && page === pages[0] && pixelsIn(size) <= LIMITS.imagePixels;
  if (mayBeOrdinary && !(isTiled(page) && isDecodable(page))) return { header, levels: null };
  if (!isDecodable(page))
    throw new InputError(
      `The slide is not in 8-bit colour, or its compression is not read. ${CONVERT_SLIDE}`,
    );

  const copies = [...page.subPages(), ...(isOme ? [] : pages)].filter((other) => isCopyOf(size, other));
  const byWidth = new Map([page, ...copies].toReversed().map((one) => [sizeOf(one).width, one]));
  const levels = [...byWidth].sort(([a], [b]) => b - a).map(([, one]) => levelOf(one, file));
  if (pixelsIn(levels[levels.length - 1]) > MOST_COARSEST_PIXELS)
    throw new InputError(`${tooLarge}, and has no smaller copy of itself. ${CONVERT_SLIDE}`);
  function fingerprint(): string {
    const hash = createHash('sha256');
    for (const level of levels) for (const bytes of level.witnesses()) hash.update(bytes);
    return hash.digest('hex');
  }
  const isRival = (other: TiffPage) =>
    other !== page &&
    !copies.includes(other) &&
    pixelsIn(sizeOf(other)) >= Math.min(pixelsIn(size), LARGEST_MACRO);
  const notes = pages.some(isRival) ? ['Only the largest of several scans or planes was measured'] : [];
  return { header, levels, notes, fingerprint };
}
