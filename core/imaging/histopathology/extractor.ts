import { inverse, Matrix } from 'ml-matrix';
import { inOrder, type Extractor, type NamedMeasures } from '../extractor';
import { emptyPlane, type Picture, type Plane } from '../raster';
import { maskOfRegions } from '../regions';
import { correlation, distributionStatistics, type Features } from '../statistics';
import { measureWholePicture } from '../whole-picture';
import { findNuclei, nuclearFeatures } from './nuclei';
import { withUnscannedWhite } from './unscanned';
import { distributionEntries, family } from '../descriptions';
import { WHOLE_PICTURE_FEATURES } from '../whole-picture';

const HISTOPATHOLOGY_FEATURES = [
  ...family('Stain', [
    ...distributionEntries('stain_haematoxylin', 'haematoxylin', 'the image'),
    ...distributionEntries('stain_eosin', 'eosin', 'the image'),
    [
      'stain_correlation',
      'Overlap of the stains',
      'Positive when haematoxylin and eosin are strong in the same places.',
    ],
  ]),
  ...family('Nuclei', [
    ['nuclei_density', 'Nuclear density', 'Nuclei per 10,000 pixels.'],
    ['nuclei_area_share', 'Nuclear area', 'The share of the image that nuclei cover.'],
    ['nuclei_size', 'Nuclear size', 'The median area of a nucleus, in pixels.'],
    [
      'nuclei_size_variation',
      'Variation in nuclear size',
      'The spread of nuclear areas, relative to their mean.',
    ],
    ['nuclei_elongation', 'Nuclear elongation', 'From 0 for round nuclei towards 1 for spindles.'],
    ['nuclei_elongation_sd', 'Variation in nuclear shape', 'How much nuclei differ in elongation.'],
    ['nuclei_regularity', 'Nuclear regularity', '1 for elliptical nuclei, less for lobed or clumped ones.'],
    [
      'nuclei_alignment',
      'Nuclear alignment',
      'From 0 when nuclei point all ways to 1 when they are parallel.',
    ],
    ['nuclei_stain', 'Nuclear staining', 'The average haematoxylin of a nucleus.'],
    ['nuclei_chromatin', 'Chromatin variation', 'How much haematoxylin varies within a nucleus.'],
  ]),
  ...WHOLE_PICTURE_FEATURES,
];

/** Ruifrok and Johnston's (2001) optical densities in red, green and blue: haematoxylin, eosin, DAB. */
const STAINS = [
  [0.65, 0.7, 0.29],
  [0.07, 0.99, 0.11],
  [0.27, 0.57, 0.78],
];
const UNMIX = inverse(new Matrix(STAINS));
const DENSITY = Float32Array.from({ length: 256 }, (_, byte) => -Math.log10(Math.max(byte, 1) / 255));

/** Colour deconvolution, in optical density: six times scikit-image's `rgb2hed`. */
function amountOf(picture: Picture, stain: number): Plane {
  const [red, green, blue] = UNMIX.getColumn(stain);
  const amount = emptyPlane(picture);
  const { rgb } = picture;
  for (let i = 0; i < amount.values.length; i++) {
    const density =
      red * DENSITY[rgb[3 * i]] + green * DENSITY[rgb[3 * i + 1]] + blue * DENSITY[rgb[3 * i + 2]];
    amount.values[i] = Math.max(0, density);
  }
  return amount;
}

/** Measures a whole H&E picture. The mask shows its nuclei. */
export function measureTissue(picture: Picture): NamedMeasures {
  const haematoxylin = amountOf(picture, 0);
  const eosin = amountOf(picture, 1);
  const nuclei = findNuclei(haematoxylin);
  const features: Features = Object.assign(
    { stain_correlation: correlation(haematoxylin.values, eosin.values) ?? 0 },
    distributionStatistics('stain_haematoxylin', haematoxylin.values),
    distributionStatistics('stain_eosin', eosin.values),
    nuclearFeatures(nuclei, haematoxylin),
    measureWholePicture(picture),
  );
  return {
    features,
    mask: maskOfRegions(picture, nuclei),
    doubt: nuclei.length > 0 ? null : 'No nuclei were found.',
  };
}

export const histopathology: Extractor = {
  modality: 'histopathology',
  version: 1,
  features: HISTOPATHOLOGY_FEATURES,
  // A tile keeps its scale unless it is large.
  workingSize: { side: 1024, enlarge: false },
  outlines: false,
  measure: inOrder(HISTOPATHOLOGY_FEATURES, measureTissue),
};

/** Unscanned black is glass, also to a network. */
export const scannedHistopathology: Extractor = {
  ...histopathology,
  version: 2,
  keepsScale: true,
  measure: inOrder(HISTOPATHOLOGY_FEATURES, (picture) => {
    const unmarked = withUnscannedWhite(picture);
    return { ...measureTissue(unmarked), unmarked };
  }),
};
