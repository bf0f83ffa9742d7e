import { InputError } from '../errors';
import type { TextColumn } from './dataset';

/** Each level as year-month-day. Day and month may come in either order, if some date settles which. */
export function levelsAsDays({ name, levels }: TextColumn): string[] {
  const parts = levels.map((level) => /^(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})\b/.exec(level));
  const stray = parts.findIndex((found) => !found || (found[1].length < 4 && found[4].length < 4));
  if (stray >= 0)
    throw new InputError(
      `"${name}" must hold numbers or dates with their whole year, but has "${levels[stray]}".`,
    );
  const dates = parts.flatMap((found) => (found ? [[found[1], found[3], found[4]]] : []));
  const yearLast = dates.filter(([first]) => first.length < 4);
  const [dayFirst, monthFirst] = [0, 1].map((at) => yearLast.some((date) => Number(date[at]) > 12));
  if (yearLast.length > 0 && dayFirst === monthFirst)
    throw new InputError(
      `It is unclear whether the dates of "${name}" put the day or the month first. Write them as 2024-01-31.`,
    );
  return dates
    .map(([a, b, c]) => (a.length === 4 ? [a, b, c] : dayFirst ? [c, b, a] : [c, a, b]))
    .map((date) => date.map((part) => part.padStart(2, '0')).join('-'));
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
