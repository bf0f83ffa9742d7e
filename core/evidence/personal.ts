// At import, what identifies people is set aside, or becomes an age.
import { columnNamed, featureColumns, type Column, type Dataset } from '../data/dataset';
import { levelsAsDays } from '../data/days';
import { findIdentifiers, IDENTIFIER_KINDS } from '../data/identifiers';
import { InputError } from '../errors';
import type { ReadOptions, Warn } from '../formats/options';
import { namesOf } from '../formats/raw-table';
import { remedy } from '../notice';
import { range } from '../numbers';
import { listed } from '../wording';

const DAY = /^\d{4}-\d\d-\d\d$/;

function daysIn(dataset: Dataset, name: string): (row: number) => string | undefined {
  const column = columnNamed(dataset, name);
  if (column.type === 'numeric') throw new InputError(`"${name}" holds numbers, and an age needs dates.`);
  const days = levelsAsDays(column);
  return (row) => days[column.codes[row]];
}

function wholeYears(born: string | undefined, day: string | undefined): number {
  if (!born || !day || day < born) return NaN;
  return Number(day.slice(0, 4)) - Number(born.slice(0, 4)) - Number(day.slice(5) < born.slice(5));
}

/** Each birth date gives way to an age in whole years. */
export function withAges(dataset: Dataset, { ageFrom = [] }: ReadOptions): Dataset {
  const atOf = new Map(ageFrom);
  const columns = dataset.columns.flatMap((column): Column | Column[] => {
    const at = atOf.get(column.name);
    if (!at) return column;
    const [born, day] = [daysIn(dataset, column.name), DAY.test(at) ? () => at : daysIn(dataset, at)];
    const values = Float64Array.from(range(dataset.rows), (row) => wholeYears(born(row), day(row)));
    return [
      { ...column, role: 'ignored' },
      { name: `age (${column.name})`, role: 'feature', type: 'numeric', values },
    ];
  });
  return atOf.size > 0 ? { ...dataset, columns } : dataset;
}

export const identifyingFeatures = (dataset: Dataset) => {
  const kinds = findIdentifiers(dataset);
  return featureColumns(dataset).flatMap(({ name }) => {
    const kind = kinds.get(name);
    return kind ? { name, holds: IDENTIFIER_KINDS[kind] } : [];
  });
};

/** The features of an earlier table stay so, and the open questions ask about them. */
export function withIdentifiersSetAside(dataset: Dataset, { like }: ReadOptions, warn: Warn): Dataset {
  const earlier = new Set(namesOf(like?.columns ?? []));
  const found = identifyingFeatures(dataset).filter(({ name }) => !earlier.has(name));
  if (found.length === 0) return dataset;
  warn(
    `Columns that identify people are not features: ${listed(found.map(({ name, holds }) => `${name} (${holds})`))}.`,
    remedy('learn from one that identifies nobody', 'feature'),
  );
  const names = new Set(namesOf(found));
  return {
    ...dataset,
    columns: dataset.columns.map((one) => (names.has(one.name) ? { ...one, role: 'metadata' } : one)),
  };
}
