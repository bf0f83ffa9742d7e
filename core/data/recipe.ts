import { z } from 'zod';
import { versionedObject } from '../stored';
import { unitOfName } from './units';

const pairs = z.array(z.tuple([z.string(), z.string()])).default([]);

/** How a dataset's files were read. It and its models read the next file in the same way. */
export const recipe = versionedObject('recipe', {
  /** The reading options that hold for every file of a study. `formats`, a floor above, knows what they mean. */
  options: z.record(z.string(), z.unknown()).default({}),
  /** A column, and the unit that its cells were written with. */
  units: pairs,
  /** What a file may call a column, and its name here. */
  formerNames: pairs,
  /** What a file may call a class, and its name here. A dataset's follow from its label log. */
  classSpellings: pairs,
  /** The columns that a user chose to recognise cases by. */
  caseKey: z.array(z.string()).optional(),
  /** Of images: what each level of folders stood for, outermost first. */
  folderRoles: z.array(z.string()).optional(),
});
export type Recipe = z.infer<typeof recipe>;

export const recipeOf = (origin: { recipe?: Recipe }): Recipe => origin.recipe ?? recipe.parse({});

export function withRecipe<Origin extends { recipe?: Recipe }>(
  origin: Origin,
  changes: Partial<Recipe>,
): Origin {
  return { ...origin, recipe: { ...recipeOf(origin), ...changes } };
}

/** What a user may say of a column, against the evidence or where there is none. */
export const confirmation = z.tuple([
  z.string(),
  z.enum(['known-beforehand', 'no-patient', 'not-filled', 'identifier', 'no-identifier']),
]);
export type Confirmation = z.infer<typeof confirmation>;

/** Oldest first. */
export const confirmations = (origin: { recipe?: Recipe } | undefined) =>
  z.array(confirmation).catch([]).parse(origin?.recipe?.options.confirmed);

/** The columns of which the user has said this. */
export const confirmedColumns = (origin: { recipe?: Recipe } | undefined, what: Confirmation[1]) =>
  new Set(confirmations(origin).flatMap(([column, own]) => (own === what ? column : [])));

/** A column's name, with the unit that its cells were written with. */
export function withUnit(name: string, origin: { recipe?: Recipe }): string {
  const unit = origin.recipe?.units.find(([column]) => column === name)?.[1];
  return unit && !unitOfName(name) ? `${name} (${unit})` : name;
}
