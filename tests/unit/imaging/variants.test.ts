import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { newestExtractor } from '@core/imaging/extractors';
import { createRandom } from '@core/random';
import { decodeImage } from '../../../main/codecs/decode';
import { analyseImage } from '../../../main/jobs/analyse-image';

const ROOT = 'tests/fixtures/imaging/variants';
const fixture = (path: string) => readFileSync(join(ROOT, path));
const measure = (bytes: Uint8Array) =>
  analyseImage({ source: { bytes }, extractor: newestExtractor('histopathology'), copies: false });
const decode = (bytes: Uint8Array, side = 1000) =>
  decodeImage(bytes, { width: side, height: side, size: 'down' });

const variants = ['colour', 'grey', 'dark', 'alpha', 'lossy', 'jpeg'].flatMap((picture) =>
  readdirSync(join(ROOT, 'same', picture)).map((name) => [`same/${picture}/${name}`, `same/${picture}.png`]),
);

test.each(variants)('%s measures as %s does', async (variant, png) => {
  const { features } = await measure(fixture(variant));
  const expected = (await measure(fixture(png))).features;
  expect(
    [...features].filter((value, i) => !(Math.abs(value - expected[i]) <= 0.02 * Math.abs(expected[i]))),
  ).toEqual([]);
});

test.each(['12-in-16.tif', 'composite.tif', 'padding.tif', 'lossless.webp', 'v5.bmp'])(
  '%s shrinks as the PNG does',
  async (name) => {
    expect((await decode(fixture(`same/colour/${name}`), 20)).picture).toEqual(
      (await decode(fixture('same/colour.png'), 20)).picture,
    );
  },
);

test('a guessed depth is told, and a full one is not', async () => {
  expect((await measure(fixture('same/colour/10-in-16.tif'))).notes).toEqual([
    'Read as 10 bits stored in 16, going by the brightest level',
  ]);
  expect((await measure(fixture('same/colour/16.tif'))).notes).toEqual([]);
});

test.each([
  ['zstd.tif', /ZSTD/],
  ['lzma.tif', /LZMA/],
  ['jpeg2000.tif', /JPEG 2000/],
  ['cut-tiles.tif', /tiles are missing/],
  ['spoilt-tile.tif', /TIFF file is damaged/],
  ['spoilt-tile-private-tag.tif', /TIFF file is damaged/],
  ['14-in-16.tif', /14-bit picture or a very dark 16-bit/],
  ['packed-12.tif', /packs 12 bits/],
  ['float.tif', /floating-point/],
  ['channels.tif', /3 channels/],
  ['channels.ome.tif', /3 channels/],
  ['composite-other-colours.tif', /3 channels/],
  ['transparent.png', /wholly transparent/],
  ['hole.jpg', /JPEG file is damaged/],
])('%s is refused by name', (name, reason) =>
  expect(measure(fixture(`refused/${name}`))).rejects.toThrow(reason),
);

test('a width that would exhaust the decoder is refused', async () => {
  const file = Buffer.from(fixture('same/colour/tiled.tif'));
  file.writeUInt32LE(1_500_000, 18);
  await expect(decode(file)).rejects.toThrow(/1500000 × 40 pixels: too narrow/);
});

test('a file is known by its contents, whatever it is called', async () => {
  await expect(measure(Buffer.from('\0\0\0\x18ftypheic\0\0\0\0', 'latin1'))).rejects.toThrow(
    /^The HEIC file is damaged/,
  );
});

describe.each([
  'colour.png',
  'colour/12-in-16.png',
  'colour/tiled.tif',
  'colour/planar-big.tif',
  'colour/composite-12-in-16.tif',
  'colour/padding.tif',
  'colour/v5.bmp',
  'colour/lossless.webp',
  'lossy/lossy.webp',
  'jpeg/plain.jfif',
])('%s', (name) => {
  const ROUNDS = 15;
  const file = fixture(`same/${name}`);
  const random = createRandom(1, name);
  const below = (limit: number) => Math.floor(random() * limit);
  const outcomeOf = (bytes: Uint8Array) =>
    decode(bytes).then(
      ({ picture }) => picture,
      (error) => void expect(error).toBeInstanceOf(InputError),
    );

  test('cut anywhere is refused, or has lost no pixel', async () => {
    const whole = await outcomeOf(file);
    for (let round = 0; round < ROUNDS; round++)
      expect([undefined, whole]).toContainEqual(await outcomeOf(file.subarray(0, below(file.length))));
  });

  test('with bytes changed is read or refused, and the decoder lives on', async () => {
    const whole = await outcomeOf(file);
    for (let round = 0; round < ROUNDS; round++) {
      const changed = Buffer.from(file);
      for (let edits = 1 + below(4); edits > 0; edits--)
        changed[below(round % 2 ? 300 : file.length)] = below(256);
      const picture = await outcomeOf(changed);
      if (picture) expect(picture.rgb).toHaveLength(3 * picture.width * picture.height);
    }
    expect(whole).toBeDefined();
    expect(await outcomeOf(file)).toEqual(whole);
  });
});
