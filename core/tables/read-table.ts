import { cellValue, type Column, type Dataset } from '../data/dataset';
import type { TimeColumns } from '../data/follow-up';
import { findIdentifiers, type IdentifierKind } from '../data/identifiers';
import { groupCodes, patientColumn } from '../data/identity';
import type { Decimal } from '../data/number-text';
import { eventOf } from '../data/positive-class';
import { recipeOf } from '../data/recipe';
import { describeDataset, missingCount } from '../data/summary';
import { InputError } from '../errors';
import { findFollowUp } from '../evidence/follow-up';
import { openQuestions, refusalFor, type OpenQuestion } from '../evidence/questions';
import type { Cell } from '../formats/csv';
import { decideDecimal } from '../formats/decimal';
import { noFindings, type Findings, type ReadOptions } from '../formats/options';
import { checkFileSize, type RawTable } from '../formats/raw-table';
import { readRaw } from '../formats/read-file';
import { countCodes, range } from '../numbers';
import { withListsSplit } from './comma-lists';
import { findTableAsBefore, interpretByRecipe } from './follow-recipe';

/** What was understood of a file. While it has questions, its dataset is only a preview. */
export interface Reading extends Findings, Pick<RawTable, 'format' | 'layout' | 'delimiter' | 'sheets'> {
  readonly dataset: Dataset;
  readonly decimal: Decimal;
  /** The column that holds the label, or the one-hot columns that do. */
  readonly labelNames: string[];
  /** The columns that were read as ticks. */
  readonly ticks: string[];
}

function decimalOf(table: RawTable, options: ReadOptions, findings: Findings): Decimal {
  const runs = table.columns.map(({ name, cells }) => ({
    cells,
    place: (row: number) => `column "${name}", ${table.place(row)}`,
  }));
  // Only a semicolon file is likely to mean thousands by a point.
  return table.decimal ?? options.decimal ?? decideDecimal(runs, table.delimiter === ';', findings);
}

/** Reads any supported format, which is told from the content. */
export async function understandTable(
  bytes: Uint8Array,
  fileName: string,
  given: ReadOptions = {},
): Promise<Reading> {
  checkFileSize(bytes.length);
  const findings = noFindings();
  const table = await findTableAsBefore(
    (...how) => readRaw(bytes, fileName, ...how),
    withListsSplit(given),
    findings,
  );
  return understandRaw(table, given, findings);
}

export function understandRaw(table: RawTable, given: ReadOptions, findings: Findings): Reading {
  const options = withListsSplit(given, table);
  if (table.rows < 1 || table.columns.length === 0)
    throw new InputError('The file has a header but no data rows.');
  const decimal = decimalOf(table, options, findings);
  const { format, layout, delimiter, sheets } = table;
  return {
    ...interpretByRecipe(table, decimal, options, findings),
    ...findings,
    format,
    layout,
    delimiter,
    sheets,
    decimal,
  };
}

/** An open question is an error. */
export function settled<Read extends Reading>(reading: Read): Read {
  if (reading.questions.length > 0) throw refusalFor(reading.questions);
  return reading;
}

export const readTable = async (...file: Parameters<typeof understandTable>) =>
  settled(await understandTable(...file));

const EXAMPLE_ROWS = 5;

export interface PreviewColumn extends Pick<Column, 'name' | 'role' | 'type'> {
  readonly missing: number;
  readonly examples: Cell[];
}

/** What the import screen shows of a reading: small, however large the table. */
export interface ImportPreview extends Omit<Reading, 'dataset'> {
  readonly rows: number;
  readonly features: number;
  readonly classes: [name: string, count: number][];
  readonly unlabelled: number;
  readonly missingCells: number;
  readonly columns: PreviewColumn[];
  /** The label of each example row. */
  readonly exampleLabels: (string | null)[];
  readonly patients: { column: string; count: number } | null;
  /** The columns that identify people, with any that the user has since said do not. */
  readonly identifiers: [name: string, kind: IdentifierKind][];
  /** The file has a row for each tile, and was read as their slides. */
  readonly ofSlides: boolean;
  /** Each patient's rows were joined into one. */
  readonly joined: boolean;
  /** Of two classes, the one that sensitivity will refer to. */
  readonly event: { name: string; guessed: boolean } | null;
  readonly followUp: TimeColumns | null;
  /** They do not stop the import, but are asked again before a run. */
  readonly open: OpenQuestion[];
}

/** A file that `continues` a dataset is asked about together with it, later. */
export function previewOf({ dataset, ...reading }: Reading, continues: boolean): ImportPreview {
  const patient = patientColumn(dataset);
  const event =
    dataset.classes.length === 2 && eventOf(dataset.classes, countCodes(dataset.labels, 2), dataset);
  const { rows, features, classes, unlabelled, missingCells } = describeDataset(dataset);
  const firstRows = range(Math.min(rows, EXAMPLE_ROWS));
  return {
    ...reading,

    rows,
    features: features.length,
    classes: dataset.classes.map((name) => [name, classes[name]]),
    unlabelled,
    missingCells,
    exampleLabels: firstRows.map((row) => dataset.classes[dataset.labels[row]] ?? null),
    patients: patient ? { column: patient.name, count: new Set(groupCodes(dataset)).size } : null,
    identifiers: [...findIdentifiers({ ...dataset, origin: {} })],
    ofSlides: dataset.tiles !== undefined,
    joined: recipeOf(dataset.origin).options.oneRowEach === true,
    event: event ? { name: dataset.classes[event.index], guessed: event.guessed } : null,
    followUp: continues ? null : findFollowUp(dataset),
    open: continues || reading.questions.length > 0 ? [] : openQuestions(dataset),
    columns: dataset.columns.map((column) => ({
      name: column.name,
      role: column.role,
      type: column.type,
      missing: missingCount(column),
      examples: firstRows.map((row) => cellValue(column, row)),
    })),
  };
}
