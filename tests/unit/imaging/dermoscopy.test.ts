import { describe, expect, test } from 'vitest';
import { dermoscopy, measureLesion } from '@core/imaging/dermoscopy/extractor';
import { findHair } from '@core/imaging/dermoscopy/hair';
import { findExtractor, newestExtractor } from '@core/imaging/extractors';
import { fillPolygon } from '@core/imaging/polygon';
import { areaOf, fullMask, maskWhere, type Mask, type Picture } from '@core/imaging/raster';
import { BROWN, lesionPicture, paint, SKIN } from '../../support/images';

const SIZE = { width: 512, height: 384 };
type Shape = (x: number, y: number) => boolean;

function ellipse(long: number, short: number, degrees = 0): Shape {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return (x, y) =>
    Math.hypot((cos * (x - 256) + sin * (y - 192)) / long, (cos * (y - 192) - sin * (x - 256)) / short) < 1;
}

const maskOf = (shape: Shape) => maskWhere(SIZE, (i) => shape(i % 512, Math.floor(i / 512)));
const pictureOf = (shape: Shape) => paint(512, 384, (x, y) => (shape(x, y) ? BROWN : SKIN));
const measureShape = (shape: Shape) => measureLesion(pictureOf(shape), maskOf(shape)).features;
const uncompressed = (value: number, unit: number) => unit * Math.expm1(value);

function jaccard(a: Mask, b: Mask): number {
  const both = areaOf(maskWhere(a, (i) => a.inside[i] + b.inside[i] === 2));
  return both / (areaOf(a) + areaOf(b) - both);
}

describe('shape', () => {
  test('a disc is round, smooth and symmetric', () => {
    const features = measureShape(ellipse(100, 100));
    expect(features.border_size).toBeCloseTo(200 / 512, 2);
    expect(features.border_elongation).toBeLessThan(0.01);
    expect(uncompressed(features.border_raggedness, 0.1)).toBeLessThan(0.03);
    expect(uncompressed(features.border_notches, 0.01)).toBeLessThan(0.01);
    expect(uncompressed(features.asymmetry_shape_long, 0.02)).toBeLessThan(0.02);
    expect(features.border_cut_off).toBe(0);
  });

  test.each([0, 20, 45, 90, 125])('an ellipse turned by %i° keeps its measures', (degrees) => {
    const features = measureShape(ellipse(140, 70, degrees));
    const ramanujan = Math.PI * (3 * 210 - Math.sqrt((3 * 140 + 70) * (140 + 3 * 70)));
    expect(features.border_elongation).toBeCloseTo(0.5, 2);
    const perimeter = 2 * Math.PI * Math.sqrt(140 * 70 * (1 + uncompressed(features.border_raggedness, 0.1)));
    expect(Math.abs(perimeter / ramanujan - 1)).toBeLessThan(0.02);
    expect(uncompressed(features.border_irregularity, 0.02)).toBeLessThan(0.01);
    expect(uncompressed(features.asymmetry_shape_short, 0.02)).toBeLessThan(0.02);
  });

  test('a half disc is symmetric about its short axis only', () => {
    const features = measureShape((x, y) => ellipse(120, 120)(x, y) && y < 192);
    expect(uncompressed(features.asymmetry_shape_short, 0.02)).toBeLessThan(0.02);
    expect(uncompressed(features.asymmetry_shape_long, 0.02)).toBeGreaterThan(0.12);
  });
});

