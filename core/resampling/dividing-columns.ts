import type { Column, Dataset } from '../data/dataset';
import { MOST_SITES } from './split';

const MOST_LISTED = 300;

/** A column that a site or a test set could be told by. */
export interface DividingColumn extends Pick<Column, 'name' | 'type'> {
  /** Null if there are too many to choose from. */
  readonly values: string[] | null;
  /** It can be cut at a number or a date. */
  readonly ordered: boolean;
}

function fewValues(column: Column): string[] | null {
  if (column.type === 'date') return null;
  if (column.type !== 'numeric') return column.levels.length <= MOST_SITES ? column.levels.toSorted() : null;
  const seen = new Set<number>();
  for (const value of column.values)
    if (!Number.isNaN(value) && seen.add(value).size > MOST_SITES) return null;
  return [...seen].sort((a, b) => a - b).map(String);
}

/** Those that describe a case come before the features, of which a wide table lists only the first. */
export function dividingColumns({ columns }: Pick<Dataset, 'columns'>): DividingColumn[] {
  const describes = ({ role, type }: Column) => role !== 'feature' || type !== 'numeric';
  return [...columns.filter(describes), ...columns.filter((column) => !describes(column))]
    .filter(({ role }) => role !== 'id')
    .slice(0, MOST_LISTED)
    .map((column) => ({
      name: column.name,
      type: column.type,
      values: fewValues(column),
      ordered: ['numeric', 'date'].includes(column.type),
    }))
    .filter(({ values, ordered }) => (values ? values.length > 1 : ordered));
}
