import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { findDuplicates } from '@core/folders/duplicates';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { perceptualHash } from '@core/imaging/perceptual-hash';
import { decodeImage } from '../../../main/codecs/decode';
import { withVips } from '../../../main/codecs/vips';
import { analyseImage, type Analysis, type AnalysisRequest } from '../../../main/jobs/analyse-image';
import { scratchFolder } from '../../support/cli';
import { lesionPicture, paint, writePicture } from '../../support/images';

const fixture = (name: string) => readFileSync(`tests/fixtures/imaging/formats/${name}`);
const decode = (bytes: Uint8Array) => decodeImage(bytes, { width: 4000, height: 4000, size: 'down' });
const analyse = (source: AnalysisRequest['source'], more: Partial<AnalysisRequest> = {}) =>
  analyseImage({ source, extractor: newestExtractor('dermoscopy'), copies: false, ...more });
const sizeOf = ({ features }: Analysis) =>
  features[
    findExtractor(newestExtractor('dermoscopy')).features.findIndex(({ name }) => name === 'border_size')
  ];

describe('decoding', () => {
  const [orange, blue, white] = [
    [200, 120, 40],
    [40, 80, 160],
    [255, 255, 255],
  ];
  const [light, dark] = [
    [200, 200, 200],
    [40, 40, 40],
  ];
  const inColour = [
    'colour.bmp',
    'palette.bmp',
    'palette.png',
    'lzw.tif',
    '16-bit.tif',
    'progressive.jpg',
    'sideways.jpg',
  ];

  test.each([
    ...inColour.map((name) => [name, orange, blue] as const),
    ['grey.png', light, dark],
    ['grey-16-bit.png', light, dark],
    ['alpha.png', orange, white],
    ['grey-alpha.png', light, white],
  ])('%s', async (name, left, right) => {
    const { picture, original } = await decode(fixture(name));
    expect(original).toEqual({ width: 48, height: 32 });
    const seen = [...picture.rgb.subarray(0, 3), ...picture.rgb.subarray(-3)];
    [...left, ...right].forEach((level, i) =>
      expect(Math.abs(seen[i] - level)).toBeLessThanOrEqual(name.endsWith('jpg') ? 3 : 0),
    );
  });

  test('bad files are refused with the reason, and the next is read', async () => {
    const folder = scratchFolder();
    const cutShort = async (name: string) =>
      readFileSync(await writePicture(join(folder, name), lesionPicture('nevus', 1))).subarray(0, 2000);
    const huge = Buffer.from(fixture('progressive.jpg'));
    huge.writeUInt32BE(0x4e204e20, huge.indexOf(Buffer.from([0xff, 0xc2])) + 5);
    const cases: [Uint8Array, RegExp][] = [
      [new Uint8Array(), /empty/],
      [Buffer.from('<svg/>'), /not a JPEG, PNG, TIFF, WebP, BMP, HEIC or DICOM/],
      [await cutShort('a.jpg'), /JPEG file is damaged/],
      [await cutShort('a.png'), /PNG file is damaged/],
      [await cutShort('a.tif'), /TIFF file is damaged/],
      [fixture('colour.bmp').subarray(0, 900), /BMP file is damaged/],
      [huge, /20000 × 20000 pixels, past the limit of 100 megapixels/],
      [
        readFileSync(
          await writePicture(
            join(folder, 'icon.png'),
            paint(16, 16, () => white),
          ),
        ),
        /too small/,
      ],
    ];
    for (const [bytes, reason] of cases) {
      const error = await analyse({ bytes }).catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(reason);
    }
    expect((await analyse({ bytes: fixture('lzw.tif') })).width).toBe(48);
  });
});

