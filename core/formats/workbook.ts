import { strFromU8, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { InputError, messageOf } from '../errors';
import { SAMPLE_ROWS, tableOfGrid, type GridRow } from './grid';
import type { Findings, ReadOptions } from './options';
import { checkFileSize, checkSize, type RawTable } from './raw-table';

export function isWorkbook(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;
}

/** The library fills every cell up to the farthest one named, so that extent is checked first. */
function checkExtent(xml: string): void {
  let [rows, columns] = [0, 0];
  for (const [, letters, row] of xml.matchAll(/<(?:\w+:)?c\s[^<>]*?\br="([A-Z]+)(\d+)"[^<>]*[^/]>/g)) {
    rows = Math.max(rows, Number(row) - 1);
    columns = Math.max(
      columns,
      [...letters].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0),
    );
    checkSize(rows, columns);
  }
}

/** The workbook's XML parts, none unpacked beyond the size that it declares. */
function boundedCopy(bytes: Uint8Array): Uint8Array<ArrayBuffer> {
  let unpacked = 0;
  unzipSync(bytes, {
    filter({ originalSize }) {
      unpacked += originalSize;
      return false;
    },
  });
  checkFileSize(unpacked);
  const parts = unzipSync(bytes, { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  for (const [name, part] of Object.entries(parts))
    if (name.includes('worksheets/')) checkExtent(strFromU8(part));
  return zipSync(parts, { level: 0 }).slice();
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toJSON()?.replace('T00:00:00.000Z', '') ?? '';
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return String(cell ?? '')
    .replaceAll('\0', '')
    .trim();
}

async function readSheets(bytes: Uint8Array): Promise<{ name: string; rows: GridRow[] }[]> {
  try {
    const sheets = await readWorkbook(boundedCopy(bytes).buffer);
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((row, i) => ({ line: i + 1, cells: row.map(cellText) }))
        .filter(({ cells }) => cells.some(Boolean)),
    }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`The workbook cannot be read (${messageOf(error)}). Save it again as XLSX or CSV.`);
  }
}

export async function readXlsx(
  bytes: Uint8Array,
  options: ReadOptions,
  findings: Findings,
): Promise<RawTable> {
  const sheets = await readSheets(bytes);
  const names = sheets.map(({ name }) => name);
  const cellsOf = ({ rows }: (typeof sheets)[number]) => rows.length * (rows[0]?.cells.length ?? 0);
  const largest = sheets.toSorted((a, b) => cellsOf(b) - cellsOf(a))[0];
  const { sheet: wanted } = options;
  const sheet =
    wanted === undefined
      ? largest
      : (sheets[names.indexOf(wanted)] ?? sheets[Number(wanted.replace('#', '')) - 1]);
  if (!sheet)
    throw new InputError(`The workbook has no sheet "${wanted ?? ''}". Its sheets are: ${names.join(', ')}.`);
  if (wanted === undefined && sheets.filter(cellsOf).length > 1) {
    findings.warnings.push(
      `The largest sheet, "${sheet.name}", was read. The sheets (--sheet) are: ${names.join(', ')}.`,
    );
  }
  // The table need not start in column A.
  const margin = sheet.rows.reduce((least, { cells }) => Math.min(least, cells.findIndex(Boolean)), Infinity);
  const rows = sheet.rows.map(({ line, cells }) => ({ line, cells: cells.slice(margin) }));
  const table = tableOfGrid(
    { unit: 'row', sample: rows.slice(0, SAMPLE_ROWS), forEachRow: (visit) => rows.forEach(visit) },
    options,
    findings,
  );
  return { ...table, format: 'xlsx', sheets: { names, chosen: sheet.name } };
}
