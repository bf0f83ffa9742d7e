// The numbers of a clinical paper's Table 1.
import { z } from 'zod';
import { groupBy } from '../group-by';
import { quantile } from '../numbers';
import { standsAlone } from './blocks';
import { cellValue, type Column, type Dataset } from './dataset';
import { crowdTest, withholdingReasons } from './disclosure';
import { withUnit } from './recipe';

/** The first so many variables are Table 1, and the rest its supplement. */
export const MOST_IN_TABLE_ONE = 12;
const MOST_DESCRIBED = 220;
/** More values than this would not fit a table. */
export const MOST_LEVELS = 12;

export const isDemographic = ({ name }: Pick<Column, 'name'>) => /^(age|sex|gender)(?![a-z])/i.test(name);

/** Each list has an entry for each cohort. */
const summary = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('quartiles'), quartiles: z.array(z.array(z.number()).nullable()) }),
  /** The first and the last year. An earlier release stored the days. */
  z.object({ kind: z.literal('dates'), spans: z.array(z.array(z.string()).nullable()) }),
  z.object({
    kind: z.literal('levels'),
    levels: z.array(z.object({ name: z.string(), counts: z.array(z.int()) })),
  }),
  z.object({ kind: z.literal('distinct'), counts: z.array(z.int()) }),
]);

export const characteristics = z.object({
  cohorts: z.array(z.object({ name: z.string(), cases: z.int() })),
  variables: z.array(z.object({ title: z.string(), missing: z.array(z.int()), summary })),
  /** How many more there are, for which there was no room. */
  undescribed: z.int(),
});
export type Characteristics = z.infer<typeof characteristics>;

export interface Cohort {
  readonly name: string;
  readonly rows: readonly number[];
}

export const classCohorts = (
  classes: readonly string[],
  truth: Int32Array,
  rows: readonly number[],
): Cohort[] => classes.map((name, label) => ({ name, rows: rows.filter((row) => truth[row] === label) }));

type Values = readonly (string | number)[];

function quartilesOf(values: Values): number[] | null {
  const sorted = Float64Array.from(values, Number).sort();
  return values.length > 0 ? [0.25, 0.5, 0.75].map((share) => quantile(sorted, share)) : null;
}

function spanOf(values: Values): string[] | null {
  const years = values.flatMap((value) => /(19|20)\d\d/.exec(String(value))?.[0] ?? []).sort();
  return years.length > 0 ? [years[0], years[years.length - 1]] : null;
}

export const OTHER_VALUES = '(other values)';

/** `known` has each cohort's rows with a value. */
function summarise(
  column: Column,
  known: readonly number[][],
  isCrowd: (rows: number[]) => boolean,
): z.infer<typeof summary> {
  const valuesIn = (rows: number[]) => rows.flatMap((row) => cellValue(column, row) ?? []);
  const described = known.map((rows) => (isCrowd(rows) ? valuesIn(rows) : []));
  if (column.type === 'date') return { kind: 'dates', spans: described.map(spanOf) };
  const byValue = groupBy([...new Set(known.flat())], (row) => String(cellValue(column, row)));
  if (column.type === 'numeric' && (byValue.size > 2 || column.info))
    return { kind: 'quartiles', quartiles: described.map(quartilesOf) };
  const named = [...byValue].flatMap(([name, rows]) => (isCrowd(rows) ? name : []));
  // The counts of a few others would show their outcomes, so the rarest of the rest joins them.
  const others = [...byValue].flatMap(([name, rows]) => (named.includes(name) ? [] : rows));
  named.sort((a, b) => (byValue.get(b)?.length ?? 0) - (byValue.get(a)?.length ?? 0));
  if (others.length > 0 && !isCrowd(others)) named.pop();
  if (named.length > MOST_LEVELS)
    return { kind: 'distinct', counts: known.map((rows) => new Set(valuesIn(rows)).size) };
  named.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const tallies = known.map((rows) =>
    groupBy(valuesIn(rows).map(String), (value) => (named.includes(value) ? value : OTHER_VALUES)),
  );
  return {
    kind: 'levels',
    levels: [...named, ...(named.length < byValue.size ? [OTHER_VALUES] : [])].map((name) => ({
      name,
      counts: tallies.map((tally) => tally.get(name)?.length ?? 0),
    })),
  };
}

/** Only what is cleared, of cohorts that are large enough. Metadata, age and sex come first, then features that were not measured in images, each in the order of `ranked`. */
export function describeCohorts(
  dataset: Pick<Dataset, 'columns' | 'rows' | 'origin'>,
  all: readonly Cohort[],
  ranked: readonly string[],
): Characteristics {
  const isCrowd = crowdTest(dataset);
  const cohorts = all.filter(({ rows }) => isCrowd(rows));
  const reasonFor = withholdingReasons(dataset);
  const places = new Map(ranked.map((name, index) => [name, index]));
  const place = ({ name }: Column) => places.get(name) ?? ranked.length;
  const tier = ({ name, role, info }: Column) =>
    role === 'metadata' || isDemographic({ name }) ? 0 : info ? 2 : 1;
  // Of dates, only the years are given.
  const ordered = dataset.columns
    .filter((column) => [null, 'holds dates'].includes(reasonFor(column)))
    .filter(standsAlone)
    .sort((a, b) => tier(a) - tier(b) || place(a) - place(b));
  return {
    cohorts: cohorts.map(({ name, rows }) => ({ name, cases: rows.length })),
    variables: ordered.slice(0, MOST_DESCRIBED).map((column) => {
      const known = cohorts.map(({ rows }) => rows.filter((row) => cellValue(column, row) !== null));
      return {
        title: column.info?.title ?? withUnit(column.name, dataset.origin),
        missing: cohorts.map(({ rows }, i) => rows.length - known[i].length),
        summary: summarise(column, known, isCrowd),
      };
    }),
    undescribed: Math.max(0, ordered.length - MOST_DESCRIBED),
  };
}
