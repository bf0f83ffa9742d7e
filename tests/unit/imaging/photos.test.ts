import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InputError } from '@core/errors';
import { newestExtractor } from '@core/imaging/extractors';
import { mean, range } from '@core/numbers';
import { decodeImage } from '../../../main/codecs/decode';
import { patientIn } from '../../../main/codecs/dicom';
import { analyseImage } from '../../../main/jobs/analyse-image';
import { externalPath, hasExternalData } from '../../support/data';

const ROOT = 'tests/fixtures/imaging/photos';
const fixture = (name: string) => readFileSync(join(ROOT, name));
const decode = async (bytes: Uint8Array) =>
  (await decodeImage(bytes, { width: 1000, height: 1000, size: 'down' })).picture;
const readable = readdirSync(ROOT).flatMap((name) => (name.endsWith('.png') ? name.slice(0, -4) : []));

test.each(readable)('%s has the colours that another reader finds', async (name) => {
  const [ours, theirs] = [await decode(fixture(name)), await decode(fixture(`${name}.png`))];
  expect([ours.width, ours.height]).toEqual([theirs.width, theirs.height]);
  expect(mean(Array.from(ours.rgb, (level, i) => Math.abs(level - theirs.rgb[i])))).toBeLessThan(0.5);
});

test.skipIf(!hasExternalData)(
  'a scanner’s JPEG of red, green and blue planes is not taken for luminance',
  async () => {
    const { rgb } = await decode(readFileSync(externalPath('slides', 'SC_jpeg_no_color_transform.dcm')));
    const means = range(3).map((colour) => mean(rgb.filter((_, i) => i % 3 === colour)).toFixed(2));
    expect(means).toEqual(['243.98', '243.98', '243.96']);
  },
);

test.each([
  ['refused-ct.dcm', /radiology .* PNG/],
  ['refused-screen.dcm', /radiology .* PNG/],
  ['refused-slide.dcm', /whole-slide .* QuPath/],
  ['refused-frames.dcm', /several frames/],
  ['refused-hdr.heic', /HDR .* JPEG/],
])('%s is refused with the way on', (name, reason) => expect(decode(fixture(name))).rejects.toThrow(reason));

test.each(['rgb.dcm', 'rle.dcm', 'jpeg.dcm', 'turned.heic'])(
  '%s cut short is refused, or has lost no pixel',
  async (name) => {
    const file = fixture(name);
    const whole = await decode(file);
    for (const share of [0.2, 0.5, 0.7, 0.9, 0.99]) {
      const cut = decode(file.subarray(0, Math.floor(share * file.length)));
      expect([undefined, whole]).toContainEqual(
        await cut.catch((error) => void expect(error).toBeInstanceOf(InputError)),
      );
    }
  },
);

test('nothing of a header is in what is stored of a picture', async () => {
  const source = { bytes: fixture('jpeg.dcm') };
  const { view, thumbnail, ...rest } = await analyseImage({
    source,
    extractor: newestExtractor('photo'),
    copies: true,
  });
  expect(Buffer.concat([view, thumbnail]).toString('latin1') + JSON.stringify(rest)).not.toMatch(
    /Surname|H-4711|19500102/,
  );
});

test('an anonymiser’s placeholder is no patient', () => {
  const withId = (id: string) =>
    Buffer.from(fixture('rgb.dcm').toString('latin1').replace('H-4711', id), 'latin1');
  expect(['H-4711', 'ANON12', 'ANON  ', '000000'].map((id) => patientIn(withId(id)))).toEqual([
    'H-4711',
    'ANON12',
    undefined,
    undefined,
  ]);
});
