import type { Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { isArff, readArff } from './arff';
import { delimitedGrid, readDelimited } from './delimited';
import { interpret } from './interpret';
import { isLibsvm, readLibsvm } from './libsvm';
import { decideDecimal, type Decimal } from './numbers';
import type { Findings, ReadOptions } from './options';
import { isOrange, readOrange } from './orange';
import { checkFileSize, type RawTable } from './raw-table';
import { decodeText } from './text';
import { isWorkbook, readXlsx } from './workbook';

/** What was understood of a file. While it has questions, its dataset is only a preview. */
export interface Reading extends Findings, Pick<RawTable, 'format' | 'layout' | 'delimiter' | 'sheets'> {
  readonly dataset: Dataset;
  readonly decimal: Decimal;
  /** The column that holds the label, or the one-hot columns that do. */
  readonly labelNames: string[];
}

async function readRaw(
  bytes: Uint8Array,
  fileName: string,
  options: ReadOptions,
  findings: Findings,
): Promise<RawTable> {
  if (isWorkbook(bytes)) return readXlsx(bytes, options, findings);
  const text = decodeText(bytes, options.encoding);
  if (isArff(text)) return readArff(text);
  if (isLibsvm(text)) return readLibsvm(text, options.like?.libsvm);
  const grid = delimitedGrid(text, options.delimiter);
  return isOrange(grid, fileName) ? readOrange(grid, findings) : readDelimited(grid, options, findings);
}

/** Reads any supported format, which is told from the content. */
export async function understandTable(
  bytes: Uint8Array,
  fileName: string,
  options: ReadOptions = {},
): Promise<Reading> {
  checkFileSize(bytes.length);
  const findings: Findings = { warnings: [], questions: [] };
  const table = await readRaw(bytes, fileName, options, findings);
  if (table.rows < 1 || table.columns.length === 0)
    throw new InputError('The file has a header but no data rows.');
  const decimal = decideDecimal(table, options, findings);
  const { format, layout, delimiter, sheets } = table;
  return {
    ...interpret(table, decimal, options, findings),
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
  const open = reading.questions.slice(0, 5).map(({ text, flags }) => `${text} ${flags}`);
  if (open.length > 0) throw new InputError(open.join('\n'));
  return reading;
}
