import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { assert, describe, expect, test } from 'vitest';
import { chooseExtractor } from '@core/imaging/extractors';
import { cropPicture, type Picture, type Point } from '@core/imaging/raster';
import { readRegions, regionFinder } from '@core/imaging/slides/geojson';
import { sampleTiles, type Cut } from '@core/imaging/slides/sampling';
import type { Area, Slide } from '@core/imaging/slides/source';
import { countCodes, mean, range } from '@core/numbers';
import { areaReader } from '../../../main/codecs/slide/levels';
import { isSlideFile, openSlide, readSlideHeader } from '../../../main/codecs/slide/open-slide';
import { encodeJpeg, withVips } from '../../../main/codecs/vips';
import { analyseSlide } from '../../../main/jobs/analyse-slide';
import { scratchFile, scratchFolder } from '../../support/cli';
import { externalPath, hasExternalData } from '../../support/data';
import { paint } from '../../support/images';
import { flatTile, GLASS, tissueTile, writeSlide, type SlidePlan } from '../../support/slides';

const FIXTURES = resolve('tests/fixtures/slides');
const gradient = paint(100, 80, (x, y) => [100 + x, 40 + y, 220 - ((x + y) >> 1)]);
const square = (x: number, y: number, side: number): Area => ({ x, y, width: side, height: side });
const difference = (a: Picture, b: Picture) =>
  mean(Float32Array.from(a.rgb, (v, i) => Math.abs(v - b.rgb[i])));
const meanColour = ({ rgb }: Picture) => range(3).map((band) => mean(rgb.filter((_, i) => i % 3 === band)));

async function readArea(path: string, area: Area, size = { width: area.width, height: area.height }) {
  const slide = await openSlide(path);
  return slide.read(area, size).finally(slide.close);
}

const tissue = tissueTile(1);
const smallSlide = (plan: Partial<SlidePlan> = {}, name = 'a.svs') =>
  writeSlide(join(scratchFolder(), name), {
    width: 896,
    height: 448,
    levels: 2,
    tileAt: (column) => (column === 1 ? tissue : null),
    ...plan,
  });

describe('reading', () => {
  test.each(readdirSync(FIXTURES))('%s gives its pixels and its scale', async (name) => {
    const path = join(FIXTURES, name);
    expect(await readSlideHeader(path)).toMatchObject({ width: 100, height: 80, micronsPerPixel: 0.5 });
    const wanted = cropPicture(gradient, { left: 40, top: 20, width: 60, height: 60 });
    expect(difference(await readArea(path, square(40, 20, 60)), wanted)).toBeLessThan(
      name.startsWith('jpeg') ? 2 : 1e-9,
    );
  });

  test.each([
    ['aperio', 'jpeg'],
    ['ome', 'planar'],
    ['tiff', 'bare'],
  ] as const)(
    'a pyramid of %s is read at any level, and is white beyond its edge',
    async (format, storage) => {
      const path = await smallSlide({ format, storage, micronsPerPixel: 0.25 }, 'a.tif');
      expect((await readSlideHeader(path)).micronsPerPixel).toBe(0.25);
      expect(await isSlideFile(path)).toBe(true);
      for (const side of [224, 100, 56, 20]) {
        const colour = meanColour(await readArea(path, square(224, 224, 224), { width: side, height: side }));
        colour.forEach((level, band) => expect(Math.abs(level - meanColour(tissue)[band])).toBeLessThan(2));
      }
      expect(meanColour(await readArea(path, square(-32, 0, 64)))).toEqual([249, 249, 249]);
    },
  );

  test('a large area without a pyramid is averaged down', async () => {
    const [dark, light] = [flatTile([10, 20, 30], 1024), flatTile([110, 120, 130], 1024)];
    const read = areaReader([
      {
        width: 3072,
        height: 3072,
        block: dark,
        decode: async (at) => at.map(([x]) => [dark.rgb, light.rgb, null][x]),
      },
    ]);
    expect([...(await read(square(0, 0, 3072), { width: 2, height: 1 })).rgb]).toEqual([
      43, 53, 63, 207, 210, 213,
    ]);
  });

  test("an ordinary picture is a slide too, and a screen's resolution is no scale", async () => {
    const path = scratchFile('a.jpg', await encodeJpeg(gradient, 100));
    expect(await readSlideHeader(path)).toMatchObject({ width: 100, height: 80, micronsPerPixel: null });
    expect(difference(await readArea(path, { x: 0, y: 0, width: 100, height: 80 }), gradient)).toBeLessThan(
      2,
    );
    expect(await isSlideFile(path)).toBe(false);
    const at72 = await smallSlide({ format: 'tiff', micronsPerPixel: 25_400 / 72 }, 'a.tif');
    expect((await readSlideHeader(at72)).micronsPerPixel).toBeNull();
  });

  test.skipIf(!hasExternalData)("a real slide gives OpenSlide's colours", async () => {
    const region = await readArea(externalPath('slides', 'CMU-1-Small-Region.svs'), square(1000, 1000, 224));
    expect(meanColour(region)).toEqual([151.98, 106.1, 145.2].map((level) => expect.closeTo(level, 1)));
  });

  test('what cannot be read is refused with the way on', async () => {
    const bytes = readFileSync(await smallSlide());
    const refusal = (name: string, contents: Uint8Array | string) =>
      expect(openSlide(scratchFile(name, contents))).rejects;
    await refusal('a.ndpi', bytes).toThrow(/Hamamatsu.*QuPath/);
    await refusal('a.czi', 'ZISRAWFILE').toThrow(/Zeiss.*QuPath/);
    await refusal('a.dcm', `${' '.repeat(128)}DICM 1.2.840.10008.5.1.4.1.1.77.1.6`).toThrow(
      /DICOM whole-slide.*QuPath/,
    );
    await refusal('a.svs', bytes.subarray(0, bytes.length / 2)).toThrow(/cut short/);
    await refusal('a.svs', '').toThrow(/empty/);
    await expect(openSlide(join(scratchFolder(), 'gone.svs'))).rejects.toThrow(/still there/);

    const widthAt = Number(bytes.readBigUInt64LE(8)) + 8 + 20 + 12;
    const withWidth = (width: number) =>
      Buffer.from(bytes).fill(new Uint8Array(Uint32Array.of(width).buffer), widthAt, widthAt + 4);
    await refusal('a.svs', withWidth(4e9)).toThrow(/past the limit/);
    await refusal('a.svs', withWidth(400_000)).toThrow(/cut short/);
    const spoilt = scratchFile('a.svs', Buffer.from(bytes).fill(0, 3000, 9000));
    await expect(readArea(spoilt, square(0, 0, 448))).rejects.toThrow(/damaged/);
  });
});

