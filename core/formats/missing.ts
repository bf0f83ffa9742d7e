import type { Dataset } from '../data/dataset';
import { recipeOf, type Recipe } from '../data/recipe';
import { DEFAULT_MISSING, type ReadOptions } from './options';
import { mergeOptions, valueRulesOf } from './remembered-options';

export type MissingTest = (cell: string) => boolean;

export function missingTokens({ missing = [], notMissing = [] }: ReadOptions): string[] {
  const kept = new Set(notMissing.map((token) => token.toLowerCase()));
  return [...new Set([...DEFAULT_MISSING, ...missing])].filter((token) => !kept.has(token.toLowerCase()));
}

export function missingTest(options: ReadOptions): MissingTest {
  const tokens = new Set(['', ...missingTokens(options).map((token) => token.toLowerCase())]);
  return (cell) => tokens.has(cell.toLowerCase());
}

/** For a column of words. Beside "+", a dash is a negative finding and not a gap. */
export function missingTestFor(cells: readonly string[], options: ReadOptions): MissingTest {
  if (!cells.some((cell) => /^\++$/.test(cell))) return missingTest(options);
  const dashes = ['-', '–', '—'].filter((dash) => !options.missing?.includes(dash));
  return missingTest({ ...options, notMissing: [...(options.notMissing ?? []), ...dashes] });
}

/** The tokens among some words that are missing by default alone, and could well be meant as values. */
export function takenTokens(cells: readonly string[], options: ReadOptions): string[] {
  const doubtful = [...new Set(cells)].filter((cell) => /^(na|n\/a|null|-)$/i.test(cell));
  if (doubtful.length === 0) return [];
  return doubtful.filter(missingTestFor(cells, options)).filter((token) => !options.missing?.includes(token));
}

/** The options for a format in which only the user's own tokens mean missing. */
export function withoutDefaultMissing(options: ReadOptions): ReadOptions {
  const defaults = DEFAULT_MISSING.filter((token) => !options.missing?.includes(token));
  return { ...options, notMissing: [...(options.notMissing ?? []), ...defaults] };
}

/** The dataset's recipe, which also says that each value it holds is one, though it may be spelled as N/A or a dash. */
export function recipeKeepingValues({ columns, classes, origin }: Dataset, label: string | null): Recipe {
  const recipe = recipeOf(origin);
  const isMissing = missingTest(valueRulesOf(recipe.options));
  const kept = (name: string, values: readonly string[]) =>
    values.filter(isMissing).map((value) => [name, value]);
  const notMissingIn = [
    ...columns.flatMap((column) => (column.type === 'numeric' ? [] : kept(column.name, column.levels))),
    ...(label === null ? [] : kept(label, classes)),
  ];
  return notMissingIn.length > 0
    ? { ...recipe, options: mergeOptions(recipe.options, { notMissingIn }) }
    : recipe;
}
