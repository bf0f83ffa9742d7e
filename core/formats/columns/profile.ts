import type { Column } from '../../data/dataset';
import { missingCount } from '../../data/summary';

/** Counts that the guesses about a column rest on. */
export function profile(column: Column) {
  if (column.type !== 'numeric')
    return {
      whole: false,
      distinct: column.levels.length,
      present: column.codes.length - missingCount(column),
    };
  const values = column.values.filter((value) => !Number.isNaN(value));
  return { whole: values.every(Number.isInteger), distinct: new Set(values).size, present: values.length };
}

export function isEmpty(column: Column): boolean {
  return column.type === 'numeric' ? column.values.every(Number.isNaN) : column.levels.length === 0;
}
