import writeWorkbook from 'write-excel-file/universal';
import { z } from 'zod';
import { currentCases } from '../data/current-cases';
import { cellValue, extractorStamp, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { range } from '../numbers';
import { joinBytes } from './binary';
import { csvLine, csvStart, toCsv, type Cell, type spreadsheetFormat } from './csv';
import {
  EXTRACTOR_COLUMN,
  SAVED_COMMENT,
  SAVED_SHEET,
  savedColumns,
  STATE_COLUMN,
  stateCells,
} from './export-columns';
import { checkSheetSize } from './export-notes';

const quoted = (text: string) =>
  `'${text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}'`;

function arffRow(cells: readonly Cell[]): string {
  return cells.map((cell) => (typeof cell === 'string' ? quoted(cell) : (cell ?? '?'))).join(',');
}

/** The lines above the data. `names` are those of the dataset's columns, then any more, with the label's last. */
function arffHeader(dataset: Dataset, relation: string, names: readonly string[]): string[] {
  const nominal = (levels: readonly string[]) => (levels.length > 0 ? `{${arffRow(levels)}}` : 'string');
  const typeOf = (j: number) => {
    const column = dataset.columns.at(j);
    if (j === names.length - 1) return nominal(dataset.classes);
    if (column?.type === 'numeric') return 'numeric';
    return column?.type === 'categorical' ? nominal(column.levels) : 'string';
  };
  return [
    `@relation ${quoted(relation)}`,
    ...names.map((name, j) => `@attribute ${quoted(name)} ${typeOf(j)}`),
    ...savedColumns(dataset, names[names.length - 1]).map((entry) => SAVED_COMMENT + arffRow(entry)),
    '@data',
  ];
}

const LONGEST_SHEET_TEXT = 32_767;

export const datasetFormat = z.enum(['csv', 'xlsx', 'arff']);

function storedText(text: string): string {
  // A workbook spells control characters as _x000D_, so text of that form must be escaped itself.
  const escaped = text.replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
  // The library looks texts up in a plain object, which already has a "constructor". It strips the NUL on writing.
  return escaped in Object.prototype ? `${escaped}\0` : escaped;
}

/** A spreadsheet would cut a longer text short, or call the file damaged. */
function checkTextLengths(rows: readonly Cell[][]): void {
  rows.forEach((cells, row) => {
    const column = cells.findIndex((cell) => typeof cell === 'string' && cell.length > LONGEST_SHEET_TEXT);
    if (column < 0) return;
    throw new InputError(
      `The text in row ${row + 1}, column "${String(rows[0][column]).slice(0, 100)}", is longer than the 32,767 characters that a workbook's cell holds. Export as CSV.`,
    );
  });
}

/** Text is stored as text, so it is never taken for a formula. */
async function toWorkbook(sheets: Record<string, Cell[][]>): Promise<Uint8Array> {
  Object.values(sheets).forEach(checkTextLengths);
  const typed = (cell: Cell) => (typeof cell === 'string' ? { type: String, value: storedText(cell) } : cell);
  const data = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    data: rows.map((row) => row.map(typed)),
  }));
  return new Uint8Array(await (await writeWorkbook(data).toBlob()).arrayBuffer());
}

export async function toSpreadsheet(
  rows: Cell[][],
  format: z.infer<typeof spreadsheetFormat>,
): Promise<Uint8Array> {
  if (format === 'csv') return toCsv(rows);
  checkSheetSize(rows.length, rows[0].length);
  return toWorkbook({ Sheet1: rows });
}

/** The header, and each case's cells, with the label last. */
export function tabulate(dataset: Dataset) {
  const { columns, classes, labels, labelName, origin } = dataset;
  const states = stateCells(dataset);
  const stateHeader = states.size > 0 ? [STATE_COLUMN] : [];
  const stamp = origin.extractor ? [extractorStamp(origin.extractor)] : [];
  const names = columns.map(({ name }) => name);
  let label = labelName ?? 'label';
  while (names.includes(label)) label += '_';
  const cellsOf = (row: number): Cell[] => [
    ...columns.map((column) => cellValue(column, row)),
    ...stamp,
    ...stateHeader.map(() => states.get(row) ?? null),
    classes[labels[row]] ?? null,
  ];
  return { header: [...names, ...stamp.map(() => EXTRACTOR_COLUMN), ...stateHeader, label], label, cellsOf };
}

/** Line by line, as a large table is longer than a string can be. */
function encodeLines(top: string, rows: number, lineOf: (row: number) => string): Uint8Array {
  const encoder = new TextEncoder();
  return joinBytes([encoder.encode(top), ...range(rows).map((row) => encoder.encode(lineOf(row)))]);
}

/** A row with nothing in it would be skipped on reading. */
const visible = (cells: Cell[]) => (cells.every((cell) => cell === null) ? ['NA', ...cells.slice(1)] : cells);

export async function writeDataset(
  whole: Dataset,
  name: string,
  format: z.infer<typeof datasetFormat>,
): Promise<Uint8Array> {
  const dataset = currentCases(whole);
  const { rows, columns, classes } = dataset;
  const { header, label, cellsOf } = tabulate(dataset);
  if (format === 'arff')
    return encodeLines(
      `${arffHeader(dataset, name, header).join('\n')}\n`,
      rows,
      (row) => `${arffRow(cellsOf(row))}\n`,
    );
  if (format === 'csv') {
    const texts = [
      header,
      classes,
      ...columns.map((column) => (column.type === 'numeric' ? [] : column.levels)),
    ];
    return encodeLines(csvStart(texts.flat()) + csvLine(header), rows, (row) =>
      csvLine(visible(cellsOf(row))),
    );
  }
  checkSheetSize(rows, header.length);
  return toWorkbook({
    Cases: [header, ...range(rows).map((row) => visible(cellsOf(row)))],
    [SAVED_SHEET]: [['Column', 'Role', 'Type'], ...savedColumns(dataset, label)],
  });
}
