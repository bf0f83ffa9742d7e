import { UNLABELLED, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { missingTestFor } from './missing';
import { parseNumber, parsePlain, type Decimal } from './numbers';
import { listed, type Findings, type ReadOptions } from './options';
import { looseKey, spellingsByKey } from './spelling';

export type Labels = Pick<Dataset, 'classes' | 'labels'>;

const NATURAL = new Intl.Collator('en', { numeric: true });
const UNDECIDED = /^(unknown|unlabell?ed|pending|tbd|missing|not known|not available|n\.?d|-?999+|-99)$/;

/** Names with one key are one class: case and spacing do not count, and 1.0 is 1. */
export function classKey(name: string, decimal: Decimal = '.'): string {
  const value = parseNumber(name, decimal);
  return Number.isNaN(value) ? looseKey(name) : String(value);
}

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
  findings: Findings,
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
      findings.warnings.push(
        `The labels ${listed(spelled.map((cell) => `"${cell}"`))} were read as one class, "${name}".`,
      );
    if (UNDECIDED.test(looseKey(name)))
      findings.warnings.push(
        `"${name}" was read as a class. If it means unlabelled, say so (--unlabelled "${name}").`,
      );
  }
  for (const token of new Set(cells.filter((cell) => /^(na|null|-)$/i.test(cell) && isMissing(cell)))) {
    findings.warnings.push(
      `The label "${token}" was read as unlabelled. If it is a class, take it off the missing tokens (--not-missing "${token}").`,
    );
  }
  const indexOf = new Map(
    classes.flatMap(({ spelled }, index) => spelled.map((cell) => [cell, index] as const)),
  );
  return {
    classes: classes.map(({ name }) => name),
    labels: Int32Array.from(cells, (cell) => indexOf.get(cell) ?? UNLABELLED),
  };
}
