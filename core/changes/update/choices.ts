import { z } from 'zod';
import { namesCases, type Column, type Dataset } from '../../data/dataset';
import { recipeOf, withRecipe } from '../../data/recipe';
import { looseKey } from '../../data/spelling';
import { recipeKeepingValues } from '../../formats/missing';
import { earlierTableOf, type ReadOptions } from '../../formats/options';
import { respellClasses } from '../../tables/labels';

/** The kinds of thing that a file can bring, which are taken or left as a whole. */
export const offerKind = z.enum([
  'newCases',
  'cells',
  'labels',
  'emptiedCells',
  'correctedCells',
  'readerLabels',
  'removedCases',
  'erasedCases',
  'identicalRows',
]);
export type OfferKind = z.infer<typeof offerKind>;

/** What would undo someone's work, or could double a case, is left unless it is asked for. */
const TAKEN_BY_DEFAULT: readonly OfferKind[] = ['newCases', 'cells', 'labels'];

const verdict = z.enum(['new', 'correction']);
export type Verdict = z.infer<typeof verdict>;

const pairs = z.array(z.tuple([z.string(), z.string()]));

export const updateChoices = z
  .strictObject({
    take: z.partialRecord(offerKind, z.boolean()),
    /** Rows of the file, from 0, of which nothing is taken. */
    skippedRows: z.array(z.int()),
    skippedColumns: z.array(z.string()),
    /** A class or column that is new in the file, and the dataset's own that it stands for. */
    classAs: pairs,
    columnAs: pairs,
    /** The columns that together name a case. */
    key: z.array(z.string()),
    /** What a doubtful row of the file is, and what those are that are not listed. */
    verdicts: z.array(z.tuple([z.int(), verdict])),
    otherVerdicts: verdict,
  })
  .partial();
export type UpdateChoices = z.infer<typeof updateChoices>;

export const takes = ({ take }: UpdateChoices, kind: OfferKind) =>
  take?.[kind] ?? TAKEN_BY_DEFAULT.includes(kind);

/** A table's id and group. Images are known by their contents. */
export const ownerColumns = ({ columns, origin }: Dataset) =>
  columns.filter(
    (column): column is Column & { role: 'id' | 'group' } => !origin.extractor && namesCases(column.role),
  );

/** The options to read a dataset's next file with. A column that it has keeps its role and type. */
export function continuing(dataset: Dataset, given: ReadOptions, choices: UpdateChoices = {}): ReadOptions {
  const { classAs = [], columnAs = [] } = choices;
  const earlier = recipeKeepingValues(dataset, dataset.labelName);
  const like = earlierTableOf(dataset);
  const own = new Set(dataset.columns.map(({ name }) => looseKey(name)));
  const isNew = ([name]: [string, string]) => !own.has(looseKey(name));
  const has = (wanted: string) => dataset.columns.some(({ role }) => role === wanted);
  const renamedOwners = ownerColumns(dataset).flatMap(({ name, role }): [string, string][] =>
    given[role] ? [[given[role], name]] : [],
  );
  const recipe = {
    ...earlier,
    formerNames: [...earlier.formerNames, ...columnAs, ...renamedOwners.filter(isNew)],
    classSpellings: [...earlier.classSpellings, ...classAs],
  };
  return {
    ...given,
    roles: given.roles?.filter(isNew),
    types: given.types?.filter(isNew),
    ...(has('id') && { id: undefined }),
    ...(has('group') && { group: undefined }),
    like: { ...like, recipe },
  };
}

/** Cases that have been read already, under the dataset's names for their classes and columns. */
export function withChosenNames(
  file: Dataset,
  dataset: Dataset,
  { classAs = [], columnAs = [] }: UpdateChoices,
): Dataset {
  const nameOf = new Map(columnAs);
  const renamed = {
    ...file,
    columns: file.columns.map((column) => ({ ...column, name: nameOf.get(column.name) ?? column.name })),
    origin: withRecipe(file.origin, { formerNames: [...recipeOf(file.origin).formerNames, ...columnAs] }),
  };
  return respellClasses(renamed, [...recipeOf(dataset.origin).classSpellings, ...classAs]);
}
