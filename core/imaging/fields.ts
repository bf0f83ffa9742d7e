// Brings a picture to its dataset's scale, and measures one that is then larger than the rest in fields of their size.
import { differBy, fieldOf, reductionOf, SAME_FIELD, SAME_SCALE, type ImageScale } from '../data/scale';
import { InputError } from '../errors';
import { mean, range } from '../numbers';
import type { ImageMeasures } from './extractor';
import { cropPicture, emptyMask, type Picture, type Size } from './raster';

const MOST_ENLARGEMENT = 4;
const MOST_FIELDS_ALONG = 4;

/** The longer side at which a picture is measured. One that does not state its µm is taken to have the usual ones. */
export function sideAtScale(
  { width, height }: Size,
  own: number | null,
  { side, micronsPerPixel }: ImageScale,
) {
  const usual = 1 / reductionOf(side);
  const stated = own && micronsPerPixel ? own / micronsPerPixel : usual;
  if (stated > MOST_ENLARGEMENT)
    throw new InputError(
      `It has ${own} µm a pixel, too coarse to be measured at the others’ ${micronsPerPixel}.`,
    );
  return Math.round(Math.max(width, height) * (differBy(stated, usual) > SAME_SCALE ? stated : usual));
}

/** Of a side with very many fields, an even sample. */
function cuts(length: number, field: number) {
  const all = Math.max(1, Math.round(length / field));
  const [size, count] = [Math.floor(length / all), Math.min(all, MOST_FIELDS_ALONG)];
  return { size, starts: range(count).map((i) => size * Math.floor(((i + 0.5) * all) / count)) };
}

/** The mean over the picture's fields. Most pictures are one. */
export async function measureFields(
  picture: Picture,
  { side }: ImageScale,
  measure: (field: Picture) => Promise<ImageMeasures>,
): Promise<ImageMeasures> {
  if (!side || Math.max(picture.width, picture.height) < SAME_FIELD * fieldOf(side)) return measure(picture);
  const [across, down] = [cuts(picture.width, fieldOf(side)), cuts(picture.height, fieldOf(side))];
  const mask = emptyMask(picture);
  const fields: ImageMeasures[] = [];
  for (const top of down.starts) {
    for (const left of across.starts) {
      const field = await measure(cropPicture(picture, { left, top, width: across.size, height: down.size }));
      for (const y of range(down.size)) {
        const row = field.mask.inside.subarray(y * across.size, (y + 1) * across.size);
        mask.inside.set(row, (top + y) * picture.width + left);
      }
      fields.push(field);
    }
  }
  return {
    features: fields[0].features.map((_, j) =>
      Number(mean(fields.map(({ features }) => features[j])).toPrecision(6)),
    ),
    mask,
    outline: [],
    doubt: fields.every(({ doubt }) => doubt) ? fields[0].doubt : null,
  };
}
