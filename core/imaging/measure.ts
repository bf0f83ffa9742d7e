import { featureCatalogue, type Modality } from './catalogue';
import { measureLesion } from './dermoscopy/measure';
import { measureTissue } from './histopathology/measure';
import type { Mask, Picture, Point } from './raster';
import { withScratch } from './scratch';

/**
 * The longer side at which pictures are measured. A dermoscope shows about the same patch of skin
 * whatever its camera, so all are brought to one size; a tile keeps its scale unless it is large.
 */
export const WORKING_SIZE = {
  dermoscopy: { side: 512, enlarge: true },
  histopathology: { side: 1024, enlarge: false },
} as const;

export interface Measurement {
  /** In the catalogue's order. */
  readonly features: number[];
  /** The lesion, or the nuclei. */
  readonly mask: Mask;
  /** Around the lesion, in shares of the width and height. Empty for histopathology. */
  readonly outline: Point[];
  /** Why someone should look at this image. */
  readonly doubt: string | null;
}

/** `picture` is at its working size. `lesion` replaces the automatic outline in dermoscopy. */
export function measurePicture(picture: Picture, modality: Modality, lesion?: Mask): Measurement {
  const measured = withScratch(() =>
    modality === 'dermoscopy' ? measureLesion(picture, lesion) : { ...measureTissue(picture), outline: [] },
  );
  // Pixels are single precision: further digits would only lengthen the tables.
  const features = featureCatalogue(modality).map(({ name }) =>
    Number(measured.features[name].toPrecision(6)),
  );
  return { ...measured, features, mask: { ...measured.mask, inside: measured.mask.inside.slice() } };
}
