import writeWorkbook from 'write-excel-file/universal';
import { z } from 'zod';
import { cellValue, type Dataset } from '../data/dataset';
import { InputError } from '../errors';
import { range } from '../numbers';
import { toCsv, type Cell } from './csv';
import { EXTRACTOR_COLUMN } from './interpret';

const MOST_SHEET_COLUMNS = 16_384;

export const spreadsheetFormat = z.enum(['csv', 'xlsx']);
export const datasetFormat = z.enum(['csv', 'xlsx', 'arff']);

/** In a workbook, text is stored as text, so it is never taken for a formula. */
export async function toSpreadsheet(
  rows: Cell[][],
  format: z.infer<typeof spreadsheetFormat>,
): Promise<Uint8Array> {
  if (format === 'csv') return toCsv(rows);
  if (rows[0].length > MOST_SHEET_COLUMNS)
    throw new InputError('A workbook holds at most 16,384 columns. Export as CSV.');
  const cells = rows.map((row) =>
    row.map((value) => (typeof value === 'string' ? { type: String, value } : value)),
  );
  return new Uint8Array(await (await writeWorkbook(cells).toBlob()).arrayBuffer());
}

function labelHeading({ labelName, columns }: Dataset): string {
  let name = labelName ?? 'label';
  while (columns.some((column) => column.name === name)) name += '_';
  return name;
}

/** The header, then a row for each case, with the label last. */
export function datasetRows(dataset: Dataset): Cell[][] {
  const { columns, classes, labels, origin } = dataset;
  const stamp = origin.extractor ? [`${origin.extractor.modality}/${origin.extractor.version}`] : [];
  const header = [
    ...columns.map(({ name }) => name),
    ...stamp.map(() => EXTRACTOR_COLUMN),
    labelHeading(dataset),
  ];
  const line = (row: number) => [
    ...columns.map((column) => cellValue(column, row)),
    ...stamp,
    classes[labels[row]] ?? null,
  ];
  return [header, ...range(dataset.rows).map(line)];
}

const quoted = (text: string) => `'${text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'`;

function toArff(dataset: Dataset, name: string): Uint8Array {
  const [header, ...rows] = datasetRows(dataset);
  const nominal = (levels: readonly string[]) =>
    levels.length > 0 ? `{${levels.map(quoted).join(',')}}` : 'string';
  const types = header.map((_, j) => {
    const column = dataset.columns[j];
    if (j === header.length - 1) return nominal(dataset.classes);
    if (column?.type === 'numeric') return 'numeric';
    return column?.type === 'categorical' ? nominal(column.levels) : 'string';
  });
  const value = (cell: Cell) => (typeof cell === 'string' ? quoted(cell) : (cell ?? '?'));
  const attributes = header.map((heading, j) => `@attribute ${value(heading)} ${types[j]}`);
  const lines = [
    `@relation ${quoted(name)}`,
    ...attributes,
    '@data',
    ...rows.map((row) => row.map(value).join(',')),
  ];
  return new TextEncoder().encode(`${lines.join('\n')}\n`);
}

export async function writeDataset(
  dataset: Dataset,
  name: string,
  format: z.infer<typeof datasetFormat>,
): Promise<Uint8Array> {
  return format === 'arff' ? toArff(dataset, name) : toSpreadsheet(datasetRows(dataset), format);
}