describe('the automatic outline', () => {
  const oval = ellipse(110, 80, 30);
  const isHair = (x: number, y: number) =>
    [0.3, -0.6, 1.4].some((slope) => Math.abs(y - 170 - slope * (x - 230)) < 1.5 * Math.hypot(1, slope));
  const base = (x: number, y: number) => (oval(x, y) ? BROWN : SKIN);
  const clean = measureLesion(pictureOf(oval));
  const spoilt: Record<string, (x: number, y: number) => readonly number[]> = {
    hair: (x, y) => (isHair(x, y) ? [40, 30, 25] : base(x, y)),
    'dark corners': (x, y) => (Math.hypot(x - 256, y - 192) > 230 ? [8, 8, 8] : base(x, y)),
    'a colour cast': (x, y) => base(x, y).map((level, band) => level * [0.85, 1, 1.2][band]),
    'a sticker': (x, y) => (Math.hypot(x - 510, y - 40) < 110 ? [230, 170, 30] : base(x, y)),
  };

  test('lies just outside the pigment', () => {
    expect(jaccard(clean.mask, maskOf(ellipse(118, 88, 30)))).toBeGreaterThan(0.93);
    expect(clean.doubt).toBeNull();
    expect(
      jaccard(
        fillPolygon(
          SIZE,
          clean.outline.map(([x, y]) => [512 * x, 384 * y]),
        ),
        clean.mask,
      ),
    ).toBeGreaterThan(0.98);
  });

  test.each(Object.keys(spoilt))('and the colour against skin withstand %s', (name) => {
    const { mask, features } = measureLesion(paint(512, 384, spoilt[name]));
    expect(jaccard(mask, clean.mask)).toBeGreaterThan(0.93);
    for (const channel of ['lightness', 'redness', 'yellowness']) {
      expect(
        Math.abs(features[`colour_${channel}_contrast`] - clean.features[`colour_${channel}_contrast`]),
      ).toBeLessThan(2);
    }
  });

  test('dots are not taken for hair', () => {
    expect(areaOf(findHair(paint(512, 384, (x, y) => (x % 9 < 3 && y % 9 < 3 ? BROWN : SKIN))))).toBe(0);
  });

  test('is in doubt on bare skin, and between two lesions', () => {
    expect(measureLesion(pictureOf(() => false)).doubt).toMatch(/No lesion/);
    const twins: Shape = (x, y) => Math.hypot(Math.abs(x - 256) - 80, y - 192) < 50;
    expect(measureLesion(pictureOf(twins)).doubt).toMatch(/Another patch/);
  });
});

describe('all features', () => {
  const melanoma = lesionPicture('melanoma', 1, 512);
  const { features } = measureLesion(melanoma);
  const colourAt = (x: number, y: number) => [
    ...melanoma.rgb.subarray(3 * (512 * y + x), 3 * (512 * y + x + 1)),
  ];
  const moved: Record<string, Picture> = {
    mirrored: paint(512, 384, (x, y) => colourAt(511 - x, y)),
    'turned by 90°': paint(384, 512, (x, y) => colourAt(y, 383 - x)),
  };

  test('are those of the catalogue', () => {
    expect(Object.keys(features).sort()).toEqual(
      findExtractor(newestExtractor('dermoscopy'))
        .features.map(({ name }) => name)
        .sort(),
    );
  });

  test.each(Object.keys(moved))('hold when the picture is %s', (name) => {
    const other = measureLesion(moved[name]).features;
    for (const [feature, value] of Object.entries(features)) {
      expect(Math.abs(other[feature] - value), feature).toBeLessThan(0.02 * Math.max(1, Math.abs(value)));
    }
  });

  test('tell a lobed, blotched lesion from an even one', () => {
    const nevus = measureLesion(lesionPicture('nevus', 1, 512)).features;
    for (const name of ['border_raggedness', 'colour_blue_grey', 'asymmetry_pigment_offset']) {
      expect(features[name], name).toBeGreaterThan(nevus[name] + 0.5);
    }
  });

  test('are finite on black, on white, and for odd masks', () => {
    const results = [
      ...[0, 255].map((level) => measureLesion(paint(512, 33, () => [level, level, level]))),
      measureLesion(melanoma, fullMask(SIZE)),
      measureLesion(
        melanoma,
        maskOf((x, y) => y < 2 && x < 300),
      ),
      measureLesion(
        melanoma,
        maskOf((x, y) => ellipse(90, 90)(x, y) && !ellipse(80, 80)(x, y)),
      ),
    ];
    for (const result of results)
      expect(Object.entries(result.features).filter(([, value]) => !Number.isFinite(value))).toEqual([]);
  });
});

test('a measurement is untouched by the next, and the same whatever came before', async () => {
  const [first, second] = [1, 2].map((seed) => lesionPicture('melanoma', seed, 512));
  const before = await dermoscopy.measure(first);
  await dermoscopy.measure(second);
  expect(jaccard(before.mask, measureLesion(first).mask)).toBe(1);
  expect((await dermoscopy.measure(first)).features).toEqual(before.features);
});
