import { expect, test } from 'vitest';
import { findExtractor, modality, newestExtractor } from '@core/imaging/extractors';
import { measureTissue } from '@core/imaging/histopathology/extractor';
import { paint } from '../../support/images';

const NUCLEUS = [70, 50, 130];
const STROMA = [235, 170, 205];

/** 25 nuclei, one in each square of 40 pixels. */
function tile(isNucleus: (x: number, y: number) => boolean) {
  return measureTissue(
    paint(200, 200, (x, y) => (isNucleus((x % 40) - 20, (y % 40) - 20) ? NUCLEUS : STROMA)),
  );
}

test('round nuclei are counted and sized', () => {
  const { features, doubt } = tile((x, y) => Math.hypot(x, y) < 8);
  expect(features.nuclei_density).toBe(6.25);
  expect(Math.abs(features.nuclei_size / (64 * Math.PI) - 1)).toBeLessThan(0.06);
  expect(features.nuclei_elongation).toBeCloseTo(0, 2);
  expect(features.nuclei_regularity).toBeCloseTo(1, 1);
  expect(doubt).toBeNull();
});

test('parallel spindles are elongated and aligned', () => {
  const { features } = tile((x, y) => Math.hypot(x / 15, y / 5) < 1);
  expect(features.nuclei_density).toBe(6.25);
  expect(features.nuclei_elongation).toBeCloseTo(2 / 3, 1);
  expect(features.nuclei_alignment).toBeCloseTo(1, 3);
});

test('touching nuclei are counted apart', () => {
  expect(tile((x, y) => Math.hypot(Math.abs(x) - 7, y) < 8).features.nuclei_density).toBe(12.5);
});

test('a tile without nuclei is flagged, and has every feature of the catalogue', () => {
  const { features, doubt } = tile(() => false);
  expect(doubt).toBe('No nuclei were found.');
  expect(Object.keys(features).sort()).toEqual(
    findExtractor(newestExtractor('histopathology'))
      .features.map(({ name }) => name)
      .sort(),
  );
  expect(Object.values(features).every(Number.isFinite)).toBe(true);
});

test.each(modality.options)('each %s feature has a title of its own and a sentence of meaning', (kind) => {
  const catalogue = findExtractor(newestExtractor(kind)).features;
  expect(new Set(catalogue.map(({ title }) => title)).size).toBe(catalogue.length);
  for (const { meaning } of catalogue) expect(meaning).toMatch(/^[A-Z\d][^$]{15,130}\.$/);
});
