import { cellValue, type Column, type Dataset } from '../data/dataset';
import type { Decimal } from '../data/number-text';
import { describeDataset, missingCount } from '../data/summary';
import { InputError } from '../errors';
import type { Cell } from '../formats/csv';
import { decideDecimal } from '../formats/decimal';
import { noFindings, type Findings, type ReadOptions } from '../formats/options';
import { checkFileSize, type RawTable } from '../formats/raw-table';
import { readRaw } from '../formats/read-file';
import { textsOf } from '../notice';
import { range } from '../numbers';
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
  options: ReadOptions = {},
): Promise<Reading> {
  checkFileSize(bytes.length);
  const findings = noFindings();
  const table = await findTableAsBefore((...how) => readRaw(bytes, fileName, ...how), options, findings);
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

/** As `understandTable`, but an open question is an error. */
export async function readTable(
  bytes: Uint8Array,
  fileName: string,
  options: ReadOptions = {},
): Promise<Reading> {
  const reading = await understandTable(bytes, fileName, options);
  const open = reading.questions.slice(0, 5);
  if (open.length > 0)
    throw new InputError(textsOf(open).join('\n'), {
      remedies: open.flatMap(({ remedies = [] }) => remedies),
    });
  return reading;
}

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
}

export function previewOf({ dataset, ...reading }: Reading): ImportPreview {
  const { rows, features, classes, unlabelled, missingCells } = describeDataset(dataset);
  const firstRows = range(Math.min(rows, EXAMPLE_ROWS));
  return {
    ...reading,

    rows,
    features: features.length,
    classes: dataset.classes.map((name) => [name, classes[name]]),
    unlabelled,
    missingCells,
    columns: dataset.columns.map((column) => ({
      name: column.name,
      role: column.role,
      type: column.type,
      missing: missingCount(column),
      examples: firstRows.map((row) => cellValue(column, row)),
    })),
  };
}
