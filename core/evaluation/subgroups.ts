import { z } from 'zod';
import { standsAlone } from '../data/blocks';
import { isDemographic, OTHER_VALUES } from '../data/characteristics';
import { roundWithin } from '../data/coarse';
import { isFollowUpName, isTimeName } from '../data/column-names';
import { cellValue, type Column } from '../data/dataset';
import { readableDays } from '../data/days';
import { clearedColumns, withholdingReasons } from '../data/disclosure';
import { groupBy } from '../group-by';
import { FEWEST_PATIENTS } from '../limits';
import { quantile } from '../numbers';
import { measure, metrics } from './metrics';
import { caseCount, type ScoredCase } from './predictions';

const [MOST_DISTINCT_NUMBERS, MOST_SUBGROUPS] = [5, 30];
/** A number is cut into halves, or into thirds from this many cases on. */
const FEWEST_FOR_THIRDS = 120;
const NO_VALUE = '(missing)';

export const subgroup = z.object({ name: z.string(), cases: z.int(), metrics });
export type Subgroup = z.infer<typeof subgroup>;

type Cell = ReturnType<typeof cellValue>;

/** Round numbers that part the values about evenly. */
function usualCuts(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const [lower, upper] = [0.25, 0.75].map((share) => quantile(sorted, share));
  const step = (upper - lower || sorted[sorted.length - 1] - sorted[0]) / 3;
  const shares = values.length < FEWEST_FOR_THIRDS ? [1 / 2] : [1 / 3, 2 / 3];
  const cuts = shares
    .map((share) => roundWithin(quantile(sorted, share), step))
    .filter((cut) => cut > sorted[0]);
  // Where most cases have the lowest value, they are set against the others.
  const next = sorted.find((value) => value > sorted[0]) ?? sorted[0];
  return cuts.length > 0 ? cuts : [roundWithin(next, next - sorted[0])];
}

/** The subgroups' names in order, and the name for a cell. */
function divide(
  cells: readonly NonNullable<Cell>[],
  given: readonly number[],
): { names: string[]; nameOf(cell: Cell): string } {
  const alike = groupBy(cells, String);
  if (typeof cells[0] === 'number' && (given.length > 0 || alike.size > MOST_DISTINCT_NUMBERS)) {
    const cuts = [...new Set(given.length > 0 ? given : usualCuts(cells.map(Number)))].sort((a, b) => a - b);
    const names = cuts.map((cut, i) => (i === 0 ? `under ${cut}` : `${cuts[i - 1]} to under ${cut}`));
    names.push(`${cuts[cuts.length - 1]} or more`);
    return { names, nameOf: (cell) => names[cuts.filter((cut) => Number(cell) >= cut).length] };
  }
  const commonest = [...alike].sort((a, b) => b[1].length - a[1].length).slice(0, MOST_SUBGROUPS);
  const names = commonest
    .map(([name]) => name)
    .sort((a, b) => Number(a) - Number(b) || a.localeCompare(b, 'en', { numeric: true }));
  return { names, nameOf: (cell) => (names.includes(String(cell)) ? String(cell) : OTHER_VALUES) };
}

const isCrowd = (cases: readonly ScoredCase[]) =>
  new Set(cases.map(({ patient }) => patient)).size >= FEWEST_PATIENTS;

/** Nothing if too few patients are in it. */
function subgroupOf(
  name: string,
  cases: readonly ScoredCase[],
  positive: number | null,
  overlap: number,
): Subgroup[] {
  return isCrowd(cases)
    ? [{ name, cases: caseCount(cases), metrics: measure(cases, positive, overlap).metrics }]
    : [];
}

/** The metrics within each value of a column, or between `cuts` of a number. Values that too few patients have are taken together. */
export function metricsByColumn(
  cases: readonly ScoredCase[],
  column: Column,
  positive: number | null,
  overlap = 1,
  cuts: readonly number[] = [],
): Subgroup[] {
  const rows = [...new Set(cases.map(({ row }) => row))];
  const { names, nameOf } = divide(
    rows.flatMap((row) => cellValue(column, row) ?? []),
    cuts,
  );
  const nameAt = ({ row }: ScoredCase) =>
    cellValue(column, row) === null ? NO_VALUE : nameOf(cellValue(column, row));
  const named = new Set([...groupBy(cases, nameAt)].flatMap(([name, own]) => (isCrowd(own) ? name : [])));
  const members = groupBy(cases, (one) => (named.has(nameAt(one)) ? nameAt(one) : OTHER_VALUES));
  return [...new Set([...names, OTHER_VALUES, NO_VALUE])].flatMap((name) =>
    subgroupOf(name, members.get(name) ?? [], positive, overlap),
  );
}

/** The columns that cases can be divided by: age and sex, then other metadata and categories, and last the numbers. Never follow-up. */
export function subgroupColumns(table: Parameters<typeof clearedColumns>[0]): Column[] {
  const tier = (column: Column) =>
    isDemographic(column)
      ? 0
      : column.role === 'metadata'
        ? 1
        : column.type !== 'numeric'
          ? 2
          : column.info
            ? 4
            : 3;
  return clearedColumns(table)
    .filter(standsAlone)
    .filter(({ name, role }) => !isFollowUpName(name) && !(role === 'metadata' && isTimeName(name)))
    .sort((a, b) => tier(a) - tier(b));
}

/** A report tries no more, as a wide table has thousands. */
export const reportedSubgroupColumns = (table: Parameters<typeof clearedColumns>[0]) =>
  subgroupColumns(table).slice(0, 20);

export const periods = z.object({ column: z.string(), halves: z.array(subgroup) });

export type Periods = z.infer<typeof periods>;

/** A date that fewer of the cases have is that of something that happened to some. */
const LEAST_DATED = 0.8;

/** The earlier half of the cases against the later, by the earliest date that is no birthday. Null without one. */
export function earlyAgainstLate(
  cases: readonly ScoredCase[],
  table: Parameters<typeof clearedColumns>[0],
  positive: number | null,
  overlap: number,
): Periods | null {
  const reasonFor = withholdingReasons(table);
  const divisions = table.columns.flatMap((column) => {
    const days = column.type === 'date' && reasonFor(column) === 'holds dates' && readableDays(column);
    if (!days) return [];
    const dayOf = ({ row }: ScoredCase) => days[column.codes[row]];
    const dated = cases.filter(dayOf);
    const middle = dated.map(dayOf).sort()[dated.length >> 1];
    const halves = ['Earlier half', 'Later half'].flatMap((name, late) =>
      subgroupOf(
        name,
        dated.filter((one) => Number(dayOf(one) >= middle) === late),
        positive,
        overlap,
      ),
    );
    return dated.length >= LEAST_DATED * cases.length && halves.length === 2
      ? { column: column.name, halves, middle }
      : [];
  });
  const [first] = divisions.sort((a, b) => a.middle.localeCompare(b.middle));
  return first ? { column: first.column, halves: first.halves } : null;
}
