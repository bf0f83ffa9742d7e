import { UNLABELLED, type Column, type Dataset } from '../data/dataset';
import { saysLost, unknownClasses } from '../data/missing-codes';
import { parseNumber, parsePlain, type Decimal } from '../data/number-text';
import type { Recipe } from '../data/recipe';
import { classKey, spellingsByKey } from '../data/spelling';
import { InputError } from '../errors';
import { findFollowUp } from '../evidence/follow-up';
import { missingTest, missingTestFor, takenTokens, type MissingTest } from '../formats/missing';
import type { Question, ReadOptions, Warn } from '../formats/options';
import { LIMITS } from '../limits';
import { remedy } from '../notice';
import { listed } from '../wording';
import { profile } from './profile';

export type Labels = Pick<Dataset, 'classes' | 'labels'>;

const NATURAL = new Intl.Collator('en', { numeric: true });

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

/** Where the table has follow-up time, those lost to follow-up keep their label: they are censored, and count until then. */
export function labelsBeside(
  cases: Omit<Dataset, keyof Labels>,
  ...[cells, column, decimal, options, warn]: Parameters<typeof labelsOfCells>
): Labels {
  const lost = [...new Set(cells)].filter(saysLost);
  const keeping = { ...options, notMissing: [...(options.notMissing ?? []), ...lost] };
  const isTimed =
    lost.length > 0 &&
    findFollowUp({ ...cases, ...labelsOfCells(cells, column, decimal, keeping, () => {}) });
  return labelsOfCells(cells, column, decimal, isTimed ? keeping : options, warn);
}

export function labelsOfCells(
  written: readonly string[],
  column: string,
  decimal: Decimal,
  options: ReadOptions,
  warn: Warn,
): Labels {
  const cells = cutAt(written, options.cutPoint, decimal, missingTest(options));
  const isMissing = missingTestFor(cells, options);
  const keyOf = (cell: string) => classKey(cell, decimal);
  const spellings = spellingsByKey(
    cells.filter((cell) => !isMissing(cell)),
    keyOf,
  );
  for (const token of [...(options.unlabelled ?? []), ...(options.missing ?? [])])
    spellings.delete(keyOf(token));
  const kept = new Set([...(options.notMissing ?? []), ...(options.like?.classes ?? [])].map(keyOf));
  for (const key of unknownClasses([...spellings.keys()]).filter((one) => !kept.has(one))) {
    const [name] = spellings.get(key) ?? [];
    warn(`The label "${name}" was read as unlabelled.`, remedy('read it as a class', 'notMissing', name));
    spellings.delete(key);
  }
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

/** What a cut point calls the numbers from it up. */
export const upperClass = (cutPoint: number) => `${cutPoint} or more`;

function cutAt(
  cells: readonly string[],
  cutPoint: number | undefined,
  decimal: Decimal,
  isMissing: MissingTest,
) {
  if (cutPoint === undefined) return cells;
  return cells.map((cell) => {
    const value = isMissing(cell) ? NaN : parseNumber(cell, decimal);
    return Number.isNaN(value) ? cell : value < cutPoint ? `under ${cutPoint}` : upperClass(cutPoint);
  });
}

/** More different numbers than this are a measurement, unless each is a class with cases of its own. */
const MOST_NUMBERED_CLASSES = 10;

/** Asks where to cut a label that holds many numbers. */
export function cutPointQuestion(column: Column, { cutPoint }: ReadOptions): Question | undefined {
  if (column.type !== 'numeric' || cutPoint !== undefined) return undefined;
  const { whole, distinct, present } = profile(column);
  const mayBeClasses = whole && distinct <= Math.min(LIMITS.classes, present / 4);
  if (distinct <= MOST_NUMBERED_CLASSES || mayBeClasses) return undefined;
  const sorted = column.values.toSorted().subarray(0, present);
  const middle = sorted.find((value, at) => at >= present / 2 && value > sorted[0]) ?? sorted[0];
  return {
    text: `The outcome "${column.name}" has ${distinct} different numbers, from ${sorted[0]} to ${sorted[present - 1]}. Where should it be cut into two classes? A clinical threshold is better than the median, ${middle}.`,
    remedies: [
      remedy('cut it at the median', 'cutPoint', String(middle)),
      remedy('name another label', 'label'),
    ],
    answers: [
      { text: `Cut at ${middle}`, options: { cutPoint: middle } },
      { text: 'Import without labels', options: { label: null } },
    ],
  };
}
