// Faults in the data that a run would take in silence.
import { cautioned, type Caution, type CautionCode } from '../cautions';
import { standsAlone } from '../data/blocks';
import {
  cellValue,
  columnWithRole,
  EXCLUDED,
  featureColumns,
  rowsWhere,
  type Column,
  type Dataset,
  type NumericColumn,
} from '../data/dataset';
import { caseNames, findCopies, idCodes, patientColumn } from '../data/identity';
import { groupBy } from '../group-by';
import { notice, remedy, textsOf, type Notice } from '../notice';
import { counted, listed } from '../wording';
import { misreadWarnings } from './misread-rows';

export interface DataFault extends Notice {
  readonly kind: 'farOut' | 'farOutPictures' | 'copies' | 'repeatedIds' | 'mostlyMissing';
  /** What a result keeps of it. It names no case, and `text` starts with it. */
  readonly summary: string;
  readonly columns: string[];
  /** The cases to look at. Copies stand side by side. */
  readonly rows: number[];
  /** Of copies: those that can go without a label being lost. */
  readonly spare?: number[];
}

const FEWEST_VALUES = 10;
/** The bulk of a column is judged from this many of its values. */
const MOST_SAMPLED = 2000;
/** Far out is this many widths of the middle 80% from the median, which even skewed measures rarely reach. */
const FAR = 20;
/** It is also this many times as far as the next value, or it is only the end of a long tail. */
const GAP = 3;
const MOST_COLUMNS_NAMED = 10;

type NameOf = (row: number) => string;

const naming = (summary: string, cases: readonly string[]) => ({
  summary,
  text: cases.length > 0 ? `${summary} See ${listed(cases, 5)}.` : summary,
});

function farOutRows({ values }: NumericColumn, rows: readonly number[]) {
  const step = Math.ceil(rows.length / MOST_SAMPLED);
  const sample: number[] = [];
  for (let i = 0; i < rows.length; i += step)
    if (!Number.isNaN(values[rows[i]])) sample.push(values[rows[i]]);
  if (sample.length < FEWEST_VALUES) return undefined;
  const sorted = Float64Array.from(sample).sort();
  const trimmed = Math.floor(sorted.length / 10);
  const low = sorted[trimmed];
  const high = sorted[sorted.length - 1 - trimmed];
  const median = sorted[sorted.length >> 1];
  if (low === high) return undefined;
  const distance = (row: number) => Math.abs(values[row] - median);
  const beyond: number[] = [];
  let nearer = 0;
  for (const row of rows) {
    if (distance(row) > FAR * (high - low)) beyond.push(row);
    else if (distance(row) > nearer) nearer = distance(row);
  }
  beyond.sort((a, b) => distance(a) - distance(b));
  const first = beyond.findIndex(
    (row, i) => distance(row) >= GAP * (i === 0 ? nearer : distance(beyond[i - 1])),
  );
  return first < 0 ? undefined : { rows: beyond.slice(first).sort((a, b) => a - b), low, high };
}

const figure = (value: number) => String(Number(value.toPrecision(6)));

type FarOut = NonNullable<ReturnType<typeof farOutRows>> & { readonly column: NumericColumn };

/** Nobody typed an image's measures, so the fault lies with the picture. */
function farOutPictures(found: readonly FarOut[], nameOf: NameOf): DataFault[] {
  if (found.length === 0) return [];
  const rows = [...new Set(found.flatMap((one) => one.rows))].sort((a, b) => a - b);
  const columns = found.map(({ column }) => column.name);
  const summary = `${counted(rows.length, 'picture lies', 'pictures lie')} far from the rest on some measure. Check for a wrong outline, or a picture that does not belong.`;
  return [{ kind: 'farOutPictures', ...naming(summary, rows.map(nameOf)), columns, rows }];
}

function farOutCells(found: readonly FarOut[], nameOf: NameOf): DataFault[] {
  const faults = found.map(({ column, rows, low, high }): DataFault => {
    const cells = rows.map((row) => `${figure(column.values[row])} (${nameOf(row)})`);
    return {
      kind: 'farOut',
      ...naming(
        `Column "${column.name}" has ${counted(cells.length, 'cell')} far from the rest, which mostly lie between ${figure(low)} and ${figure(high)}. One such cell can hide a feature from the model, so check for a typing error, another unit or a missing code.`,
        cells,
      ),
      columns: [column.name],
      rows,
    };
  });
  if (faults.length <= MOST_COLUMNS_NAMED) return faults;
  const rest = faults.slice(MOST_COLUMNS_NAMED);
  const columns = rest.flatMap((fault) => fault.columns);
  const text = `Far-out cells are also in ${counted(rest.length, 'more column')}: ${listed(columns)}.`;
  return [
    ...faults.slice(0, MOST_COLUMNS_NAMED),
    { kind: 'farOut', ...naming(text, []), columns, rows: [...new Set(rest.flatMap((fault) => fault.rows))] },
  ];
}

