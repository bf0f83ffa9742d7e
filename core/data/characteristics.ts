// The numbers of a clinical paper's Table 1.
import { z } from 'zod';
import { groupBy } from '../group-by';
import { quantile } from '../numbers';
import { standsAlone } from './blocks';
import { cellValue, type Column, type Dataset } from './dataset';

/** The first so many variables are Table 1, and the rest its supplement. */
export const MOST_IN_TABLE_ONE = 20;
const MOST_DESCRIBED = 220;
/** A column with more values than this may hold names or notes, which a report must not list. */
export const MOST_LEVELS = 12;

const DEMOGRAPHIC = /^(age|sex|gender)(?![a-z])/i;

/** Each list has an entry for each cohort. */
const summary = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('quartiles'), quartiles: z.array(z.array(z.number()).nullable()) }),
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
  const days = values.map((value) => String(value).slice(0, 10)).sort();
  return days.length > 0 ? [days[0], days[days.length - 1]] : null;
}

function summarise(column: Column, known: readonly Values[]): z.infer<typeof summary> {
  const levels = [...new Set(known.flat())];
  if (column.type === 'numeric' && (levels.length > 2 || column.info))
    return { kind: 'quartiles', quartiles: known.map(quartilesOf) };
  if (column.type === 'date' && levels.every((level) => /^\d{4}-\d\d-\d\d/.test(String(level))))
    return { kind: 'dates', spans: known.map(spanOf) };
  if (levels.length > MOST_LEVELS) return { kind: 'distinct', counts: known.map((own) => new Set(own).size) };
  const tallies = known.map((own) => groupBy(own, (value) => value));
  return {
    kind: 'levels',
    levels: levels
      .sort((a, b) => String(a).localeCompare(String(b), 'en', { numeric: true }))
      .map((level) => ({
        name: String(level),
        counts: tallies.map((tally) => tally.get(level)?.length ?? 0),
      })),
  };
}

/** Metadata, age and sex come first, then features that were not measured in images, each in the order of `ranked`. */
export function describeCohorts(
  { columns }: Pick<Dataset, 'columns'>,
  all: readonly Cohort[],
  ranked: readonly string[],
): Characteristics {
  const cohorts = all.filter(({ rows }) => rows.length > 0);
  const places = new Map(ranked.map((name, index) => [name, index]));
  const place = ({ name }: Column) => places.get(name) ?? ranked.length;
  const tier = ({ name, role, info }: Column) =>
    role === 'metadata' || DEMOGRAPHIC.test(name) ? 0 : info ? 2 : 1;
  const ordered = columns
    .filter(({ role, type }) => (role === 'feature' || role === 'metadata') && type !== 'text')
    .filter(standsAlone)
    .sort((a, b) => tier(a) - tier(b) || place(a) - place(b));
  return {
    cohorts: cohorts.map(({ name, rows }) => ({ name, cases: rows.length })),
    variables: ordered.slice(0, MOST_DESCRIBED).map((column) => {
      const known = cohorts.map(({ rows }) => rows.flatMap((row) => cellValue(column, row) ?? []));
      return {
        title: column.info?.title ?? column.name,
        missing: cohorts.map(({ rows }, i) => rows.length - known[i].length),
        summary: summarise(column, known),
      };
    }),
    undescribed: Math.max(0, ordered.length - MOST_DESCRIBED),
  };
}