/** A slide in memory, of square tiles. */
function mosaic(rows: (Picture | null)[][], micronsPerPixel: number | null = null): Slide {
  const side = rows.flat().find(Boolean)?.width ?? 0;
  const size = { width: side * rows[0].length, height: side * rows.length };
  const glass = flatTile(GLASS, side);
  const read = areaReader([
    { ...size, block: glass, decode: async (at) => at.map(([x, y]) => (rows[y][x] ?? glass).rgb) },
  ]);
  return { ...size, micronsPerPixel, read, close: async () => {} };
}

async function places(slide: Slide, cut: Partial<Cut> = {}) {
  const { tiles, ...sample } = await sampleTiles(
    slide,
    { tiling: { size: 224, most: 128 }, ...cut },
    async () => 0,
  );
  return { ...sample, at: tiles.map(({ x, y }) => [x / sample.side, y / sample.side]) };
}

const recoloured = ({ rgb, width }: Picture, colour: (level: number, band: number, x: number) => number) =>
  paint(width, width, (x, y) => range(3).map((band) => colour(rgb[3 * (y * width + x) + band], band, x)));
const blurred = (tile: Picture) =>
  withVips((vips, keep) => {
    const image = keep(vips.Image.newFromMemory(tile.rgb, tile.width, tile.height, 3, vips.BandFormat.uchar));
    return { ...tile, rgb: keep(image.gaussblur(4, { min_ampl: 0.01 })).writeToMemory() as Uint8Array };
  });

describe('choosing tiles', () => {
  test('pale, dark and fatty tissue are kept, and glass, black, pen and blur are not', async () => {
    const fat = paint(224, 224, (x, y) => (x % 75 < 4 || y % 75 < 4 ? [225, 180, 210] : GLASS));
    const kept = [
      tissue,
      recoloured(tissue, (level) => 180 + level / 4),
      recoloured(tissue, (level) => level / 3.5),
      fat,
    ];
    const inks = [
      [40, 140, 110],
      [50, 90, 200],
      [35, 35, 35],
      [250, 60, 70],
      [0, 0, 0],
    ];
    const marked = inks.map((ink) =>
      recoloured(tissue, (level, band, x) => (x < 70 ? (level * ink[band]) / 255 : level)),
    );
    const row = [...kept, ...marked, await blurred(tissue), null];
    const { at, doubts } = await places(mosaic([row, row.map(() => null)]));
    expect(at).toEqual(kept.map((_, column) => [column, 0]));
    expect(doubts).toEqual([]);
  });

  test('tinted glass is glass, and a field without any is all tissue', async () => {
    const lamp = (tile: Picture) => recoloured(tile, (level, band) => level * [1, 0.95, 0.82][band]);
    expect((await places(mosaic([[flatTile(GLASS), tissue].map(lamp)]))).at).toEqual([[1, 0]]);
    expect((await places(mosaic([[tissue, tissue]]))).at).toHaveLength(2);
    await expect(places(mosaic([[flatTile(GLASS)]]))).rejects.toThrow(/No tile of stained tissue/);
  });

  test('a slide that is soft throughout is measured, with a doubt', async () => {
    expect(await places(mosaic([[await blurred(tissue)]]))).toMatchObject({
      at: [[0, 0]],
      doubts: [expect.stringMatching(/focus/)],
    });
  });

  test('a sample is even, and says how much it was taken from', async () => {
    const small = tissueTile(2, 2, 32);
    const slide = mosaic(range(32).map(() => range(40).map((x) => (x < 32 ? small : null))));
    const { at, tissueTiles } = await places(slide, { tiling: { size: 32, most: 128 } });
    const bySixteenth = countCodes(
      at.map(([x, y]) => 4 * (y >> 3) + (x >> 3)),
      16,
    );
    expect([at.length, tissueTiles]).toEqual([128, 1024]);
    expect(Math.max(...bySixteenth.map((count) => Math.abs(count - 8)))).toBeLessThanOrEqual(2);
  });

  test("tiles are cut at the dataset's scale, or with a doubt at a slide's own pixels", async () => {
    const rows = range(2).map(() => [tissue, tissue]);
    const cut = { micronsPerPixel: 0.5 };
    expect(await places(mosaic(rows, 0.25), cut)).toMatchObject({ side: 448, at: [[0, 0]], doubts: [] });
    expect(await places(mosaic(rows), cut)).toMatchObject({
      side: 224,
      doubts: [expect.stringMatching(/scale/)],
    });
    await expect(places(mosaic(rows, 4), cut)).rejects.toThrow(/too coarse/);
  });
});

