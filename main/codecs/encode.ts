import type { Mask, Picture, Size } from '@core/imaging/raster';
import { withVips } from './vips';

const QUALITY = 88;

/** At most `side` pixels long. It is made from bare pixels, so it carries nothing of the original's EXIF. */
export function encodeJpeg({ rgb, width, height }: Picture, side: number): Promise<Uint8Array> {
  return withVips((vips, keep) => {
    const image = keep(vips.Image.newFromMemory(rgb, width, height, 3, vips.BandFormat.uchar));
    const fitted = keep(image.thumbnailImage(side, { height: side, size: 'down' }));
    return fitted.jpegsaveBuffer({ Q: QUALITY, keep: 'none' });
  });
}

/** White inside, black outside, stretched to `size`. */
export function encodeMask({ inside, width, height }: Mask, size: Size): Promise<Uint8Array> {
  return withVips((vips, keep) => {
    const levels = inside.map((value) => 255 * value);
    const image = keep(vips.Image.newFromMemory(levels, width, height, 1, vips.BandFormat.uchar));
    const stretched = keep(image.thumbnailImage(size.width, { height: size.height, size: 'force' }));
    return keep(stretched.more(127)).pngsaveBuffer({ keep: 'none' });
  });
}
