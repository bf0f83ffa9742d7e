import { UNLABELLED, type Dataset } from '../data/dataset';
import { parsePlain, type Decimal } from '../data/number-text';
import type { Recipe } from '../data/recipe';
import { classKey, looseKey, spellingsByKey } from '../data/spelling';
import { InputError } from '../errors';
import { missingTestFor, takenTokens } from '../formats/missing';
import type { ReadOptions, Warn } from '../formats/options';
import { LIMITS } from '../limits';
import { remedy } from '../notice';
import { listed } from '../wording';

export type Labels = Pick<Dataset, 'classes' | 'labels'>;

const NATURAL = new Intl.Collator('en', { numeric: true });
const UNDECIDED =
  /^(unknown|unlabell?ed|pending|tbd|missing|not known|not available|n\.?d|n\/?a|-?999+|-99)$/;

/** The commonest spelling; but +1 and 1.0 are called 1. */
function className([commonest]: readonly string[], decimal: Decimal): string {
  const value = parsePlain(commonest, decimal);
  return Number.isSafeInteger(value) && !/^0\d/.test(commonest) ? String(value) : commonest;
}

/** Numbers in order of size, then words. */
function compareNames(a: string, b: string): number {
  const [x, y] = [a, b].map((name) => parsePlain(name, '.'));
  return Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || x - y || NATURAL.compare(a, b);
}

export function labelsOfCells(
  cells: readonly string[],
  column: string,
  decimal: Decimal,
  options: ReadOptions,
  warn: Warn,
): Labels {
  const isMissing = missingTestFor(cells, options);
  const keyOf = (cell: string) => classKey(cell, decimal);
  const spellings = spellingsByKey(
    cells.filter((cell) => !isMissing(cell)),
    keyOf,
  );
  for (const token of [...(options.unlabelled ?? []), ...(options.missing ?? [])])
    spellings.delete(keyOf(token));
  if (spellings.size > LIMITS.classes) {
    throw new InputError(
      `The label column "${column}" has ${spellings.size} different values, past the limit of ${LIMITS.classes} classes. Choose a column of classes.`,
    );
  }
  const classes = [...spellings.values()]
    .map((spelled) => ({ spelled, name: className(spelled, decimal) }))
    .sort((a, b) => compareNames(a.name, b.name));
  for (const { spelled, name } of classes) {
    if (spelled.length > 1)
      warn(`The labels ${listed(spelled.map((cell) => `"${cell}"`))} were read as one class, "${name}".`);
    if (UNDECIDED.test(looseKey(name)))
      warn(`"${name}" was read as a class.`, remedy('read it as unlabelled', 'unlabelled', name));
  }
  for (const token of takenTokens(cells, options)) {
    warn(`The label "${token}" was read as unlabelled.`, remedy('read it as a class', 'notMissing', token));
  }
  const indexOf = new Map(
    classes.flatMap(({ spelled }, index) => spelled.map((cell) => [cell, index] as const)),
  );
  return {
    classes: classes.map(({ name }) => name),
    labels: Int32Array.from(cells, (cell) => indexOf.get(cell) ?? UNLABELLED),
  };
}

/** Gives each class the name that its spelling stands for. Those in `order` come first, with cases or without. */
export function respellClasses<Labels extends Pick<Dataset, 'classes' | 'labels'>>(
  labelled: Labels,
  spellings: Recipe['classSpellings'],
  order: readonly string[] = [],
): Labels {
  const nameOf = new Map([
    ...spellings.map(([spelling, name]) => [classKey(spelling), name] as const),
    ...order.map((name) => [classKey(name), name] as const),
  ]);
  if (nameOf.size === 0) return labelled;
  const names = labelled.classes.map((name) => nameOf.get(classKey(name)) ?? name);
  const classes = [...new Set([...order, ...names])];
  const indexOf = names.map((name) => classes.indexOf(name));
  return { ...labelled, classes, labels: labelled.labels.map((label) => indexOf[label] ?? label) };
}