describe('regions', () => {
  const ring = (left: number, right: number): Point[] => [
    [left, 0],
    [right, 0],
    [right, 224],
    [left, 224],
    [left, 0],
  ];
  const feature = (name: string, type: string, coordinates: unknown, objectType = 'annotation') => ({
    type: 'Feature',
    geometry: { type, coordinates },
    properties: { objectType, classification: { name, color: [200, 0, 0] } },
  });
  const features = [
    feature('Tumor', 'MultiPolygon', [[ring(224, 448)], [ring(1120, 1344)]]),
    feature('Stroma', 'Polygon', [ring(0, 1120), ring(448, 672)]),
    feature('Ignore*', 'Polygon', [ring(896, 1120)]),
    feature('Tumor', 'Point', [5, 5]),
    feature('Immune', 'Polygon', [ring(100, 120)], 'cell'),
  ];
  const regions = readRegions(JSON.stringify({ type: 'FeatureCollection', features }));

  test('a tile lies in the smallest region around its centre, and not in a hole', () => {
    const regionAt = regionFinder(regions);
    const names = range(7).map((column) => regionAt(square(224 * column, 0, 224))?.name);
    expect(names).toEqual(['Stroma', 'Tumor', undefined, 'Stroma', 'Ignore*', 'Tumor', undefined]);
    expect(readRegions(`\uFEFF${JSON.stringify(features)}`)).toEqual(regions);
  });

  test('they limit the sample only if they have no class, which would give the diagnosis away', async () => {
    const taken = async (own) =>
      (await places(mosaic([range(7).map(() => tissue)]), { regions: own })).at.map(([column]) => column);
    expect(await taken(regions)).toEqual([0, 1, 2, 3, 5, 6]);
    expect(
      await taken(regions.map((one) => (one.name === 'Ignore*' ? one : { ...one, name: null }))),
    ).toEqual([0, 1, 3, 5]);
  });

  test('anything else is refused', () => {
    for (const text of [
      '',
      '{}',
      JSON.stringify(
        feature('A', 'Polygon', [
          [
            [0, 0],
            [1, 'x'],
            [2, 1e99],
          ],
        ]),
      ),
    ])
      expect(() => readRegions(text)).toThrow(/QuPath/);
    expect(() => readRegions(JSON.stringify(range(10_001).map(() => features[2])))).toThrow(/too many/);
  });
});

test("an analysis is its tiles' mean, and owes nothing to the label, the header's text or the file's name", async () => {
  const analyse = (path: string, progress?: (fraction: number) => void) =>
    analyseSlide(
      { source: { path }, extractor: chooseExtractor('slide', 'measures'), copies: true },
      progress,
    );
  const tileAt = (column: number, row: number) => (column === 1 ? tissueTile(row) : null);
  const steps: number[] = [];
  const plain = await analyse(await smallSlide({ tileAt }), (fraction) => steps.push(fraction));
  assert(plain.slide);
  const { tiles } = plain.slide;
  expect([[...tiles.x], [...tiles.y], steps.at(-1)]).toEqual([[224, 224], [0, 224], 1]);
  expect([...plain.features]).toEqual(
    [...plain.features].map((_, i, { length }) => (tiles.features[i] + tiles.features[length + i]) / 2),
  );

  const label = paint(448, 224, () => [0, 0, 0]);
  expect(await analyse(await smallSlide({ tileAt, label, text: 'A name' }, 'other.svs'))).toEqual(plain);
  const other = await openSlide(await smallSlide());
  expect(other.fingerprint()).not.toBe(plain.sha256);
  await other.close();
});