function farOutFaults(dataset: Dataset, rows: readonly number[], nameOf: NameOf): DataFault[] {
  const found = featureColumns(dataset).flatMap((column): FarOut | [] => {
    if (column.type !== 'numeric' || !standsAlone(column)) return [];
    const far = farOutRows(column, rows);
    return far ? { ...far, column } : [];
  });
  const typed = found.filter(({ column }) => !column.info);
  const measured = found.filter(({ column }) => column.info);
  return [...farOutCells(typed, nameOf), ...farOutPictures(measured, nameOf)];
}

function copyFaults(dataset: Dataset, nameOf: NameOf): DataFault[] {
  const copies = findCopies(dataset);
  if (copies.length === 0) return [];
  const sets = copies.map((rows) => rows.slice(0, 4).map(nameOf).join(' = '));
  const text = `${counted(copies.length, 'case')} ${copies.length === 1 ? 'is' : 'are'} in the table more than once, equal in every feature. Copies stay in one fold, but each is counted.`;
  const { labels } = dataset;
  const spare = copies.flatMap((rows) => {
    const kept = rows.find((row) => labels[row] >= 0) ?? rows[0];
    return rows.filter((row) => row !== kept && (labels[row] < 0 || labels[row] === labels[kept]));
  });
  return [{ kind: 'copies', ...naming(text, sets), columns: [], rows: copies.flat(), spare }];
}

function mostlyMissingFaults(dataset: Dataset, rows: readonly number[]): DataFault[] {
  const missingIn = (column: Column) => {
    let count = 0;
    for (const row of rows)
      if (column.type === 'numeric' ? Number.isNaN(column.values[row]) : column.codes[row] < 0) count++;
    return count;
  };
  const sparse = featureColumns(dataset)
    .map((column) => ({ name: column.name, share: missingIn(column) / rows.length }))
    .filter(({ share }) => share > 0.5);
  if (sparse.length === 0) return [];
  const shares = sparse.map(({ name, share }) => `"${name}" (${Math.round(100 * share)}%)`);
  const columns = sparse.map(({ name }) => name);
  const found = notice(
    `Most values are missing in ${listed(shares)}. They are filled in, so the model mostly learns from the filling.`,
    remedy(sparse.length === 1 ? 'leave the column out' : 'leave one out', 'ignore', columns[0]),
  );
  return [{ ...found, summary: found.text, kind: 'mostlyMissing', columns, rows: [] }];
}

/** Without a group column, an id that repeats is the patient. */
function repeatFaults(dataset: Dataset, rows: readonly number[]): DataFault[] {
  const column = columnWithRole(dataset, 'id');
  if (!column || column === patientColumn(dataset)) return [];
  const codes = idCodes(column, dataset.rows);
  const repeated = [...groupBy(rows, (row) => codes[row])].filter(([, own]) => own.length > 1);
  if (repeated.length === 0) return [];
  const ids = repeated.map(([first]) => String(cellValue(column, first)));
  const text = `Ids repeat in column "${column.name}", so an update cannot tell those cases apart by their id.`;
  return [
    {
      kind: 'repeatedIds',
      ...naming(text, ids),
      columns: [column.name],
      rows: repeated.flatMap(([, own]) => own),
    },
  ];
}

/** Of the cases that are not excluded. Labels play no other part. */
export function checkData(dataset: Dataset, { copies = true } = {}): DataFault[] {
  const rows = rowsWhere(dataset, (label) => label !== EXCLUDED);
  const nameOf = caseNames(dataset, 'row');
  return [
    ...farOutFaults(dataset, rows, nameOf),
    ...(copies ? copyFaults(dataset, nameOf) : []),
    ...mostlyMissingFaults(dataset, rows),
    ...repeatFaults(dataset, rows),
  ];
}

const FAULT_CODES: Record<DataFault['kind'], CautionCode> = {
  farOut: 'suspect-values',
  farOutPictures: 'suspect-values',
  copies: 'copies',
  repeatedIds: 'copies',
  mostlyMissing: 'missing-values',
};

/** What a result must say of the table's values. A plan speaks of copies itself, and of what it does with them. */
export const dataCautions = (dataset: Dataset): Caution[] => [
  ...checkData(dataset, { copies: false }).map(({ kind, summary }) => ({
    code: FAULT_CODES[kind],
    text: summary,
  })),
  ...cautioned(
    'suspect-values',
    ...textsOf(misreadWarnings(dataset)).map((text) => text.replace(/ See data row .*/, '')),
  ),
];
