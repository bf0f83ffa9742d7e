import { describesMask, isLabelName, isOutcomeName } from '../data/column-names';
import type { Column } from '../data/dataset';
import { missingCount } from '../data/summary';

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

// Tells an outcome from what only looks like a label.

/** Beside a mask, or features measured within one, "Label" is the value that marks the region. It is never 0. */
export function isMaskValue(column: Column, columns: readonly Column[]): boolean {
  if (column.type !== 'numeric' || !/^label$/i.test(column.name)) return false;
  const marksRegions = column.values.every(
    (value) => Number.isNaN(value) || (Number.isInteger(value) && value >= 1),
  );
  return marksRegions && columns.some(({ name }) => describesMask(name));
}

export const isTwoValued = (column: Column) =>
  (column.type === 'categorical' || profile(column).whole) && profile(column).distinct === 2;

export const isYesNoOutcome = (column: Column) =>
  (isOutcomeName(column.name) || isLabelName(column.name)) && isTwoValued(column);
