import { columnNamed, type Column, type Dataset } from '../data/dataset';
import { levelsAsDays } from '../data/days';
import { idFinder } from '../data/identity';
import { unitTest } from '../data/identity';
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
  const isMet = new Uint8Array(groups.length);
  const firstRows = rows.filter((row) => !isMet[groups[row]] && (isMet[groups[row]] = 1));
  const patients = shuffled(firstRows, createRandom(seed, 'test set'));
  return rows.filter(unitTest(groups, patients.slice(0, Math.round(share * patients.length))));
}
