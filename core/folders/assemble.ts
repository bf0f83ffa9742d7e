import { cellTexts } from '../changes/update/match-cases';
import {
  cellsOf,
  textColumn,
  type Column,
  type Dataset,
  type ExtractorId,
  type FeatureInfo,
} from '../data/dataset';
import { pickRows } from '../data/edit-column';
import type { NetworkId } from '../data/network';
import { isSurroundings, surroundingsColumn } from '../data/surroundings';
import { InputError } from '../errors';
import { withFoundPatient } from '../evidence/settle';
import { checkSize } from '../formats/raw-table';
import { networkFeatures } from '../imaging/embedding/describe';
import { findExtractor } from '../imaging/extractors';
import { listed } from '../wording';
import { findDuplicates, type DuplicateSet, type Fingerprint } from './duplicates';
import { annotateImages, keepingTogether, type Labelling } from './import-plan';

export const IMAGE_COLUMN = 'image';

export interface NamedImage extends Fingerprint {
  /** Its name in the dataset. */
  readonly path: string;
  /** Its path in its folder, if another image had that name. */
  readonly file?: string;
}

export interface MeasuredImage extends NamedImage {
  /** In the catalogue's order. */
  readonly features: ArrayLike<number>;
  readonly surroundings: string;
}

/** A column for each feature of a catalogue, from a row of them for each image. */
function measuredColumns(
  catalogue: readonly ({ name: string } & FeatureInfo)[],
  rows: readonly ArrayLike<number>[],
) {
  return catalogue.map(({ name, ...info }, j): Column => {
    const values = Float64Array.from(rows, (row) => row[j]);
    return { name, info, role: 'feature', type: 'numeric', values };
  });
}

export interface AssemblyInput extends Labelling {
  readonly extractor: ExtractorId;
  readonly images: readonly MeasuredImage[];
  /** Every image that was planned, so that one which is left out changes nothing for the others. */
  readonly paths?: readonly string[];
}

export function uniquelyNamed(columns: readonly Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map((column) => {
    let { name } = column;
    while (taken.has(name)) name += '_';
    taken.add(name);
    return { ...column, name };
  });
}

function duplicateWarnings(
  duplicates: readonly DuplicateSet[],
  paths: readonly string[],
  labels: Int32Array,
): string[] {
  const shown = ({ images }: DuplicateSet) => images.slice(0, 3).map((i) => paths[i]);
  const list = (sets: readonly DuplicateSet[]) => listed(sets.map((set) => shown(set).join(' = ')));
  const disputed = duplicates.filter(
    ({ images }) => new Set(images.map((i) => labels[i]).filter((label) => label >= 0)).size > 1,
  );
  return [
    ...(duplicates.length > 0 ? [`Duplicate images are kept in one fold: ${list(duplicates)}.`] : []),
    ...(disputed.length > 0 ? [`Some duplicates have different labels: ${list(disputed)}.`] : []),
  ];
}

/** Puts measured images, their labels and the table's other columns together. */
export function assembleImageDataset({ extractor, images, paths: planned, ...labelling }: AssemblyInput) {
  if (images.length === 0) throw new InputError('There are no readable images to make a dataset from.');
  const catalogue = findExtractor(extractor).features;
  checkSize(images.length, catalogue.length);
  const paths = images.map(({ path }) => path);
  const files = images.map(({ path, file }) => file ?? path);
  const known = annotateImages(planned ?? files, labelling);
  const rowOf = new Map((planned ?? files).map((file, row) => [file, row]));
  const rows = files.flatMap((file) => rowOf.get(file) ?? []);
  const labels = Int32Array.from(rows, (row) => known.labels[row]);
  const withoutRow = new Set(known.imagesWithoutRow);
  const duplicates = findDuplicates(images);
  const measurements = images.map(({ features }) => features);
  const described = known.columns.map((column) => pickRows(column, rows));
  const measured = [
    textColumn(IMAGE_COLUMN, 'id', paths, 'text'),
    ...measuredColumns(catalogue, measurements),
    surroundingsColumn(images.map(({ surroundings }) => surroundings)),
  ];
  const { labelName, classes } = known;
  const ofPatients: string[] = [];
  const table = { rows: images.length, columns: uniquelyNamed([...measured, ...described]) };
  const found = withFoundPatient({ ...table, labelName, classes, labels, origin: { extractor } }, (text) =>
    ofPatients.push(text),
  );
  const together = keepingTogether(found.columns.slice(measured.length), paths, duplicates);
  const dataset: Dataset = { ...found, columns: uniquelyNamed([...measured, ...together]) };
  return {
    /** Row i is image i. It has a group column if the table or the folders give one, or there are duplicates. */
    dataset,
    /** The role that each level of folders was given, outermost first. */
    levels: known.levels.map(({ role }) => role),
    imagesWithoutRow: paths.filter((_, image) => withoutRow.has(files[image])),
    rowsWithoutImage: known.rowsWithoutImage,
    duplicates,
    warnings: [...known.warnings, ...ofPatients, ...duplicateWarnings(duplicates, paths, labels)],
  };
}

/** The extractor that measured a dataset, which alone may add to it or measure it again. */
export function ownExtractor({ extractor }: Dataset['origin']): ExtractorId {
  if (!extractor) throw new InputError('This dataset was not made from images.');
  return extractor;
}

/** The columns with the measured features of some rows replaced. */
export function withMeasurements(
  columns: readonly Column[],
  extractor: ExtractorId,
  measured: readonly ({ row: number } & Pick<MeasuredImage, 'features' | 'surroundings'>)[],
): Column[] {
  const positions = new Map(findExtractor(extractor).features.map(({ name }, index) => [name, index]));
  return columns.map((column) => {
    if (isSurroundings(column)) {
      const cells = cellTexts(column, cellsOf(column).length);
      for (const { row, surroundings } of measured) cells[row] = surroundings;
      return { ...surroundingsColumn(cells), role: column.role };
    }
    const position = positions.get(column.name);
    if (position === undefined || column.type !== 'numeric') return column;
    const values = column.values.slice();
    for (const { row, features } of measured) values[row] = features[position];
    return { ...column, values };
  });
}

type Table = Pick<Dataset, 'rows' | 'columns' | 'origin'>;

/** Refuses before the long work what would be refused after it. */
export function checkRoomForNetwork({ rows, columns, origin }: Table, network: NetworkId): void {
  if (origin.extractor?.network) throw new InputError('This dataset already has a network’s features.');
  if (origin.extractor?.tiling)
    throw new InputError('A network describes slides tile by tile. Import them again, with the network.');
  checkSize(rows, columns.length + network.features);
  const names = new Set(networkFeatures(network).map(({ name }) => name));
  const clash = columns.find(({ name }) => names.has(name));
  if (clash) throw new InputError(`The dataset has a column named "${clash.name}". Rename it first.`);
}

/** The network's columns follow the named measures, as they do in a new dataset. */
export function withNetworkColumns<T extends Table>(
  table: T,
  extractor: ExtractorId,
  network: NetworkId,
  embeddings: readonly ArrayLike<number>[],
): T {
  const added = measuredColumns(networkFeatures(network), embeddings);
  const after = table.columns.findLastIndex(({ info }) => info?.block === 'measures') + 1;
  return {
    ...table,
    columns: table.columns.toSpliced(after, 0, ...added),
    origin: { ...table.origin, extractor: { ...extractor, network } },
  };
}
