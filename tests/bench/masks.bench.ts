// How often experts' masks are flagged, as they are and when spoilt on purpose.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fitMask } from '@core/imaging/dermoscopy/fit-mask';
import { maskWhere } from '@core/imaging/raster';
import { decodeImage } from '../../main/codecs/decode';
import { loadMask } from '../../main/jobs/analyse-image';
import { externalPath, hasExternalData } from '../support/data';

const isic = (...parts: string[]) => externalPath('images', 'isic-dermoscopy', ...parts);

test.skipIf(!hasExternalData)('spoilt masks are corrected or flagged', async () => {
  const names = readdirSync(isic('masks')).sort();
  const counts = {
    asDrawnFlagged: 0,
    invertedRestored: 0,
    upsideDownFlagged: 0,
    shiftedFlagged: 0,
    photographRefused: 0,
  };
  for (const name of names) {
    const photograph = isic('images', name.replace('_segmentation.png', '.jpg'));
    const image = await decodeImage(readFileSync(photograph), { width: 512, height: 512, size: 'both' });
    const { mask, doubts } = await loadMask({ path: isic('masks', name) }, image);
    const { inside, width } = mask;
    const spoilt = (isInside: (pixel: number) => boolean) =>
      fitMask(image.picture, { mask: maskWhere(mask, isInside), size: mask, orientation: 1 });
    const shift = Math.round(width / 4);
    counts.asDrawnFlagged += Math.sign(doubts.length);
    counts.invertedRestored += Number(Buffer.compare(spoilt((i) => !inside[i]).mask.inside, inside) === 0);
    counts.upsideDownFlagged += Math.sign(spoilt((i) => inside[inside.length - 1 - i] === 1).doubts.length);
    counts.shiftedFlagged += Math.sign(
      spoilt((i) => i % width >= shift && inside[i - shift] === 1).doubts.length,
    );
    counts.photographRefused += await loadMask({ path: photograph }, image).then(
      () => 0,
      () => 1,
    );
  }
  console.info(`Of ${names.length} masks:`, counts);
  expect(counts.asDrawnFlagged).toBeLessThan(0.05 * names.length);
  expect(counts.invertedRestored).toBe(names.length);
});
