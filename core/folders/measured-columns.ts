import type { Column, Dataset, ExtractorId } from '../data/dataset';
import type { NetworkId } from '../data/network';
import { InputError } from '../errors';
import { checkSize } from '../formats/raw-table';
import { networkFeatures } from '../imaging/embedding/describe';
import { findExtractor } from '../imaging/extractors';

/** The extractor that measured a dataset, which alone may add to it or measure it again. */
export function ownExtractor({ extractor }: Dataset['origin']): ExtractorId {
  if (!extractor) throw new InputError('This dataset was not made from images.');
  return extractor;
}

/** The columns with the measured features of some rows replaced. */
export function withMeasurements(
  columns: readonly Column[],
  extractor: ExtractorId,
  measured: readonly { row: number; features: ArrayLike<number> }[],
): Column[] {
  const positions = new Map(findExtractor(extractor).features.map(({ name }, index) => [name, index]));
  return columns.map((column) => {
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
  const added = networkFeatures(network).map(({ name, ...info }, j): Column => {
    return {
      name,
      info,
      role: 'feature',
      type: 'numeric',
      values: Float64Array.from(embeddings, (row) => row[j]),
    };
  });
  const after = table.columns.findLastIndex(({ info }) => info) + 1;
  return {
    ...table,
    columns: table.columns.toSpliced(after, 0, ...added),
    origin: { ...table.origin, extractor: { ...extractor, network } },
  };
}
