import { LAB_CHANNELS, toGrey, toLab } from './colour-spaces';
import { distributionEntries, family, TEXTURE_FEATURES } from './descriptions';
import { inOrder, type Extractor } from './extractor';
import { fullMask, pixelsOf, type Picture } from './raster';
import { halve } from './resample';
import { distributionStatistics, type Features } from './statistics';
import { coarseTexture, fineTexture, labScalesOf } from './texture/texture';

export const WHOLE_PICTURE_FEATURES = [
  ...family(
    'Colour',
    LAB_CHANNELS.flatMap((channel) => distributionEntries(`colour_${channel}`, channel, 'the image')),
  ),
  ...TEXTURE_FEATURES,
];

/** The colour and texture of all of a picture. */
export function measureWholePicture(picture: Picture): Features {
  const lab = toLab(halve(picture));
  return Object.assign(
    {},
    ...LAB_CHANNELS.map((channel, c) => distributionStatistics(`colour_${channel}`, lab[c].values)),
    fineTexture(toGrey(picture), fullMask(picture)),
    coarseTexture(labScalesOf(lab), pixelsOf(fullMask(lab[0]))),
  );
}

export const photo: Extractor = {
  modality: 'photo',
  version: 1,
  features: WHOLE_PICTURE_FEATURES,
  // Cameras differ in pixels more than in what they frame.
  workingSize: { side: 512, enlarge: true },
  outlines: false,
  measure: inOrder(WHOLE_PICTURE_FEATURES, (picture) => ({ features: measureWholePicture(picture) })),
};
