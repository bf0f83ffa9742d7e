// Files without a header can be matched with one another by position alone.
import { InputError } from '../../errors';
import { earlierNames, type ReadOptions, type Warn } from '../options';
import type { RawTable } from '../raw-table';

export const isPosition = (name: string) => /^#\d+$/.test(name);

export function hadNoHeader(like: ReadOptions['like']): boolean {
  return like !== undefined && like.columns.length > 0 && like.columns.every(({ name }) => isPosition(name));
}

/** How many columns the earlier file had, with its label; 0 if they had names. */
export function earlierWidth(like: ReadOptions['like']): number {
  if (!like || !hadNoHeader(like)) return 0;
  const names = earlierNames(like).filter(isPosition);
  return names.reduce((last, name) => Math.max(last, Number(name.slice(1))), 0);
}

/** Names a headerless table's columns as the earlier file's were, so that leaving out the label shifts none. */
export function alignedByPosition(table: RawTable, { like, label }: ReadOptions, warn: Warn): RawTable {
  if (!like || !hadNoHeader(like) || table.layout?.header !== false) return table;
  const given = table.columns.length;
  const width = earlierWidth(like);
  const mayLackLabel = label === undefined && isPosition(like.label ?? '') && like.label !== `#${width}`;
  if (given === width && mayLackLabel && table.columns[width - 1].cells().every((cell) => cell === '')) {
    throw new InputError(
      'Every row ends in a delimiter, so it is unclear whether the label or the last value was left out. ' +
        'Remove the delimiter, or write NA after it.',
    );
  }
  // Labels may follow the columns of a file that had none.
  if (given === width || (given > width && !isPosition(like.label ?? ''))) return table;
  if (given !== like.columns.length || typeof label === 'string') {
    throw new InputError(
      `This file has ${given} columns and the earlier one had ${width}. Neither has a header, so they match by ` +
        'position: give the same columns in the same order, with or without the label.',
    );
  }
  warn(`The file has ${given} columns and not ${width}, so it was taken to lack the label.`);
  return { ...table, columns: table.columns.map((column, j) => ({ ...column, name: like.columns[j].name })) };
}
