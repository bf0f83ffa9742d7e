import { appendRows } from '../data/append';
import { cellValue, columnWithRole, textColumn, type Column, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { range } from '../numbers';
import { extractorOf, featureCatalogue, type Modality } from './catalogue';
import { findDuplicates, mergeGroups, type DuplicateSet, type Fingerprint } from './duplicates';

/** The modality of a dataset whose features this version can add to or measure again. */
export function extendableModality({ extractor }: Dataset['origin']): Modality {
  if (!extractor) throw new InputError('This dataset was not made from images.');
  if (extractor.version !== extractorOf(extractor.modality).version) {
    throw new InputError(
      'This dataset was measured by another version of Consilium. Import its images again as a new dataset.',
    );
  }
  return extractor.modality;
}

function groupsOf(dataset: Dataset): (string | null)[] {
  const column = columnWithRole(dataset, 'group');
  return range(dataset.rows).map((row) => (column ? (cellValue(column, row)?.toString() ?? null) : null));
}

/** `more` below `dataset`. `images` has every image of both, so that duplicates across the two share a group. */
export function appendImages(
  dataset: Dataset,
  more: Dataset,
  images: readonly (Fingerprint & { path: string })[],
): { dataset: Dataset; duplicates: DuplicateSet[] } {
  const joined = appendRows(dataset, more);
  const duplicates = findDuplicates(images);
  const stated = columnWithRole(dataset, 'group') ?? columnWithRole(more, 'group');
  if (!stated && duplicates.length === 0) return { dataset: joined, duplicates };

  // A patient whom duplicates have already merged into "A + B" must find that group again.
  const earlier = groupsOf(dataset);
  const mergedInto = new Map(
    earlier.flatMap((group) => group?.split(' + ').map((part) => [part, group] as const) ?? []),
  );
  const groups = [...earlier, ...groupsOf(more).map((group) => mergedInto.get(group ?? '') ?? group)];
  const column = textColumn(
    stated?.name ?? 'group',
    'group',
    mergeGroups(
      images.map(({ path }) => path),
      groups,
      duplicates,
    ),
    'text',
  );
  return {
    dataset: { ...joined, columns: [...joined.columns.filter(({ name }) => name !== column.name), column] },
    duplicates,
  };
}

/** The columns with the measured features of some rows replaced. */
export function withMeasurements(
  columns: readonly Column[],
  modality: Modality,
  measured: readonly { row: number; features: readonly number[] }[],
): Column[] {
  const positions = new Map(featureCatalogue(modality).map(({ name }, index) => [name, index]));
  return columns.map((column) => {
    const position = positions.get(column.name);
    if (position === undefined || column.type !== 'numeric') return column;
    const values = column.values.slice();
    for (const { row, features } of measured) values[row] = features[position];
    return { ...column, values };
  });
}
