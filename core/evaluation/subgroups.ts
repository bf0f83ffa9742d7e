import { z } from 'zod';
import { OTHER_VALUES } from '../data/characteristics';
import { cellValue, type Column } from '../data/dataset';
import { groupBy } from '../group-by';
import { FEWEST_PATIENTS } from '../limits';
import { quantile } from '../numbers';
import { measure, metrics } from './metrics';
import type { ScoredCase } from './predictions';

const [MOST_DISTINCT_NUMBERS, MOST_SUBGROUPS] = [8, 30];
const NO_VALUE = '(missing)';

export const subgroup = z.object({ name: z.string(), cases: z.int(), metrics });
export type Subgroup = z.infer<typeof subgroup>;

type Cell = ReturnType<typeof cellValue>;

/** The subgroups' names in order, and the name for a cell. Many distinct numbers are cut at their quartiles. */
function divide(cells: readonly NonNullable<Cell>[]): { names: string[]; nameOf(cell: Cell): string } {
  const alike = groupBy(cells, String);
  if (typeof cells[0] === 'number' && alike.size > MOST_DISTINCT_NUMBERS) {
    const sorted = Float64Array.from(cells, Number).sort();
    const cuts = [...new Set([0.25, 0.5, 0.75].map((q) => Number(quantile(sorted, q).toPrecision(10))))];
    const names = cuts.map((cut, i) => (i === 0 ? `up to ${cut}` : `over ${cuts[i - 1]}, up to ${cut}`));
    names.push(`over ${cuts[cuts.length - 1]}`);
    return { names, nameOf: (cell) => names[cuts.filter((cut) => Number(cell) > cut).length] };
  }
  const commonest = [...alike].sort((a, b) => b[1].length - a[1].length).slice(0, MOST_SUBGROUPS);
  const names = commonest
    .map(([name]) => name)
    .sort((a, b) => Number(a) - Number(b) || a.localeCompare(b, 'en', { numeric: true }));
  return { names, nameOf: (cell) => (names.includes(String(cell)) ? String(cell) : OTHER_VALUES) };
}

const isCrowd = (cases: readonly ScoredCase[]) =>
  new Set(cases.map(({ patient }) => patient)).size >= FEWEST_PATIENTS;

/** The metrics within each value of a column. Values that too few patients have are taken together. */
export function metricsByColumn(
  cases: readonly ScoredCase[],
  column: Column,
  positive: number | null,
  overlap = 1,
): Subgroup[] {
  const { names, nameOf } = divide(cases.flatMap(({ row }) => cellValue(column, row) ?? []));
  const nameAt = ({ row }: ScoredCase) =>
    cellValue(column, row) === null ? NO_VALUE : nameOf(cellValue(column, row));
  const named = new Set([...groupBy(cases, nameAt)].flatMap(([name, own]) => (isCrowd(own) ? name : [])));
  const members = groupBy(cases, (one) => (named.has(nameAt(one)) ? nameAt(one) : OTHER_VALUES));
  return [...new Set([...names, OTHER_VALUES, NO_VALUE])].flatMap((name) => {
    const own = members.get(name) ?? [];
    return isCrowd(own) ? { name, cases: own.length, metrics: measure(own, positive, overlap).metrics } : [];
  });
}

/** The columns that a run's cases can be divided by, metadata first. */
export const subgroupColumns = <Described extends Pick<Column, 'role' | 'type'>>(
  columns: readonly Described[],
) => [
  ...columns.filter(({ role }) => role === 'metadata'),
  ...columns.filter(({ role, type }) => role === 'feature' && type === 'categorical'),
];
