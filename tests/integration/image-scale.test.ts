import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { columnNamed, isMeasuredAlike, textColumn } from '@core/data/dataset';
import { groupCodes } from '@core/data/identity';
import { EXTRACTOR_COLUMN, stampedOrigin } from '@core/formats/export-columns';
import { createRandom } from '@core/random';
import { withVips } from '../../main/codecs/vips';
import { tableOf } from '../../main/store/datasets';
import { scratchFolder } from '../support/cli';
import { paint } from '../support/images';
import { chosenFile, readingWorkspace, tokenFor } from '../support/reading';

/** Scattered nuclei of 4 µm radius, in a TIFF file that states its scale. */
async function writeTile(folder: string, name: string, side: number, microns: number) {
  const random = createRandom(1, name);
  const isFilled = Array.from({ length: 400 }, () => random() < 0.6);
  const { rgb } = paint(side, side, (x, y) => {
    const [u, v] = [x, y].map((pixel) => ((pixel + 0.5) * microns) / 16);
    const isNucleus = Math.hypot((u % 1) - 0.5, (v % 1) - 0.5) < 0.25 && isFilled[20 * (v | 0) + (u | 0)];
    return isNucleus ? [70, 50, 130] : [235, 170, 205];
  });
  const bytes = await withVips((vips, keep) =>
    keep(vips.Image.newFromMemory(rgb, side, side, 3, 'uchar')).tiffsaveBuffer({
      xres: 1000 / microns,
      yres: 1000 / microns,
    }),
  );
  writeFileSync(join(folder, `${name}.tif`), bytes);
}

async function imported(folder: string) {
  const app = await readingWorkspace('Reader A');
  const source = (path: string) => ({ folder: tokenFor(path), labels: 'none', name: 'Tiles' });
  await app.ask('images/import', { ...source(folder), modality: 'histopathology', extraFeatures: [] });
  async function update(table?) {
    const { plan } = await app.call('updates/preview', { table, choices: {} });
    await app.ask('updates/apply', { planId: plan.planId });
  }
  return {
    table: () => tableOf(app.db, 1),
    update,
    add: (path: string) => app.call('updates/measure', source(path)).then(() => update()),
  };
}

test('pictures of other scanners and sizes are measured at the dataset’s scale, in an update too', async () => {
  const [first, later] = [scratchFolder(), scratchFolder()];
  await writeTile(first, 'a', 128, 0.5);
  await writeTile(first, 'b', 256, 0.25);
  await writeTile(later, 'c', 512, 0.125);
  await writeTile(later, 'd', 512, 0.25);
  const app = await imported(first);
  await app.add(later);
  expect(app.table().origin.extractor).toMatchObject({ micronsPerPixel: 0.5, side: 128 });
  const sizes = [...columnNamed(app.table(), 'nuclei_size').values];
  expect(sizes.map((size) => Math.abs(size / (64 * Math.PI) - 1) < 0.1)).toEqual([true, true, true, true]);
});

test('a later picture is read with the dataset’s depth', async () => {
  const [first, later] = [scratchFolder(), scratchFolder()];
  copyFileSync('tests/fixtures/faults/52-image-scale/bits/top01040.png', join(first, 'a.png'));
  copyFileSync('tests/fixtures/faults/52-image-scale/bits/top01000.png', join(later, 'b.png'));
  const app = await imported(first);
  await app.add(later);
  const [brighter, dimmer] = columnNamed(app.table(), 'colour_lightness_mean').values;
  expect(dimmer / brighter).toBeCloseTo(1000 / 1040, 1);
});

test('tiles that a later table labels by slide are grouped by it', async () => {
  const folder = scratchFolder();
  for (const name of ['A7_0', 'A7_1', 'B8_0', 'B8_1']) await writeTile(folder, name, 128, 0.5);
  const app = await imported(folder);
  await app.update({ file: chosenFile('slide,diagnosis\nA7,benign\nB8,tumour'), options: {} });
  expect([...groupCodes(app.table())]).toEqual([0, 0, 2, 2]);
});

test.each([
  ['@150px', '@160px', true, true],
  ['@150px', '@300px', true, false],
  ['@1024px', '@2048px', false, false],
  ['@0.5um@150px', '@0.25um@150px', false, false],
  ['@150px@10bit', '@150px@12bit', false, false],
  ['@150px@12bit', '@150px', true, true],
])('tables at %s and %s are comparable: by measures %s, by a network %s', (ours, theirs, ...expected) => {
  const [first, second] = [ours, theirs].map(
    (scale) =>
      stampedOrigin([textColumn(EXTRACTOR_COLUMN, 'ignored', [`histopathology/2${scale}`])]).extractor,
  );
  expect([false, true].map((byNetwork) => isMeasuredAlike(first, second, byNetwork))).toEqual(expected);
});
