import {
  classCohorts,
  describeCohorts,
  MOST_IN_TABLE_ONE,
  OTHER_VALUES,
  type Characteristics,
  type Cohort,
} from '../../data/characteristics';
import { currentCount, REMOVED } from '../../data/current-cases';
import { cellValue, columnNamed } from '../../data/dataset';
import { namingTest } from '../../data/disclosure';
import { groupBy } from '../../group-by';
import { sum } from '../../numbers';
import { counted, formatCount } from '../../wording';
import type { FlowBox, FlowChart } from '../charts/chart';
import { detail, figure, paragraph, placed, subsection, table, type Blocks, type Text } from '../document';
import type { ReportContext } from '../study-details';
import { formatMeasure, withShare } from './cells';

type Reason = { readonly reason: string; readonly count: number };

export const CENSORED_SOONER = 'Censored sooner';

/** A box of the flow chart. `unlabelled` more cases have no class. */
export function classBox(
  name: string,
  byClass: readonly { name: string; count: number }[],
  unlabelled = 0,
): FlowBox {
  const parts = [...byClass, ...(unlabelled > 0 ? [{ name: 'No label yet', count: unlabelled }] : [])];
  return { name, count: sum(parts.map(({ count }) => count)), parts };
}

/** Every case that is in none of the `ends` is excluded: for one of the `reasons`, or for none on record. */
export function flowChart(imported: number, all: readonly FlowBox[], reasons: readonly Reason[]): FlowChart {
  const ends = all.filter(({ count }) => count > 0);
  const kept = sum(ends.map(({ count }) => count));
  const excluded = imported - kept;
  const parts = reasons.map(({ reason, count }) => ({ name: reason, count }));
  const unexplained = excluded - sum(parts.map(({ count }) => count));
  parts.push({ name: 'No reason on record', count: unexplained });
  return {
    kind: 'flow',
    title: 'Flow of cases',
    start: { name: 'Imported', count: imported, parts: [] },
    excluded: { name: 'Excluded', count: excluded, parts: parts.filter(({ count }) => count > 0) },
    kept: { name: 'Included', count: kept, parts: [] },
    ends,
  };
}

const indented = (text: string): Text => [{ text, style: 'indented' }];

function valueRows(
  { title, missing, summary }: Characteristics['variables'][number],
  sizes: readonly number[],
): Text[][] {
  switch (summary.kind) {
    case 'quartiles': {
      const cell = ([q1, median, q3]: string[]): Text => [median, detail(`(${q1} to ${q3})`)];
      return [[title, ...summary.quartiles.map((own) => (own ? cell(own.map(formatMeasure)) : '–'))]];
    }
    case 'dates':
      return [[title, ...summary.spans.map((span) => (span ? [span[0], detail(`to ${span[1]}`)] : '–'))]];
    case 'distinct':
      return [[`${title} (different values)`, ...summary.counts.map(formatCount)]];
    case 'levels':
      if (summary.levels.length === 1 && summary.levels[0].name === OTHER_VALUES)
        return [[[title, detail('A value is too rare to describe')], ...sizes.map(() => '–')]];
      return [
        [title, ...sizes.map(() => '')],
        ...summary.levels.map(({ name, counts }) => [
          indented(name),
          ...counts.map((count, i) => withShare(count, sizes[i] - missing[i])),
        ]),
      ];
  }
}

function tableOf(caption: string, { cohorts, variables }: Characteristics, from: number, to?: number) {
  const sizes = cohorts.map(({ cases }) => cases);
  if (sizes.length === 0) return null;
  return table(
    caption,
    ['Variable', ...cohorts.map(({ name, cases }) => [name, detail(`n = ${formatCount(cases)}`)])],
    variables
      .slice(from, to)
      .flatMap((variable) => [
        ...valueRows(variable, sizes),
        ...(variable.missing.some((count) => count > 0)
          ? [[indented('Missing'), ...variable.missing.map((count, i) => withShare(count, sizes[i]))]]
          : []),
      ]),
    {
      note: 'Median (quartiles), or cases (share of those with a value). A variable without a “Missing” row has no missing value. Groups of under five patients are not described.',
    },
  );
}

