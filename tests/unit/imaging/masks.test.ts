import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { areaOf } from '@core/imaging/raster';
import { decodeImage } from '../../../main/codecs/decode';
import { withVips } from '../../../main/codecs/vips';
import { loadMask } from '../../../main/jobs/analyse-image';
import { scratchFolder } from '../../support/cli';
import { BROWN, lesionPicture, paint, SKIN, writePicture } from '../../support/images';

const WIDTH = 256;
const HEIGHT = 192;
const inLesion = (x, y) => Math.hypot((x - 100) / 50, (y - 80) / 30) < 1 || Math.hypot(x - 125, y - 105) < 22;
const picture = paint(WIDTH, HEIGHT, (x, y) => (inLesion(x, y) ? BROWN : SKIN));
const drawing = (isLight, width = WIDTH, height = HEIGHT) =>
  paint(width, height, (x, y) => Array(3).fill(isLight(x, y) ? 255 : 0));
const right = drawing(inLesion);
const lesion = {
  width: WIDTH,
  height: HEIGHT,
  inside: right.rgb.filter((_, i) => i % 3 === 0).map(Math.sign),
};

const load = (path, orientation = 1) =>
  loadMask({ path }, { picture, original: picture, orientation, notes: [] });
const loadDrawn = async (drawn, orientation = 1) =>
  load(await writePicture(join(scratchFolder(), 'mask.png'), drawn), orientation);
const wrongShare = ({ inside }) =>
  inside.filter((value, i) => value !== lesion.inside[i]).length / areaOf(lesion);

const upsideDown = drawing((x, y) => inLesion(WIDTH - 1 - x, HEIGHT - 1 - y));
const sideways = drawing((x, y) => inLesion(WIDTH - 1 - y, x), HEIGHT, WIDTH);

test.each([
  ['right', right, 1, []],
  ['right, for a photograph that was turned', right, 3, []],
  ['dark on light', drawing((x, y) => !inLesion(x, y)), 1, [/inverted/]],
  ['on its side', sideways, 1, [/was turned/]],
  ['drawn before a quarter turn', sideways, 6, [/was turned/]],
  ['drawn before a half turn', upsideDown, 3, [/was turned/]],
])('a mask that is %s gives the lesion', async (_, drawn, orientation, expected) => {
  const { mask, doubts } = await loadDrawn(drawn, orientation);
  expect(wrongShare(mask)).toBeLessThan(0.04);
  expect(doubts).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
});

test.each([
  ['upside down', upsideDown, /turned or mirrored/],
  ['elsewhere', drawing((x, y) => Math.hypot(x - 210, y - 150) < 25), /misplaced/],
  ['shifted', drawing((x, y) => inLesion(x - 25, y)), /misplaced/],
  ['all white', drawing(() => true), /whole image/],
  ['in two parts', drawing((x, y) => inLesion(x, y) && Math.abs(x - 105) > 4), /several parts/],
])('a mask that is %s is flagged', async (_, drawn, doubt) => {
  expect((await loadDrawn(drawn)).doubts.join()).toMatch(doubt);
});

test.each([
  ['ushort', 1, '.png'],
  ['ushort', 255, '.png'],
  ['ushort', 65535, '.tif'],
  ['int', 1, '.tif'],
  ['float', 1, '.tif'],
] as const)('a mask of %s with the lesion at %i in %s is read', async (format, level, ending) => {
  const path = join(scratchFolder(), `mask${ending}`);
  const bytes = await withVips((vips, keep) => {
    const flat = keep(vips.Image.newFromMemory(lesion.inside, WIDTH, HEIGHT, 1, vips.BandFormat.uchar));
    const wide = keep(keep(flat.linear(level, 0)).cast(format));
    return keep(wide.copy({ interpretation: format === 'ushort' ? 'grey16' : 'b-w' })).writeToBuffer(ending);
  });
  writeFileSync(path, bytes);
  expect(await load(path)).toEqual({ mask: lesion, doubts: [] });
  if (format !== 'ushort')
    await expect(decodeImage(bytes, { ...picture, size: 'down' })).rejects.toThrow(/floating-point/);
});

test('a photograph is no mask', () =>
  expect(loadDrawn(lesionPicture('nevus', 1))).rejects.toThrow(/a photograph/));
