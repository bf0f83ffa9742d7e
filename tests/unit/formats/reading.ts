import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import writeWorkbook from 'write-excel-file/universal';
import { cellValue } from '@core/data/dataset';
import { readTable } from '@core/tables/read-table';
import { withFlags } from '../../../main/cli/output';

export const bytesOf = (source) => (typeof source === 'string' ? new TextEncoder().encode(source) : source);

/** A reading, with its cells by row (header first, label last), its roles by name and its warnings as the command line words them. */
export async function read(source, options = {}, name = 'table.csv') {
  const reading = await readTable(bytesOf(source), name, options).catch((error) => {
    throw Object.assign(error, { message: error.text ? withFlags(error) : error.message });
  });
  const { dataset } = reading;
  return {
    ...reading,
    cells: datasetRows(dataset),
    roles: Object.fromEntries(dataset.columns.map(({ name, role }) => [name, role])),
    said: reading.warnings.map(withFlags).join('\n'),
  };
}

export const lines = (rows, delimiter = ',') => rows.map((row) => `${row.join(delimiter)}\n`).join('');

/** Reads the cells as a column "x" beside an id and a label, and returns its values too. */
export async function readColumn(cells, options = {}, name = 'x') {
  const rows = cells.map((cell, row) => [`c${row}`, cell, 'aab'[row % 3]]);
  const reading = await read(lines([['id', name, 'class'], ...rows], '\t'), options);
  return {
    ...reading,
    column: reading.dataset.columns[1],
    values: reading.cells.slice(1).map((row) => row[1]),
  };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** The header, then each case's cells, with the label last. */
export function datasetRows({ rows, columns, labelName, classes, labels }) {
  return [
    [...columns.map(({ name }) => name), labelName ?? 'label'],
    ...times(rows, (row) => [
      ...columns.map((column) => cellValue(column, row)),
      classes[labels[row]] ?? null,
    ]),
  ];
}

export const fixture = (path) => readFileSync(`tests/fixtures/tables/${path}`);

export const workbook = async (sheets) =>
  new Uint8Array(
    await (
      await writeWorkbook(Object.entries(sheets).map(([sheet, data]) => ({ sheet, data }))).toBlob()
    ).arrayBuffer(),
  );

/** An XLSX or ODS file with the XML of one part changed. */
export function withPart(bytes, name, edit) {
  const parts = unzipSync(bytes);
  return zipSync({ ...parts, [name]: strToU8(edit(strFromU8(parts[name]))) }, { level: 1 });
}