/** Table 1, and the variables that it has no room for. `divisions` follow the one by class, such as `{ cohort }`. */
export function characteristicsTables(
  subject: string,
  byClass: Characteristics,
  divisions: Readonly<Record<string, Characteristics>>,
): Blocks {
  const tables = (what: string, from: number, to?: number): Blocks => [
    placed(
      from === 0 ? 'main' : undefined,
      tableOf(`${what} of the ${subject}, by class`, byClass, from, to),
    ),
    Object.entries(divisions).map(
      ([name, divided]) => divided.cohorts.length > 1 && tableOf(`${what}, by ${name}`, divided, from, to),
    ),
  ];
  return [
    tables('Characteristics', 0, MOST_IN_TABLE_ONE),
    tables('Further characteristics', MOST_IN_TABLE_ONE),
    byClass.undescribed > 0 &&
      paragraph(`There was no room for another ${counted(byClass.undescribed, 'variable')}.`),
  ];
}

/** How an experiment divided its dataset. */
export interface Division {
  readonly classes: readonly string[];
  readonly truth: Int32Array;
  /** The rows that were cross-validated, and those of a test set that were scored. */
  readonly development: readonly number[];
  readonly tested: readonly number[];
  readonly unlabelled: readonly number[];
  /** Those among the development and tested rows that have no class, as their follow-up ended too soon. */
  isCensored?(row: number): boolean;
  /** How many cases the test set has, scored or not. */
  readonly testRows: number;
  readonly setAside: readonly Reason[];
  /** The features, best first. */
  readonly ranked?: readonly string[];
  readonly site?: string | null;
  readonly help?: string;
}

/** The flow of cases and Table 1, of a run or a study. */
export function caseBlocks({ dataset, provenance }: ReportContext, division: Division): Blocks {
  const { classes, truth, development, tested, unlabelled, testRows, setAside, site, help } = division;
  const cohortsOf = (rows: readonly number[]) => {
    const censored = rows.filter((row) => division.isCensored?.(row));
    return [
      ...classCohorts(classes, truth, rows),
      ...(censored.length > 0 ? [{ name: CENSORED_SOONER, rows: censored }] : []),
    ];
  };
  const counts = (rows: readonly number[]) =>
    cohortsOf(rows).map(({ name, rows }) => ({ name, count: rows.length }));
  const ends = [
    classBox('Development', counts(development)),
    { name: 'Unlabelled', count: unlabelled.length, parts: [] },
    tested.length > 0
      ? classBox('Test set', counts(tested), testRows - tested.length)
      : { name: 'Test set, not scored', count: testRows, parts: [] },
  ];
  const removed = { reason: REMOVED, count: dataset.rows - currentCount(dataset) };
  const column = site ? columnNamed(dataset, site) : undefined;
  const bySite = column ? groupBy(development, (row) => String(cellValue(column, row) ?? '(missing)')) : [];
  const mayName = namingTest(dataset, development);
  const sites = [...bySite]
    .flatMap(([name, rows]) => (column && mayName(column.name, name) ? { name, rows } : []))
    .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const describe = (...cohorts: Cohort[]) => describeCohorts(dataset, cohorts, division.ranked ?? []);
  return subsection(
    'Cases',
    placed(
      'main',
      figure({
        ...flowChart(dataset.rows, ends, [...(provenance?.exclusions ?? []), ...setAside, removed]),
        help,
      }),
    ),
    characteristicsTables(
      'development cases',
      describe({ name: 'All', rows: development }, ...cohortsOf(development)),
      {
        cohort: describe(
          { name: 'Development', rows: development },
          { name: 'Unlabelled', rows: unlabelled },
          { name: 'Test set', rows: tested },
        ),
        'held-out site': describe(...sites),
      },
    ),
  );
}
