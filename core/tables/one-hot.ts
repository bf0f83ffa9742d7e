// Labels that are spelled as one column of flags for each class.
import { isCheckboxName, isSexName } from '../data/column-names';
import type { Column } from '../data/dataset';
import { InputError } from '../errors';
import type { Findings, ReadOptions } from '../formats/options';
import type { RawTable } from '../formats/raw-table';
import { LIMITS } from '../limits';
import { notice, remedy } from '../notice';
import { range, sum } from '../numbers';
import { listed } from '../wording';
import { isTick } from './typing';

const TRUTHS = [/^(false|no|unchecked)$/i, /^(true|yes|checked)$/i];
const PREFIX = /^(class|label|diagnosis|target|outcome|dx)[_=:. ]+/i;
/** Flags that were set independently would meet in at least this many rows; classes never do. */
const CHANCE_MEETINGS = 5;

/** 1, 0 or NaN for each row, if the column holds only 0 and 1, or words for them. */
function flagsOf(column: Column): Float64Array | undefined {
  if (column.type === 'numeric')
    return column.values.every((value) => value === 0 || value === 1 || Number.isNaN(value))
      ? column.values
      : undefined;
  const truths = column.levels.map((level) =>
    isTick(level) ? 1 : TRUTHS.findIndex((truth) => truth.test(level)),
  );
  return truths.includes(-1) ? undefined : Float64Array.from(column.codes, (code) => truths[code] ?? NaN);
}

function exclusion(columns: readonly Column[]) {
  const flags = columns.map(flagsOf).filter((values) => values !== undefined);
  if (flags.length < Math.max(2, columns.length) || flags.length > LIMITS.classes) return undefined;
  const setInRow = range(flags[0].length).map((row) => flags.filter((values) => values[row] === 1).length);
  if (setInRow.some((count) => count > 1)) return undefined;
  const totals = flags.map((values) => values.filter((value) => value === 1).length);
  const meetings = (sum(totals) ** 2 - sum(totals.map((total) => total ** 2))) / 2 / setInRow.length;
  return { complete: !setInRow.includes(0), beyondChance: meetings >= CHANCE_MEETINGS };
}

/** Flag columns with at most one set in a row: those that share a prefix, or the last few features. */
export function guessOneHot(columns: readonly Column[], features: readonly number[]): number[] {
  const exclusionOf = (set: readonly number[]) => exclusion(set.map((j) => columns[j]));
  const prefixed = features.filter((j) => PREFIX.test(columns[j].name));
  if (exclusionOf(prefixed)) return prefixed;
  let count = 1;
  while (count < features.length && exclusionOf(features.slice(-count - 1))) count++;
  const last = features.slice(-count);
  // Boxes of which any number may be ticked describe a case, even if no case has two.
  const verdict = last.some((j) => isSexName(columns[j].name) || isCheckboxName(columns[j].name))
    ? undefined
    : exclusionOf(last);
  return verdict && (count === features.length || verdict.complete || verdict.beyondChance) ? last : [];
}

/** The name of the set column in each row. */
export function oneHotCells(
  table: RawTable,
  columns: readonly Column[],
  options: ReadOptions,
  findings: Findings,
): string[] {
  const flags = columns.map((column) => {
    const values = flagsOf(column);
    if (values) return values;
    throw new InputError(
      `Column "${column.name}" cannot be part of a one-hot label: it holds more than ticks, or 0 and 1.`,
    );
  });
  const names = columns.map(({ name }) => /\(choice=(.+)\)$/.exec(name)?.[1] ?? name.replace(PREFIX, ''));
  const zeros: number[] = [];
  const cells = range(table.rows).map((row) => {
    const set = names.filter((_, j) => flags[j][row] === 1);
    if (set.length > 1)
      throw new InputError(`The row at ${table.place(row)} is marked as both ${set.join(' and ')}.`);
    if (set.length > 0 || flags.some((values) => Number.isNaN(values[row]))) return set[0] ?? '';
    zeros.push(row);
    return options.allZero ?? '';
  });
  findings.warnings.push(
    notice(
      `The columns ${listed(columns.map(({ name }) => name))} were read as a one-hot label.`,
      remedy('name another', 'label'),
    ),
  );
  const unset = columns.every(({ type }) => type === 'numeric') ? '0' : '"no"';
  if (zeros.length > 0 && options.allZero === undefined) {
    findings.questions.push({
      text: `${zeros.length} rows (first at ${table.place(zeros[0])}) have ${unset} in every one-hot label column (${listed(names)}). Are they another class, or unlabelled?`,
      remedies: [
        remedy('name their class', 'allZero', 'CLASS'),
        remedy('leave them unlabelled', 'allZero', ''),
      ],
      answers: [
        { text: 'They are another class', options: { allZero: 'other' } },
        { text: 'They are unlabelled', options: { allZero: '' } },
      ],
    });
  }
  return cells;
}
