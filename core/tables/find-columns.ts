import type { Recipe } from '../data/recipe';
import { looseKey } from '../data/spelling';
import { InputError } from '../errors';
import type { ReadOptions } from '../formats/options';
import { namesOf, type RawTable } from '../formats/raw-table';
import { remedy } from '../notice';
import { listed } from '../wording';

export type FindColumn = (reference: string) => number;

/** Finds a column by its name, as `#N`, or by its name in another case. */
export function columnFinder(table: RawTable): FindColumn {
  const names = table.columns.map(({ name }) => name);
  const exact = new Map(names.map((name, j) => [name, j]));
  return (reference) => {
    const wanted = reference.trim();
    const position = /^#\d+$/.test(wanted) ? Number(wanted.slice(1)) - 1 : -1;
    const index =
      exact.get(wanted) ??
      (position in names ? position : names.findIndex((name) => looseKey(name) === looseKey(wanted)));
    if (index >= 0) return index;
    const isRow = table.columns[0].cells().includes(wanted);
    const absent = `There is no column "${wanted}". The columns are: ${listed(names, 20)}.`;
    if (!isRow) throw new InputError(absent);
    throw new InputError(`${absent} A row has that name.`, {
      remedies: [remedy('read samples from columns', 'transpose')],
    });
  };
}

/** Refuses a second column of a name that the earlier file had once, as nothing tells which of them is meant. */
export function checkRepeats({ columns }: RawTable, known: readonly string[]): void {
  const names = new Set(known);
  const repeat = columns.find(
    ({ name, repeats }) => repeats !== undefined && names.has(repeats) && !names.has(name),
  );
  if (repeat)
    throw new InputError(
      `The column name "${repeat.repeats}" is a duplicate, and the earlier file had it once. Rename one.`,
    );
}

/**
 * The table with each column renamed that is not `known`, but differs from an alias only by case or spacing.
 * Unless `aliases` are given, each known name that the table lacks is its own.
 */
export function respelledAs(table: RawTable, known: string[], aliases?: Recipe['formerNames']): RawTable {
  const taken = new Set(namesOf(table.columns));
  const own = new Set(known);
  const pairs = aliases ?? known.filter((name) => !taken.has(name)).map((name) => [name, name]);
  const nameOf = new Map(pairs.map(([alias, name]) => [looseKey(alias), name]));
  const columns = table.columns.map((column) => {
    const name = own.has(column.name) ? undefined : nameOf.get(looseKey(column.name));
    if (name === undefined || taken.has(name)) return column;
    taken.add(name);
    return { heading: column.name, ...column, name };
  });
  return { ...table, columns };
}

// What the user said about single columns, beside what holds for the whole file.

export interface ColumnOptions extends ReadOptions {
  /** Undefined leaves it to the cells. */
  readonly holdsTicks?: boolean;
}

/** Returns a function that gives the options of the column at an index. */
export function columnOptions(options: ReadOptions, find: FindColumn): (index: number) => ColumnOptions {
  const indexOf = (reference: string) => {
    try {
      return find(reference);
    } catch (error) {
      // A later file need not have every column of the first.
      if (options.like && error instanceof InputError) return -1;
      throw error;
    }
  };
  const own = new Map<number, ColumnOptions>();
  const change = (reference: string, changes: (earlier: ColumnOptions) => ColumnOptions) => {
    const index = indexOf(reference);
    const earlier: ColumnOptions = own.get(index) ?? options;
    own.set(index, { ...earlier, ...changes(earlier) });
  };
  const without = (token: string, tokens: readonly string[] = []) =>
    tokens.filter((other) => other.toLowerCase() !== token.toLowerCase());

  for (const [column, token] of options.missingIn ?? [])
    change(column, ({ missing = [], notMissing }) => ({
      missing: [...missing, token],
      notMissing: without(token, notMissing),
    }));
  for (const [column, token] of options.notMissingIn ?? [])
    change(column, ({ missing, notMissing = [] }) => ({
      missing: without(token, missing),
      notMissing: [...notMissing, token],
    }));
  for (const [column, holdsTicks] of options.ticks ?? []) change(column, () => ({ holdsTicks }));
  return (index) => own.get(index) ?? options;
}
