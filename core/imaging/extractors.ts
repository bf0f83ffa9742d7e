import { z } from 'zod';
import type { Predictor } from '../data/blocks';
import type { DatasetOrigin, ExtractorId, FeatureInfo } from '../data/dataset';
import { DINOV2, type NetworkId } from '../data/network';
import { SURROUNDINGS_COLUMN, SURROUNDINGS_INFO } from '../data/surroundings';
import { DEFAULT_TILING } from '../data/tiles';
import { InputError } from '../errors';
import { dermoscopy, unmarkedDermoscopy } from './dermoscopy/extractor';
import { withNetwork } from './embedding/describe';
import type { Extractor } from './extractor';
import { histopathology, scannedHistopathology } from './histopathology/extractor';
import { photo } from './whole-picture';

export const modality = z.enum(['dermoscopy', 'histopathology', 'photo', 'slide']);
export type Modality = z.infer<typeof modality>;

/** What a picture is described by: the named measures, a pretrained network, or both. */
export const description = z.enum(['measures', 'network', 'both']);
export type Description = z.infer<typeof description>;

/** It measures one tile. */
const slide: Extractor = { ...scannedHistopathology, modality: 'slide', version: 1 };

/**
 * Oldest first. Whatever would give the same picture other numbers is a new version, and the old one
 * stays here for the datasets and models that it measured.
 */
const extractors: readonly Extractor[] = [
  dermoscopy,
  unmarkedDermoscopy,
  histopathology,
  scannedHistopathology,
  photo,
  slide,
];

export function findExtractor(id: ExtractorId, among = extractors): Extractor {
  const found = among.find((known) => known.modality === id.modality && known.version === id.version);
  if (found) return id.network ? withNetwork(found, id.network, id.networkOnly) : found;
  throw new InputError(
    `These features are from version ${id.version} of the ${id.modality} extractor, which this version of Consilium does not have. Update the app.`,
  );
}

/** The one that measures a new dataset. */
export function newestExtractor(kind: Modality, among = extractors): ExtractorId {
  const versions = among.flatMap((known) => (known.modality === kind ? known.version : []));
  return {
    modality: kind,
    version: Math.max(...versions),
    ...(kind === 'slide' && { tiling: DEFAULT_TILING }),
  };
}

/** The one that describes a new dataset as the user chose. */
export function chooseExtractor(
  modality: Modality,
  describe: Description,
  network: NetworkId = DINOV2,
): ExtractorId {
  const measures = newestExtractor(modality);
  if (describe === 'measures') return measures;
  return { ...measures, network, ...(describe === 'network' && { networkOnly: true }) };
}

/**
 * Gives columns that have lost it, as in an exported table, what their extractor says of them.
 * This is the only place where a block is told by a column's name.
 */
export function withBlocks<Named extends Predictor>(
  columns: readonly Named[],
  { extractor: id }: DatasetOrigin,
): Named[] {
  const isKnown = extractors.some((one) => one.modality === id?.modality && one.version === id.version);
  const described = new Map<string, FeatureInfo>(
    id && isKnown ? findExtractor(id).features.map(({ name, ...info }) => [name, info]) : [],
  );
  if (id) described.set(SURROUNDINGS_COLUMN, SURROUNDINGS_INFO);
  return columns.map((column) =>
    described.has(column.name) ? { ...column, info: described.get(column.name) } : column,
  );
}
