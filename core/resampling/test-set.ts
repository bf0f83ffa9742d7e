import { columnNamed, type Column, type Dataset, type TextColumn } from '../data/dataset';
import { idFinder } from '../data/identity';
import { parseNumber } from '../data/number-text';
import { InputError } from '../errors';
import { createRandom, shuffled } from '../random';

const ISO_DATE = /^\d{4}-\d\d-\d\d/;

export interface Condition {
  readonly column: Column;
  readonly holds: (row: number) => boolean;
}

function atLeast(column: Column, wanted: string): Condition['holds'] {
  if (column.type === 'numeric') {
    const least = parseNumber(wanted, '.');
    if (Number.isNaN(least))
      throw new InputError(`"${column.name}" holds numbers, and "${wanted}" is not one.`);
    return (row) => column.values[row] >= least;
  }
  const from = ISO_DATE.exec(wanted)?.[0];
  if (!from) throw new InputError(`"${wanted}" is not a date. Write it as 2024-01-31.`);
  const days = levelsAsDays(column);
  return (row) => (days[column.codes[row]] ?? '') >= from;
}

/** Each level as year-month-day. Day and month may come in either order, if some date settles which. */
function levelsAsDays({ name, levels }: TextColumn): string[] {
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

/** Reads "site=north", "year>=2020" or "seen>=2024-01-31". */
export function parseCondition(dataset: Pick<Dataset, 'columns'>, text: string): Condition {
  // A column's own name may hold a sign, so each sign is tried in turn.
  const readings = [...text.matchAll(/>?=/g)].map(({ 0: sign, index }) => ({
    name: text.slice(0, index).trim(),
    sign,
    wanted: text.slice(index + sign.length).trim(),
  }));
  if (readings.length === 0)
    throw new InputError(`The test set "${text}" must be given as COLUMN=VALUE or COLUMN>=VALUE.`);
  const { name, sign, wanted } =
    readings.find((one) => dataset.columns.some((column) => column.name === one.name)) ?? readings[0];
  const column = columnNamed(dataset, name);
  if (sign === '>=') return { column, holds: atLeast(column, wanted) };
  if (column.type === 'numeric')
    return { column, holds: (row) => column.values[row] === parseNumber(wanted, '.') };
  const matches = new Set(idFinder(column.levels)(wanted));
  return { column, holds: (row) => matches.has(column.codes[row]) };
}

/** Whole patients, drawn without a look at any label. */
export function drawPatients(
  groups: Int32Array,
  rows: readonly number[],
  share: number,
  seed: number,
): number[] {
  const patients = shuffled(new Set(rows.map((row) => groups[row])), createRandom(seed, 'test set'));
  const drawn = new Set(patients.slice(0, Math.round(share * patients.length)));
  return rows.filter((row) => drawn.has(groups[row]));
}
