// The expected values come from scikit-image: see scripts/reference/imaging.py.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { toGrey, toLab } from '@core/imaging/colour-spaces';
import { measureTissue } from '@core/imaging/histopathology/extractor';
import { fullMask, maskWhere, pixelsOf } from '@core/imaging/raster';
import { distributionStatistics, otsuThreshold, type Features } from '@core/imaging/statistics';
import { fineTexture } from '@core/imaging/texture/texture';
import { scalesOf, waveletFeatures } from '@core/imaging/texture/texture';
import { decodeImage } from '../../../main/codecs/decode';
import expected from '../../fixtures/imaging/expected.json';

function expectDistribution(features: Features, prefix: string, wanted: Features) {
  for (const name of ['mean', 'sd', 'skew'])
    expect(features[`${prefix}_${name}`], name).toBeCloseTo(wanted[name], 3);
  for (const name of ['low', 'high'])
    expect(Math.abs(features[`${prefix}_${name}`] - wanted[name])).toBeLessThan(0.02 * wanted.sd);
}

describe.each(Object.entries(expected.tiles))('%s', async (name, wanted) => {
  const { picture } = await decodeImage(readFileSync(`tests/fixtures/imaging/${name}`), {
    width: 64,
    height: 64,
    size: 'down',
  });

  test('co-occurrence and binary patterns agree, on the whole tile and inside a mask', () => {
    const disc = maskWhere(picture, (i) => Math.hypot((i % 64) - 30, Math.floor(i / 64) - 22) < 19.5);
    const cases = [
      [measureTissue(picture).features, wanted.whole],
      [fineTexture(toGrey(picture), disc), wanted.disc],
    ];
    for (const [ours, theirs] of cases) {
      expect(Object.keys(theirs)).toHaveLength(15);
      for (const [feature, value] of Object.entries(theirs))
        expect(ours[feature], feature).toBeCloseTo(value, 6);
    }
  });

  test('the stains agree with rgb2hed', () => {
    const { features } = measureTissue(picture);
    expectDistribution(features, 'stain_haematoxylin', wanted.haematoxylin);
    expectDistribution(features, 'stain_eosin', wanted.eosin);
  });

  test('colours agree with rgb2lab', () => {
    toLab(picture).forEach(({ values }, c) =>
      expectDistribution(distributionStatistics('lab', values), 'lab', wanted.lab[c]),
    );
  });

  test("wavelet energies agree with SciPy's convolutions", () => {
    const ours = waveletFeatures('l', scalesOf(toLab(picture)[0], 3), pixelsOf(fullMask(picture)));
    wanted.starlet.forEach((rms, i) =>
      expect(ours[`wavelet_l_energy_${i + 1}`]).toBeCloseTo(Math.log(rms + 0.01), 4),
    );
  });

  test("Otsu's threshold agrees to a third of a grey level", () => {
    expect(Math.abs(otsuThreshold(toGrey(picture).values) - wanted.otsu)).toBeLessThan(0.33);
  });
});
