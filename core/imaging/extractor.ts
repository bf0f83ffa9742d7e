import type { ExtractorId } from '../data/dataset';
import type { FeatureDescription } from './descriptions';
import type { Patches, RunNetwork } from './embedding/describe';
import { fullMask, type Mask, type Picture, type Point } from './raster';
import { withScratch } from './scratch';
import type { Features } from './statistics';

export interface ImageMeasures {
  /** In the order of the extractor's `features`. */
  readonly features: number[];
  /** The lesion, or the nuclei. */
  readonly mask: Mask;
  /** Around the lesion, in shares of the width and height. Empty for histopathology. */
  readonly outline: Point[];
  /** Why someone should look at this image. */
  readonly doubt: string | null;
  /** The picture with marks or unscanned parts painted over, which is what the network is shown. */
  readonly unmarked?: Picture;
  /** What the built-in network's features were pooled from. */
  readonly patches?: Patches;
}

/** One version of one way to turn a picture into features. */
export interface Extractor extends ExtractorId {
  /** In the order in which they are measured and stored. */
  readonly features: readonly FeatureDescription[];
  /** The longer side at which pictures are measured, and whether a smaller one is brought up to it. */
  readonly workingSize: { readonly side: number; readonly enlarge: boolean };
  /** A new dataset's pictures are brought to one scale, in place of the working size. */
  readonly keepsScale?: true;
  /** It measures within an outline, which a mask or a drawing can replace. */
  readonly outlines: boolean;
  /** `picture` is at the working size. One that has a network must be given the means to run it. */
  measure(picture: Picture, lesion?: Mask, run?: RunNetwork): Promise<ImageMeasures>;
}

/** The same by name. What does not apply to a kind of picture is left out. */
export type NamedMeasures = Partial<Omit<ImageMeasures, 'features' | 'patches'>> & {
  readonly features: Features;
};

/** Runs a measurement in the scratch memory, and takes out what must outlive it. */
export function inOrder(
  order: readonly FeatureDescription[],
  measure: (picture: Picture, lesion?: Mask) => NamedMeasures,
): Extractor['measure'] {
  return async (picture, lesion) => {
    const measured = withScratch(() => measure(picture, lesion));
    const { mask = fullMask(picture), outline = [], doubt = null, unmarked } = measured;
    // Pixels are single precision: further digits would only lengthen the tables.
    const features = order.map(({ name }) => Number(measured.features[name].toPrecision(6)));
    return { features, mask: { ...mask, inside: mask.inside.slice() }, outline, doubt, unmarked };
  };
}
