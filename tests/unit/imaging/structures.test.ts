import { expect, test } from 'vitest';
import { measureLesion } from '@core/imaging/dermoscopy/extractor';
import { maskWhere, planeOf } from '@core/imaging/raster';
import { curvatureAt } from '@core/imaging/texture/curvature';
import { BROWN, paint, SKIN } from '../../support/images';

type Field<T> = (x: number, y: number) => T;

const SIZE = { width: 512, height: 384 };
const DISC = maskWhere(SIZE, (i) => Math.hypot((i % 512) - 256, Math.floor(i / 512) - 192) < 120);

/** A disc on skin, painted from its centre and then turned. */
function measureDisc(colourAt: Field<readonly number[]>, degrees = 0) {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const picture = paint(512, 384, (column, row) => {
    const [x, y] = [column - 256, row - 192];
    return Math.hypot(x, y) < 126 ? colourAt(cos * x + sin * y, cos * y - sin * x) : SKIN;
  });
  return measureLesion(picture, DISC).features;
}

const blend = (share: number) => SKIN.map((level, band) => level + share * (BROWN[band] - level));
/** Faint, or straight lines would be painted over as hair. */
const measurePattern = (pigment: Field<number>, degrees = 0) =>
  measureDisc((x, y) => blend(0.8 + 0.1 * pigment(x, y)), degrees);

const dots: Field<number> = (x, y) => ((1 + Math.cos(x / 3)) * (1 + Math.cos(y / 3))) ** 2 / 16;
const stripes: Field<number> = (x) => ((1 + Math.cos(x / 3)) / 2) ** 2;
const halves: Field<number> = (x, y) => (y > 0 ? dots(x, y) : stripes(x, y));

test('the curvature of a quadratic is its Hessian', () => {
  const plane = planeOf({ width: 9, height: 9 }, (i) => {
    const [x, y] = [i % 9, Math.floor(i / 9)];
    return 4 * x * x + y * y + 4 * x * y;
  });
  // [[8, 4], [4, 2]] has the eigenvalues 10 and 0.
  const { bowl, ridge, cosine, sine } = curvatureAt(plane, Int32Array.of(40), 1);
  expect([bowl[0], ridge[0]]).toEqual([5, 5]);
  expect(sine[0] / cosine[0]).toBeCloseTo(4 / 3, 5);
  expect(curvatureAt(plane, Int32Array.of(40), 2).ridge[0]).toBe(4 * 5);
});

test('dots, holes, lines and a mixture are told apart', () => {
  const [dotted, holed, striped, mixed] = [dots, (x: number, y: number) => -dots(x, y), stripes, halves].map(
    (pattern) => measurePattern(pattern),
  );
  expect(dotted.structure_dark_dots).toBeGreaterThan(2 * holed.structure_dark_dots);
  expect(holed.structure_dark_holes).toBeGreaterThan(2 * dotted.structure_dark_holes);
  expect(striped.structure_dark_lines).toBeGreaterThan(dotted.structure_dark_lines);
  expect(striped.structure_dark_dots).toBeLessThan(0.02);
  expect(striped.structure_dark_alignment).toBeGreaterThan(dotted.structure_dark_alignment + 0.4);
  expect(dotted.structure_dark_dotted_area).toBeGreaterThan(striped.structure_dark_dotted_area + 1);
  expect(mixed.structure_dark_chaos).toBeGreaterThan(dotted.structure_dark_chaos);
});

test('spokes are streaks, and rings are not', () => {
  expect(measurePattern((x, y) => Math.cos(36 * Math.atan2(y, x))).structure_dark_streaks).toBeGreaterThan(
    0.3,
  );
  expect(measurePattern((x, y) => Math.cos(Math.hypot(x, y) / 3)).structure_dark_streaks).toBeLessThan(-0.9);
});

test('structures and relief hold when the lesion is turned by 30°', () => {
  const [upright, turned] = [0, 30].map((degrees) => measurePattern(halves, degrees));
  for (const name of Object.keys(upright).filter((name) => /^(structure|relief)_/.test(name)))
    expect(Math.abs(turned[name] - upright[name]), name).toBeLessThan(
      0.05 * Math.max(1, Math.abs(upright[name])),
    );
});

test('one heap of pigment differs from a crater and from many heaps', () => {
  const heap = measureDisc((x, y) => blend(1 - (x * x + y * y) / 120 ** 2));
  const crater = measureDisc((x, y) => blend(0.3 + (0.7 * (x * x + y * y)) / 120 ** 2));
  expect(heap.relief_dark_centre_heaping).toBeGreaterThan(0.9);
  expect(crater.relief_dark_centre_heaping).toBeLessThan(-0.9);
  expect(measurePattern((x, y) => Math.cos(x / 8) * Math.cos(y / 8)).relief_winding).toBeGreaterThan(
    heap.relief_winding + 0.5,
  );
});

test('a bluish haze is a veil and a second pigment, unlike lighter brown', () => {
  const shaded = (factor: number) => BROWN.map((level) => factor * level);
  const [hazy, lighter] = [[125, 115, 135], shaded(1.2)].map((patch) =>
    measureDisc((x, y) => (Math.hypot(x - 20, y) < 30 ? patch : shaded(1 + y / 600))),
  );
  expect(hazy.colour_veil).toBeGreaterThan(2);
  expect(lighter.colour_veil).toBe(0);
  expect(hazy.colour_second_pigment).toBeGreaterThan(lighter.colour_second_pigment + 1);
});
