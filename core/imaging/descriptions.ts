// The words for the features that both kinds of image have.
import type { FeatureInfo } from '../data/dataset';
import { range } from '../numbers';
import { capitalised } from '../wording';
import { PAIR_DISTANCE, PATTERN_RADIUS, WAVELET_LEVELS } from './texture/texture';

export interface FeatureDescription extends FeatureInfo {
  /** The column's name. */
  readonly name: string;
}

export type Entry = readonly [name: string, title: string, meaning: string];

export function family(name: string, entries: readonly Entry[]): FeatureDescription[] {
  return entries.map(([column, title, meaning]) => ({
    name: column,
    title,
    family: name,
    meaning,
    block: 'measures',
  }));
}

export function distributionEntries(prefix: string, quantity: string, where: string): Entry[] {
  const title = capitalised(quantity);
  return [
    [`${prefix}_mean`, `${title}, mean`, `The average ${quantity} of ${where}.`],
    [`${prefix}_sd`, `${title}, spread`, `How much ${quantity} varies within ${where}.`],
    [
      `${prefix}_skew`,
      `${title}, skew`,
      `Positive when small parts of ${where} have far more ${quantity} than the rest.`,
    ],
    [`${prefix}_low`, `${title}, low end`, `The ${quantity} that 5% of ${where} falls below.`],
    [`${prefix}_high`, `${title}, high end`, `The ${quantity} that 5% of ${where} exceeds.`],
  ];
}

function pairEntries(distance: number): Entry[] {
  const at = `${distance} px`;
  return [
    ['glcm_contrast', 'Local contrast', `How much the greys of points ${at} apart differ.`],
    ['glcm_homogeneity', 'Smoothness', `How often points ${at} apart have nearly the same grey.`],
    ['glcm_energy', 'Uniformity', `High when points ${at} apart show only a few pairs of greys.`],
    ['glcm_entropy', 'Disorder', `High when points ${at} apart show many pairs of greys.`],
    ['glcm_correlation', 'Continuity', `How well a point's grey predicts the grey ${at} away.`],
  ];
}

const PATTERNS = [
  'Bright spots',
  'Bright line ends',
  'Sharp bright corners',
  'Blunt bright corners',
  'Straight edges',
  'Blunt dark corners',
  'Sharp dark corners',
  'Dark line ends',
  'Dark spots and flat areas',
];

function patternEntries(radius: number): Entry[] {
  const ring = `8 neighbours ${radius} px away`;
  return [
    ...PATTERNS.map((title, code): Entry => [
      `lbp_${code}`,
      title,
      `The share of points with a run of ${code} of their ${ring} at least as bright.`,
    ]),
    [
      `lbp_${PATTERNS.length}`,
      'Irregular patterns',
      `The share of points whose ${ring} alternate between brighter and darker.`,
    ],
  ];
}

const SCALES = ['fine', 'medium', 'coarse'];

function waveletEntries(channel: string, levels: number): Entry[] {
  return range(levels).flatMap((index): Entry[] => {
    const detail = channel === 'grey' ? 'finest detail' : `${SCALES[index]} detail in ${channel}`;
    const name = (statistic: string) => `wavelet_${channel}_${statistic}_${index + 1}`;
    return [
      [name('energy'), capitalised(detail), `The strength of ${detail} (log wavelet energy).`],
      [
        name('patchiness'),
        `${capitalised(detail)}, patchiness`,
        `High when ${detail} is confined to a few places.`,
      ],
    ];
  });
}

export const TEXTURE_FEATURES = family('Texture', [
  ...pairEntries(PAIR_DISTANCE),
  ...patternEntries(PATTERN_RADIUS),
  ...Object.entries(WAVELET_LEVELS).flatMap(([channel, levels]) => waveletEntries(channel, levels)),
]);