describe('analysis', () => {
  test('copies are upright, bounded and free of EXIF, and do not change the features', async () => {
    const bytes = fixture('sideways.jpg');
    const { view = bytes, features } = await analyse({ bytes }, { copies: true });
    expect(bytes.includes('Patient Name')).toBe(true);
    expect(Buffer.from(view).toString('latin1')).not.toMatch(/Exif|Patient Name/);
    expect((await decode(view)).original).toEqual({ width: 48, height: 32 });
    expect(features).toEqual((await analyse({ bytes })).features);

    const path = await writePicture(
      join(scratchFolder(), 'wide.jpg'),
      paint(1600, 200, () => [200, 150, 130]),
    );
    const large = await analyse({ path }, { copies: true, maskPng: true });
    const widths = [large.view, large.thumbnail, large.maskPng].map(
      async (copy = bytes) => (await decode(copy)).original.width,
    );
    expect(await Promise.all(widths)).toEqual([1280, 256, 1600]);
  });

  test('features follow a drawn outline or a mask file', async () => {
    const folder = scratchFolder();
    const path = await writePicture(join(folder, 'a.png'), lesionPicture('nevus', 1));
    const maskFile = async (level: number, width = 256) => {
      const picture = paint(width, 192, (x, y) =>
        Array(3).fill(x >= 64 && x < 192 && y >= 48 && y < 144 ? level : 0),
      );
      return { mask: { path: await writePicture(join(folder, 'mask.png'), picture) } };
    };
    const diameter = 2 * Math.sqrt((0.5 * 0.375) / Math.PI);
    const drawn = await analyse(
      { path },
      {
        mask: {
          polygon: [
            [0.25, 0.25],
            [0.75, 0.25],
            [0.75, 0.75],
            [0.25, 0.75],
          ],
        },
      },
    );
    expect(sizeOf(drawn)).toBeCloseTo(diameter, 3);
    for (const level of [1, 255])
      expect(sizeOf(await analyse({ path }, await maskFile(level)))).toBeCloseTo(diameter, 2);
    await expect(analyse({ path }, await maskFile(0))).rejects.toThrow(/all black/);
    await expect(analyse({ path }, await maskFile(255, 400))).rejects.toThrow(/not the shape of its image/);
    await expect(analyse({ path }, { mask: { polygon: [[0.5, 0.5]] } })).rejects.toThrow(
      /encloses too little/,
    );
  });

  test('copied, recompressed, enlarged and turned pictures are duplicates; look-alikes are not', async () => {
    const folder = scratchFolder();
    const picture = lesionPicture('melanoma', 1);
    const turned = paint(192, 256, (x, y) =>
      [0, 1, 2].map((band) => 0.9 * picture.rgb[3 * (256 * (191 - x) + y) + band]),
    );
    const other = lesionPicture('melanoma', 2);
    const files = {
      'a.png': picture,
      'b.jpg': picture,
      'c.png': lesionPicture('melanoma', 1, 640),
      'd.png': turned,
      'e.png': other,
      'f.png': other,
      'g.png': lesionPicture('melanoma', 3),
    };
    const analyses = Object.entries(files).map(async ([name, pixels]) =>
      analyse({ path: await writePicture(join(folder, name), pixels) }),
    );
    expect(findDuplicates(await Promise.all(analyses))).toEqual([
      { images: [0, 1, 2, 3], exact: false },
      { images: [4, 5], exact: true },
    ]);
  });

  test('tiles of bare glass are no duplicates, or they would make one slide of two', () => {
    const glass = { sha256: 'same', hash: perceptualHash(paint(150, 150, () => [255, 255, 255])) };
    expect(findDuplicates([glass, glass])).toEqual([]);
  });

  test('no decoder memory is left behind, even by a damaged file', async () => {
    const held = () => withVips((vips) => vips.Stats.allocations());
    await analyse({ bytes: fixture('colour.bmp') }, { copies: true, maskPng: true });
    await analyse({ bytes: fixture('alpha.png').subarray(0, 80) }).catch(() => undefined);
    // The library's own threads free their buffers a moment after an operation returns.
    await expect.poll(held, { timeout: 10_000 }).toBe(0);
  });
});
