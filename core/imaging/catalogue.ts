import { z } from 'zod';
import { DERMOSCOPY_FEATURES } from './dermoscopy/descriptions';
import type { FeatureDescription } from './descriptions';
import { HISTOPATHOLOGY_FEATURES } from './histopathology/descriptions';

export const modality = z.enum(['dermoscopy', 'histopathology']);
export type Modality = z.infer<typeof modality>;

/** Raise a version whenever the same picture would give other numbers: models refuse any but their own. */
const EXTRACTORS = {
  dermoscopy: { version: 1, features: DERMOSCOPY_FEATURES },
  histopathology: { version: 1, features: HISTOPATHOLOGY_FEATURES },
};

/** As a dataset's origin records it. */
export function extractorOf(kind: Modality): { modality: Modality; version: number } {
  return { modality: kind, version: EXTRACTORS[kind].version };
}

/** As a feature table spells it: "dermoscopy/1". */
export function extractorVersion(kind: Modality): string {
  return `${kind}/${EXTRACTORS[kind].version}`;
}

/** The features, in the order in which they are measured and stored. */
export function featureCatalogue(kind: Modality): readonly FeatureDescription[] {
  return EXTRACTORS[kind].features;
}
