// How long each patient was followed, and in what unit.
import { z } from 'zod';
import { InputError } from '../errors';
import { remedy } from '../notice';
import { counted, formatCount } from '../wording';
import { columnNamed, type Column, type Dataset } from './dataset';
import { levelsAsDays } from './days';
import { withUnit } from './recipe';

export const timeUnit = z.enum(['days', 'weeks', 'months', 'years']);
export type TimeUnit = z.infer<typeof timeUnit>;
export const DAYS_IN: Record<TimeUnit, number> = { days: 1, weeks: 7, months: 365.25 / 12, years: 365.25 };
const SPELLINGS: Record<TimeUnit, RegExp> = {
  days: /\b(days?|d|tage|dias|jours|giorni)\b/,
  weeks: /\b(weeks?|wks?|wochen)\b/,
  months: /\b(months?|mos?|mths?|monate|meses|mois|mesi)\b/,
  years: /\b(years?|yrs?|y|jahre)\b/,
};
const MILLISECONDS_A_DAY = 86_400_000;

/** The columns that give it. */
export const timeColumns = z.object({
  /** A duration or, with `since`, the date of the last contact. */
  time: z.string(),
  since: z.string().nullable(),
  /** Where it is filled, it takes the place of `time`. */
  eventTime: z.string().nullable(),
});
export type TimeColumns = z.infer<typeof timeColumns>;

export const namesOfTimes = ({ time, since, eventTime }: { [Key in keyof TimeColumns]: string | null }) =>
  time === null ? [] : [time, since, eventTime].filter((name) => name !== null);

type Timed = Pick<Dataset, 'rows' | 'columns' | 'origin'>;

/** Null where neither the heading nor the cells say. */
export function unitOfTimes(
  dataset: Pick<Dataset, 'origin'>,
  { time, since }: Pick<TimeColumns, 'time' | 'since'>,
): TimeUnit | null {
  if (since !== null) return 'days';
  const words = withUnit(time, dataset.origin)
    .replace(/(\p{Ll})(\p{Lu})|_/gu, '$1 $2')
    .toLowerCase();
  return timeUnit.options.find((unit) => SPELLINGS[unit].test(words)) ?? null;
}

function numbersOf(column: Column, asDates: boolean): Float64Array {
  if (column.type !== 'numeric' && column.levels.length === 0)
    return Float64Array.from(column.codes, () => NaN);
  if (column.type === 'numeric') {
    if (asDates && column.values.some(Number.isFinite))
      throw new InputError(`"${column.name}" must hold dates, such as 2024-01-31.`);
    return column.values;
  }
  if (!asDates)
    throw new InputError(
      column.type === 'date'
        ? `"${column.name}" holds dates, so follow-up needs the date that it starts from too.`
        : `The follow-up time "${column.name}" must hold numbers, but has "${column.levels.find((level) => Number.isNaN(Number(level))) ?? column.levels[0]}".`,
      { remedies: column.type === 'date' ? [remedy('name that column', 'since')] : [] },
    );
  const days = levelsAsDays(column).map((day) => Date.parse(day) / MILLISECONDS_A_DAY);
  return Float64Array.from(column.codes, (code) => days[code] ?? NaN);
}

/** NaN where it is missing. */
export function followUpTimes(dataset: Timed, { time, since, eventTime }: TimeColumns): Float64Array {
  const [last, start, event] = [time, since, eventTime].map((name) =>
    name === null ? undefined : numbersOf(columnNamed(dataset, name), since !== null),
  );
  return Float64Array.from(
    last ?? [],
    (own, row) => (event && !Number.isNaN(event[row]) ? event[row] : own) - (start?.[row] ?? 0),
  );
}

/** Follow-up as a duration, which holds no date. */
export const durationColumn = (dataset: Timed, columns: TimeColumns): Column => ({
  name: 'Follow-up (days)',
  role: 'metadata',
  type: 'numeric',
  values: followUpTimes(dataset, columns),
});

/** A time in the largest unit of which it is a round number, with how many of its own make one of those. */
export function plainTime(
  time: number,
  unit: TimeUnit | null,
): { value: number; unit: TimeUnit | null; size: number } {
  for (const larger of unit ? (['years', 'months'] as const) : []) {
    const size = DAYS_IN[larger] / DAYS_IN[unit ?? larger];
    const value = Math.round(time / size);
    if (value >= (larger === 'months' ? 2 : 1) && Math.abs(time / size / value - 1) < 0.004)
      return { value, unit: larger, size: time / value };
  }
  return { value: time, unit, size: 1 };
}

/** Such as "5 years". */
export function describeTime(time: number, unit: TimeUnit | null): string {
  const plain = plainTime(time, unit);
  const value = Number(plain.value.toPrecision(4));
  return plain.unit ? counted(value, plain.unit.slice(0, -1)) : `a time of ${formatCount(value)}`;
}
