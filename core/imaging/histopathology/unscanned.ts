import { dilate } from '../morphology';
import { maskWhere, pixelsOf, type Picture } from '../raster';
import { maskOfRegions, regionsOf } from '../regions';

/** A scanner leaves zeros where it did not look, which compression lifts a little. Pigment is never so dark throughout. */
const BLACK = 4;
const NEARLY_BLACK = 24;
const LEAST_PIXELS = 100;
/** Compression and resizing blend the edge over this many pixels. */
const FRINGE = 2;

/** The picture with what was never scanned as white as glass. It is the same picture if all was scanned. */
export function withUnscannedWhite(picture: Picture): Picture {
  const { rgb } = picture;
  const brightest = (pixel: number) => Math.max(rgb[3 * pixel], rgb[3 * pixel + 1], rgb[3 * pixel + 2]);
  const unscanned = regionsOf(maskWhere(picture, (pixel) => brightest(pixel) <= NEARLY_BLACK)).filter(
    (region) =>
      region.length >= LEAST_PIXELS &&
      region.filter((pixel) => brightest(pixel) <= BLACK).length > region.length / 2,
  );
  if (unscanned.length === 0) return picture;
  const painted = new Uint8Array(rgb);
  for (const pixel of pixelsOf(dilate(maskOfRegions(picture, unscanned), FRINGE)))
    painted.fill(255, 3 * pixel, 3 * pixel + 3);
  return { ...picture, rgb: painted };
}
