import { InputError } from '../errors';
import type { TextColumn } from './dataset';

const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const YEAR_FIRST =
  /^(?<year>\d{4})([-/.]|(?=\d{4}$))(?<month>\d\d?)\2(?<day>\d\d?)(?<time>[T ]+[0-2]?\d:[0-5]\d.*)?$/;
const YEAR_LAST =
  /^(?<day>\d\d?)[-/. ]+(?<month>\d\d?|[a-z]{3,9})[-/. ]+(?<year>\d{4}|\d\d)(?<time>[T ]+[0-2]?\d:[0-5]\d.*)?$/i;

/** As 2024-01-31, with any time of day. Undefined for what is no date of the calendar. */
export function dayOf(text: string, dayFirst = true): string | undefined {
  const yearFirst = YEAR_FIRST.exec(text);
  const { year, month, day, time = '' } = (yearFirst ?? YEAR_LAST.exec(text))?.groups ?? {};
  if (year === undefined) return undefined;
  const named = MONTHS.indexOf(month.slice(0, 3).toLowerCase()) + 1;
  const [m, d] = (yearFirst || named || dayFirst ? [named || month, day] : [day, month]).map(Number);
  const century = year.length === 4 ? 0 : Number(year) < 50 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), m - 1, d));
  if (date.getUTCMonth() !== m - 1 || date.getUTCDate() !== d) return undefined;
  const clock = time
    .slice(1)
    .trim()
    .replace(/^(?=\d:)/, '0')
    .replace(/\.000Z?$/, '')
    .replace(/(?<=:\d\d):00$/, '');
  return `${date.toJSON().slice(0, 10)} ${clock === '00:00' ? '' : clock}`.trim();
}

export const dependsOnOrder = (text: string) => dayOf(text, true) !== dayOf(text, false);

/** Whether the day comes before the month. Undefined if these dates do not show it. */
export function dayComesFirst(dates: readonly string[]): boolean | undefined {
  const open = dates.filter(dependsOnOrder);
  const [canBe, cannotBe] = [true, false].map((order) => open.filter((text) => dayOf(text, order)).length);
  if (canBe !== cannotBe) return canBe > cannotBe;
  return open.some((text) => /^\d+\./.test(text)) || undefined;
}

/** Spells a date so that it means in a column, whose order is `ours`, what it meant in the order `theirs`. */
export function dateSpeller({ levels }: TextColumn, ours?: boolean, theirs?: boolean) {
  const byDay = new Map(levels.map((level) => [dayOf(level, ours), level]));
  const [exact, isAlike] = [new Set(levels), ours === theirs && levels.some(dependsOnOrder)];
  return (text: string): string => {
    const day = dayOf(text, theirs);
    if (day === undefined || (exact.has(text) && dayOf(text, ours) === day)) return text;
    return byDay.get(day) ?? (isAlike ? text : day);
  };
}

/** Each level as year-month-day. Day and month may come in either order, if some date settles which. */
export function levelsAsDays({ name, levels }: TextColumn): string[] {
  const dayFirst = dayComesFirst(levels);
  if (dayFirst === undefined && levels.some(dependsOnOrder))
    throw new InputError(
      `It is unclear whether the dates of "${name}" put the day or the month first. Write them as 2024-01-31.`,
    );
  return levels.map((level) => {
    const day = /\d{4}/.test(level) && dayOf(level, dayFirst);
    if (day) return day.slice(0, 10);
    throw new InputError(`"${name}" must hold numbers or dates with their whole year, but has "${level}".`);
  });
}

/** Null where they cannot be put in order. */
export function readableDays(column: TextColumn): string[] | null {
  try {
    return levelsAsDays(column);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
