// From a workbook of any format to the table on one of its sheets.
import type { Decimal } from '../../data/number-text';
import { scaled } from '../../data/units';
import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { remedy } from '../../notice';
import { listed } from '../../wording';
import { decideDecimal } from '../decimal';
import { parseSavedColumns, SAVED_SHEET } from '../export-columns';
import { filled, sampleOf, type Grid, type GridRow } from '../grid/grid';
import { locateTable } from '../grid/layout';
import { tableOfGrid } from '../grid/table';
import { warnInto, type Findings, type ReadOptions, type Warn } from '../options';
import { checkSize, dateText, namesOf, PastLimit, tooLarge, type RawTable } from '../raw-table';
import type { WorkbookContainer } from '../read-file';
import { mergeOptions } from '../remembered-options';
import { openArchive } from '../unpack';
import { odsSheets } from './ods';
import type { CellValue, Sheet, SheetCells, SheetRow } from './sheet';
import { tableArea } from './table-area';
import { xlsSheets } from './xls';
import { xlsxSheets } from './xlsx';

interface Chosen {
  readonly name: string;
  readonly cells: SheetCells;
}

const titlesOf = (sheets: readonly Sheet[]) =>
  listed(sheets.map(({ name, hidden }) => (hidden ? `${name} (hidden)` : name)));

/** The largest of some sheets. One that is past the limits gives way to another that holds a table. */
function largestSheet(candidates: readonly Sheet[], all: readonly Sheet[], warn: Warn) {
  let largest: Chosen | undefined;
  let filled = 0;
  const refusals: InputError[] = [];
  for (const sheet of candidates) {
    try {
      const cells = sheet.read();
      if (cells.count > 0) filled++;
      if (cells.count > (largest?.cells.count ?? 0)) largest = { name: sheet.name, cells };
    } catch (error) {
      if (!(error instanceof InputError) || all.length === 1) throw error;
      const refusal = new InputError(`Sheet "${sheet.name}" was not read. ${error.text}`, {
        remedies: [remedy(`read another of ${titlesOf(all)}`, 'sheet')],
      });
      if (!(error instanceof PastLimit)) throw refusal;
      refusals.push(refusal);
    }
  }
  const holdsTable = (largest?.cells.rows().filter(({ columns }) => columns.length > 1).length ?? 0) > 2;
  if (refusals.length > 0 && !holdsTable) throw refusals[0];
  for (const { text } of refusals) warn(text);
  return { largest, others: filled - 1 + refusals.length };
}

/** The sheet that was asked for, by name or number, or else the largest visible one. */
function chooseSheet(sheets: readonly Sheet[], wanted: string | undefined, warn: Warn): Chosen {
  if (wanted !== undefined) {
    const sheet =
      sheets.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ??
      sheets[Number(wanted.replace('#', '')) - 1];
    if (sheet) return { name: sheet.name, cells: sheet.read() };
    throw new InputError(`The workbook has no sheet "${wanted}". Its sheets are: ${titlesOf(sheets)}.`);
  }
  const hidden = sheets.filter((sheet) => sheet.hidden);
  const visible = sheets.filter((sheet) => !sheet.hidden);
  const { largest, others } = largestSheet(visible, sheets, warn);
  const chosen = largest ?? largestSheet(hidden, sheets, warn).largest;
  if (!chosen) throw new InputError('The file is empty: it holds no table.');
  if (others > 0 || hidden.length > 0) {
    const which = largest && hidden.length > 0 ? 'largest visible sheet' : 'largest sheet';
    warn(
      `The ${which}, "${chosen.name}", was read. The sheets are: ${titlesOf(sheets)}.`,
      remedy('read another', 'sheet'),
    );
  }
  return chosen;
}

/** Other ZIP archives, by a part that each has. */
const OTHER_ARCHIVES = [
  ['xl/workbook.bin', 'a binary Excel workbook (XLSB). Save it as XLSX or CSV'],
  ['Index/Document.iwa', 'an Apple Numbers document. Export it as XLSX or CSV'],
  ['word/document.xml', 'a Word document. Paste its table into a spreadsheet, and save that'],
  ['xdata.json', 'a jamovi file. Export its data as CSV or SPSS'],
];

type Workbook = Pick<RawTable, 'format'> & { sheets: Sheet[] };

