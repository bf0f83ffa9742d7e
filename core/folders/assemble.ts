import { textColumn, type Column, type Dataset, type ExtractorId } from '../data/dataset';
import { InputError } from '../errors';
import { checkSize } from '../formats/raw-table';
import { findExtractor } from '../imaging/extractors';
import { listed } from '../wording';
import { annotateImages, keepingTogether, pickRows, type Annotations, type Labelling } from './annotate';
import { findDuplicates, type DuplicateSet, type Fingerprint } from './duplicates';
import type { FolderRole } from './folder-levels';

export const IMAGE_COLUMN = 'image';

export interface MeasuredImage extends Fingerprint {
  /** Its name in the dataset. */
  readonly path: string;
  /** Its path in the imported folder, if that is not its name. */
  readonly file?: string;
  /** In the catalogue's order. */
  readonly features: ArrayLike<number>;
}

export interface AssemblyInput extends Labelling {
  readonly extractor: ExtractorId;
  readonly images: readonly MeasuredImage[];
  /** Every image that was planned, so that one which is left out changes nothing for the others. */
  readonly paths?: readonly string[];
}

export interface Assembly extends Pick<Annotations, 'imagesWithoutRow' | 'rowsWithoutImage' | 'warnings'> {
  /** Row i is image i. It has a group column if the table or the folders give one, or there are duplicates. */
  readonly dataset: Dataset;
  /** The role that each level of folders was given, outermost first. */
  readonly levels: FolderRole[];
  readonly duplicates: DuplicateSet[];
}

function uniquelyNamed(columns: readonly Column[]): Column[] {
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
  const list = (sets: readonly DuplicateSet[]) =>
    listed(
      sets.map(({ images }) =>
        images
          .slice(0, 3)
          .map((i) => paths[i])
          .join(' = '),
      ),
    );
  const disputed = duplicates.filter(
    ({ images }) => new Set(images.map((i) => labels[i]).filter((label) => label >= 0)).size > 1,
  );
  return [
    ...(duplicates.length > 0 ? [`Duplicate images are kept in one fold: ${list(duplicates)}.`] : []),
    ...(disputed.length > 0 ? [`Some duplicates have different labels: ${list(disputed)}.`] : []),
  ];
}

/** Puts measured images, their labels and the table's other columns together. */
export function assembleImageDataset({
  extractor,
  images,
  paths: planned,
  ...labelling
}: AssemblyInput): Assembly {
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
  const measured = catalogue.map(({ name, ...info }, j): Column => {
    return {
      name,
      info,
      role: 'feature',
      type: 'numeric',
      values: Float64Array.from(images, ({ features }) => features[j]),
    };
  });
  const columns = uniquelyNamed([
    textColumn(IMAGE_COLUMN, 'id', paths, 'text'),
    ...measured,
    ...keepingTogether(
      known.columns.map((column) => pickRows(column, rows)),
      paths,
      duplicates,
    ),
  ]);
  return {
    dataset: {
      rows: images.length,
      columns,
      labelName: known.labelName,
      classes: known.classes,
      labels,
      origin: { extractor },
    },
    levels: known.levels.map(({ role }) => role),
    imagesWithoutRow: paths.filter((_, image) => withoutRow.has(files[image])),
    rowsWithoutImage: known.rowsWithoutImage,
    duplicates,
    warnings: [...known.warnings, ...duplicateWarnings(duplicates, paths, labels)],
  };
}
