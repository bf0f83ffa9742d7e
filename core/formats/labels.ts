import { cellValue, UNLABELLED, type Column, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { range } from '../numbers';
import { parseNumber, type Decimal } from './numbers';
import type { Findings, ReadOptions } from './options';
import type { RawTable } from './raw-table';
import { missingTest } from './typing';

export type Labels = Pick<Dataset, 'classes' | 'labels'>;

const NATURAL = new Intl.Collator('en', { numeric: true });

/** Names with one key are one class: case and spacing do not count, and 1.0 is 1. */
export function classKey(name: string, decimal: Decimal = '.'): string {
  const value = parseNumber(name, decimal);
  return Number.isNaN(value) ? name.normalize().toLowerCase().replace(/\s+/g, ' ').trim() : String(value);
}

export function labelsOfCells(
  cells: readonly string[],
  column: string,
  decimal: Decimal,
  options: ReadOptions,
  findings: Findings,
): Labels {
  const isMissing = missingTest(options);
  const unlabelled = new Set(options.unlabelled?.map((name) => classKey(name, decimal)));
  const counts = new Map<string, number>();
  for (const cell of cells) if (!isMissing(cell)) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  const spellings = new Map<string, string[]>();
  for (const [cell] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = classKey(cell, decimal);
    if (!unlabelled.has(key)) spellings.set(key, [...(spellings.get(key) ?? []), cell]);
  }
  if (spellings.size > LIMITS.classes) {
    throw new InputError(
      `The label column "${column}" has ${spellings.size} different values, past the limit of ${LIMITS.classes} classes. Choose a column of classes.`,
    );
  }
  const classes = [...spellings]
    .map(([key, spelled]) => ({ spelled, name: Number.isFinite(Number(key)) ? key : spelled[0] }))
    .sort((a, b) => Number(a.name) - Number(b.name) || NATURAL.compare(a.name, b.name));
  for (const { spelled, name } of classes.filter(({ spelled }) => spelled.length > 1)) {
    findings.warnings.push(
      `The labels ${spelled.map((cell) => `"${cell}"`).join(', ')} were read as one class, "${name}".`,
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

const isFlag = (column: Column) =>
  column.type === 'numeric' &&
  column.values.every((value) => value === 0 || value === 1 || Number.isNaN(value));

/** Flag columns with at most one set in a row: all of a file's features, or a last few that share a prefix. */
export function guessOneHot(columns: readonly Column[], features: readonly number[], rows: number): number[] {
  const prefix = /^(class|label|diagnosis|target|outcome|dx)[_=:. ]/i;
  const prefixed = features.filter((j) => prefix.test(columns[j].name));
  const trailing = features.slice(features.findLastIndex((j) => !isFlag(columns[j])) + 1);
  const setIn = (set: readonly number[], row: number) =>
    set.filter((j) => cellValue(columns[j], row) === 1).length;
  const exclusive = (set: readonly number[]) =>
    set.length >= 2 &&
    set.length <= LIMITS.classes &&
    set.every((j) => isFlag(columns[j])) &&
    range(rows).every((row) => setIn(set, row) <= 1);
  if (exclusive(prefixed)) return prefixed;
  const complete = () =>
    trailing.length === features.length || range(rows).every((row) => setIn(trailing, row) === 1);
  return exclusive(trailing) && complete() ? trailing : [];
}

/** The name of the set column in each row. */
export function oneHotCells(
  table: RawTable,
  flags: readonly Column[],
  options: ReadOptions,
  findings: Findings,
): string[] {
  const wrong = flags.find((column) => !isFlag(column));
  if (wrong)
    throw new InputError(
      `Column "${wrong.name}" cannot be part of a one-hot label: it holds more than 0 and 1.`,
    );
  const names = flags.map(({ name }) =>
    name.replace(/^(class|label|diagnosis|target|outcome|dx)[_=:. ]/i, ''),
  );
  const zeros: number[] = [];
  const cells = range(table.rows).map((row) => {
    const set = names.filter((_, j) => cellValue(flags[j], row) === 1);
    if (set.length > 1)
      throw new InputError(`The row at ${table.place(row)} is marked as both ${set.join(' and ')}.`);
    if (set.length > 0 || flags.every((column) => cellValue(column, row) === null)) return set[0] ?? '';
    zeros.push(row);
    return options.allZero ?? '';
  });
  findings.warnings.push(
    `The columns ${flags.map(({ name }) => name).join(', ')} were read as a one-hot label.`,
  );
  if (zeros.length > 0 && options.allZero === undefined) {
    findings.questions.push({
      text: `${zeros.length} rows (first at ${table.place(zeros[0])}) have 0 in every one-hot label column (${names.join(', ')}). Are they another class, or unlabelled?`,
      flags: 'Name their class with --all-zero CLASS, or give --all-zero "" if they are unlabelled.',
      answers: [
        { text: 'They are another class', options: { allZero: 'other' } },
        { text: 'They are unlabelled', options: { allZero: '' } },
      ],
    });
  }
  return cells;
}
