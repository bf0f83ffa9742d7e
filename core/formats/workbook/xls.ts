// Excel 97-2003 workbooks (BIFF8, in [MS-XLS]).
import { InputError } from '../../errors';
import { damaged, type ByteReader } from '../binary';
import { openCompoundFile } from './compound-file';
import {
  ERROR_CELL,
  numberStyle,
  SheetCells,
  styledNumber,
  type CellValue,
  type NumberStyle,
  type Sheet,
  type Span,
} from './sheet';
import { RECORD, recordsFrom, shortNumber, type XlsRecord } from './xls-records';

const BIFF8 = 0x600;
const WORKSHEET = 0;
const HIDDEN_ROW = 0x20;
const HIDDEN_COLUMN = 1;
/** A formula's result that ends so is no number, and its first byte says what it is. */
const NO_NUMBER = 0xffff;
const RESULT = { boolean: 1, error: 2 };

interface Shared {
  readonly strings: string[];
  readonly styles: NumberStyle[];
  from1904: boolean;
}

const locked = () =>
  new InputError('The workbook is locked with a password. Open it, and save a copy without one.');
const tooOld = () => new InputError('The workbook is from Excel 95 or earlier. Save it as XLSX or CSV.');

const spanIn = (data: ByteReader): Span => [data.uint16() + 1, data.uint16() + 1];

/** The values of a record that starts with a cell's place, from that cell rightwards. */
function valuesIn(record: XlsRecord, { strings, styles, from1904 }: Shared): CellValue[] {
  const { type, data } = record;
  const styled = (style: number, value: number) => {
    if (!Number.isFinite(value)) throw damaged('a cell holds no number');
    return styledNumber(value, styles[style], from1904);
  };
  if (type === RECORD.shortNumber || type === RECORD.shortNumbers) {
    const values: CellValue[] = [];
    do values.push(styled(data.uint16(), shortNumber(data.int32())));
    while (data.left >= 6);
    return values;
  }
  const style = data.uint16();
  if (type === RECORD.number) return [styled(style, data.float64())];
  if (type === RECORD.label || type === RECORD.richLabel) return [record.string()];
  if (type === RECORD.sharedLabel) {
    const text = strings.at(data.uint32());
    if (text === undefined) throw damaged('a cell refers to text that is not there');
    return [text];
  }
  if (type === RECORD.booleanOrError) {
    const isTrue = data.uint8() !== 0;
    return [data.uint8() ? ERROR_CELL : isTrue];
  }
  const result = data.part(8);
  if (result.seek(6).uint16() !== NO_NUMBER) return [styled(style, result.seek(0).float64())];
  const [kind, , truth] = result.bytes;
  if (kind === RESULT.boolean) return [truth !== 0];
  return kind === RESULT.error ? [ERROR_CELL] : [];
}

const CELL_RECORDS = new Set<number>([
  RECORD.number,
  RECORD.shortNumber,
  RECORD.shortNumbers,
  RECORD.label,
  RECORD.richLabel,
  RECORD.sharedLabel,
  RECORD.booleanOrError,
  RECORD.formula,
]);

function readSheet(stream: Uint8Array, start: number, shared: Shared): SheetCells {
  const cells = new SheetCells();
  let line = 0;
  let column = 0;
  for (const record of recordsFrom(stream, start)) {
    const { type, data } = record;
    if (CELL_RECORDS.has(type)) {
      line = data.uint16() + 1;
      column = data.uint16() + 1;
      for (const [i, value] of valuesIn(record, shared).entries()) cells.set(line, column + i, value);
    } else if (type === RECORD.formulaText) {
      // It follows its formula.
      cells.set(line, column, record.string());
    } else if (type === RECORD.row) {
      const row = data.uint16() + 1;
      if (data.seek(12).uint8() & HIDDEN_ROW) cells.hiddenRows.push([row, row]);
    } else if (type === RECORD.column) {
      const columns = spanIn(data);
      if (data.seek(8).uint8() & HIDDEN_COLUMN) cells.hiddenColumns.push(columns);
    } else if (type === RECORD.merged) {
      for (data.skip(2); data.left > 0;) cells.merged.push({ rows: spanIn(data), columns: spanIn(data) });
    }
  }
  return cells;
}

export function xlsSheets(bytes: Uint8Array): Sheet[] {
  const streamOf = openCompoundFile(bytes);
  const stream = streamOf('Workbook');
  if (!stream) {
    if (streamOf('EncryptedPackage')) throw locked();
    if (streamOf('Book')) throw tooOld();
    throw new InputError('The file is an Office document, but no workbook. Save its table as XLSX or CSV.');
  }
  const shared: Shared = { strings: [], styles: [], from1904: false };
  const codes = new Map<number, string>();
  const sheets: Sheet[] = [];
  for (const record of recordsFrom(stream, 0)) {
    const { type, data } = record;
    if (type === RECORD.begin && data.uint16() !== BIFF8) throw tooOld();
    if (type === RECORD.password) throw locked();
    if (type === RECORD.date1904) shared.from1904 = data.uint16() === 1;
    if (type === RECORD.numberFormat) codes.set(data.uint16(), record.string());
    if (type === RECORD.cellFormat) {
      const id = data.skip(2).uint16();
      shared.styles.push(numberStyle(id, codes.get(id)));
    }
    if (type === RECORD.strings) {
      const count = data.skip(4).uint32();
      while (shared.strings.length < count && record.hasMore()) shared.strings.push(record.string());
    }
    if (type === RECORD.sheet) {
      const start = data.uint32();
      const hidden = (data.uint8() & 3) !== 0;
      if (data.uint8() !== WORKSHEET) continue;
      sheets.push({
        name: record.characters(data.uint8()),
        hidden,
        read: () => readSheet(stream, start, shared),
      });
    }
  }
  return sheets;
}