function openWorkbook(bytes: Uint8Array, container: WorkbookContainer): Workbook {
  if (container === 'compound') return { format: 'xls', sheets: xlsSheets(bytes) };
  if (container === 'flat') return { format: 'ods', sheets: odsSheets(bytes) };
  const archive = openArchive(bytes);
  const other = OTHER_ARCHIVES.find(([part]) => archive.has(part));
  if (other) throw new InputError(`The file is ${other[1]}.`);
  if (archive.has('content.xml')) return { format: 'ods', sheets: odsSheets(archive.part('content.xml')) };
  if (archive.has('_rels/.rels')) return { format: 'xlsx', sheets: xlsxSheets(archive) };
  throw new InputError(
    'The file is a ZIP archive, and not a workbook. Unpack it, and choose the table inside.',
  );
}

function cellText(cell: CellValue, decimal: Decimal): string {
  if (typeof cell === 'number') return String(cell).replace('.', decimal);
  if (typeof cell === 'string') return cell.replace(/[\0\u200B]/g, '').trim();
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  if (cell instanceof Date) return dateText(cell);
  if ('minutes' in cell) return `${cellText(cell.minutes, decimal)} min`;
  // As it is shown, and as a CSV file of the same sheet has it.
  return `${cellText(scaled(cell.fraction, 100), decimal)}%`;
}

/** Only numbers that were stored as text have a decimal mark to decide. */
function decimalOf(rows: readonly SheetRow[], findings: Findings): Decimal {
  const runs = rows.map(({ line, values }) => ({
    cells: () => values.filter((cell) => typeof cell === 'string').map((cell) => cell.trim()),
    place: () => `row ${line}`,
  }));
  return decideDecimal(runs, false, findings);
}

function* gridRows(
  { rows, positions, width }: ReturnType<typeof tableArea>,
  decimal: Decimal,
): Generator<GridRow> {
  for (const { line, columns, values } of rows) {
    const cells = new Array<string>(width).fill('');
    columns.forEach((column, i) => (cells[positions.get(column) ?? 0] = cellText(values[i], decimal)));
    if (filled(cells) > 0) yield { line, cells };
  }
}

function savedColumnsOn(sheet: Sheet | undefined) {
  if (!sheet) return undefined;
  const area = tableArea(sheet.read(), { keepRows: true }, () => undefined);
  checkSize(area.rows.length, area.width);
  return parseSavedColumns([...gridRows(area, '.')].map(({ cells }) => cells));
}

function warnOfEmptied({ uncalculated }: SheetCells, warn: Warn): void {
  if (uncalculated.length === 0) return;
  warn(
    `Formulas with no saved result were read as empty (${listed(uncalculated, 3)}). Open the workbook and save it, to work them out.`,
  );
}

/** Nothing is guessed about one of our own exports while it has the rows that it was written with. */
const AS_WRITTEN = {
  headerRow: 1,
  headerRows: 1,
  transpose: false,
  keepRows: true,
  decimal: '.',
} satisfies ReadOptions;

export function readWorkbook(
  bytes: Uint8Array,
  container: WorkbookContainer,
  given: ReadOptions,
  findings: Findings,
): RawTable {
  const { format, sheets: all } = openWorkbook(bytes, container);
  const sheets = all.filter(({ name }) => name !== SAVED_SHEET);
  const warn = warnInto(findings);
  const chosen = chooseSheet(sheets, given.sheet, warn);
  const saved = savedColumnsOn(all.find(({ name }) => name === SAVED_SHEET));
  const lines = chosen.cells.rows().map(({ line }) => line);
  const isAsWritten = lines.length - 1 === saved?.rows && lines.at(-1) === lines.length;
  const options = isAsWritten ? mergeOptions(AS_WRITTEN, given) : given;
  const partial = chosen.cells.dropPartialPercentages();
  if (partial.length > 0)
    warn(
      `Only some cells of column ${listed(partial)} are shown as percentages. They were read as fractions, like the rest.`,
    );
  let area = tableArea(chosen.cells, options, warn);
  // Rows are filled out to the table's width, however few cells they have.
  if (area.rows.length * area.width > 2 * LIMITS.cells) throw tooLarge(LIMITS.cells, 'cells');
  const decimal = options.decimal ?? decimalOf(area.rows, findings);
  const rows = () => gridRows(area, decimal);
  const grid = (): Grid => ({ unit: 'row', sample: sampleOf(rows()), rows });
  const { headerRow, headerRows } = locateTable(grid(), options).layout;
  if (chosen.cells.fillMerged(headerRow + headerRows - 1)) {
    area = tableArea(chosen.cells, options, () => undefined);
    warn('Cells that are merged over several rows gave their value to each.');
  }
  const table = tableOfGrid(grid(), options, warn);
  warnOfEmptied(chosen.cells, warn);
  return {
    ...table,
    format,
    decimal,
    saved,
    sheets: { names: namesOf(sheets), chosen: chosen.name },
  };
}
