// Reading slides: the figures in docs/results.md. The comparison needs Python's openslide.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DINOV2 } from '@core/data/network';
import { DEFAULT_TILING } from '@core/data/tiles';
import { describePicture } from '@core/imaging/embedding/describe';
import { sampleTiles } from '@core/imaging/slides/sampling';
import { judgeTile } from '@core/imaging/slides/tissue';
import { mean, range } from '@core/numbers';
import { decodeImage } from '../../main/codecs/decode';
import { openNetwork } from '../../main/codecs/network/open-network';
import { openSlide } from '../../main/codecs/slide/open-slide';
import { scratchFolder } from '../support/cli';
import { externalPath, hasExternalData } from '../support/data';
import { measuredExtract } from '../support/extract';
import { hasWeights, WEIGHTS } from '../support/networks';
import { tissueTile, writeSlide } from '../support/slides';

const OPENSLIDE = `import openslide, sys
x, y, level, side = map(int, sys.argv[2:])
sys.stdout.buffer.write(openslide.OpenSlide(sys.argv[1]).read_region((x, y), level, (side, side)).convert('RGB').tobytes())`;

test.skipIf(!hasExternalData).each([
  ['CMU-1-Small-Region.svs', 0, [0, 700, 1000, 1600]],
  ['tcga-jpeg2000.svs', 0, [0, 700, 1500, 2900]],
  // OpenSlide interpolates where a corner falls between the pixels of a level.
  ['tcga-jpeg2000.svs', 1, [0]],
])("%s at level %i equals OpenSlide's", async (name, level, corners) => {
  const path = externalPath('slides', name);
  const slide = await openSlide(path);
  const side = 600 * (level + 1);
  for (const at of corners) {
    const theirs = execFileSync('python3', ['-c', OPENSLIDE, path, ...[at, at, level, side].map(String)], {
      maxBuffer: 2 ** 26,
    });
    const area = { x: at, y: at, width: side * 2 ** level, height: side * 2 ** level };
    const { rgb } = await slide.read(area, { width: side, height: side });
    const difference = mean(Float32Array.from(rgb, (value, i) => Math.abs(value - theirs[i])));
    console.info(name, level, at, difference);
    expect.soft(difference).toBeLessThan(2);
  }
  await slide.close();
});

test.skipIf(!hasExternalData)("Kather's tissues are kept, and its glass is not", async () => {
  const kept: Record<string, number> = {};
  for (const line of readFileSync(externalPath('images/kather-8-classes/labels.csv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)) {
    const [image, kind] = line.split(',');
    const file = readFileSync(externalPath('images/kather-8-classes/images', image));
    const { picture } = await decodeImage(file, { width: 150, height: 150, size: 'down' });
    kept[kind] = (kept[kind] ?? 0) + Number(judgeTile(picture, [255, 255, 255]) === 'tissue');
  }
  console.info(kept);
  const { background, adipose, ...solid } = kept;
  expect(background).toBeLessThanOrEqual(2);
  expect(adipose).toBeGreaterThanOrEqual(60);
  expect(Math.min(...Object.values(solid))).toBeGreaterThanOrEqual(98);
});

async function timed<T>(work: () => Promise<T>): Promise<[T, cpuSeconds: number]> {
  const start = process.cpuUsage();
  const result = await work();
  const { user, system } = process.cpuUsage(start);
  return [result, (user + system) / 1e6];
}

test.skipIf(!hasWeights)('a pyramid of 60,000 × 40,000 pixels', async () => {
  const folder = scratchFolder();
  const tiles = range(7).map((seed) => tissueTile(seed, 20 + 10 * seed, 256));
  const path = await writeSlide(join(folder, 'large.svs'), {
    width: 60_000,
    height: 40_000,
    side: 256,
    micronsPerPixel: 0.25,
    tileAt: (x, y) => (Math.hypot((x - 117) / 100, (y - 78) / 65) < 1 ? tiles[(x + 3 * y) % 7] : null),
  });

  const start = performance.now();
  const { milliseconds, megabytes } = measuredExtract('slide', folder, '--describe', 'both');
  console.info({ seconds: (performance.now() - start) / 1e3, cpuSeconds: milliseconds / 1e3, megabytes });
  expect.soft(megabytes).toBeLessThan(1000);
  expect.soft(milliseconds).toBeLessThan(60_000);

  const { run } = await openNetwork(DINOV2, readFileSync(WEIGHTS));
  // At half the scanner's scale, there are four times the pixels to decode.
  for (const [micronsPerPixel, mostShare] of [
    [0.25, 0.2],
    [0.5, 0.3],
  ]) {
    const [sample, reading] = await timed(async () => {
      const slide = await openSlide(path);
      slide.fingerprint();
      return sampleTiles(slide, { tiling: DEFAULT_TILING, micronsPerPixel }, async (tile) => tile).finally(
        slide.close,
      );
    });
    const [, network] = await timed(async () => {
      for (const { measured } of sample.tiles) await describePicture(DINOV2, run, measured);
    });
    console.info({ micronsPerPixel, tiles: sample.tiles.length, reading, network });
    expect.soft(reading / network).toBeLessThan(mostShare);
  }
});
