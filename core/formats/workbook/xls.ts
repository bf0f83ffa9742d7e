// Excel 97-2003 workbooks (BIFF8, in [MS-XLS]).
import { InputError } from '../../errors';
import { ByteReader, damaged } from '../binary';
import { openCompoundFile } from './compound-file';
import {
  ERROR_CELL,
  numberStyle,
  sharedString,
  SheetCells,
  styledNumber,
  type CellValue,
  type Shared,
  type Sheet,
  type Span,
} from './sheet';

// The records of an Excel 97-2003 stream, and the strings and short numbers in them.

const RECORD = {
  formula: 0x06,
  end: 0x0a,
  date1904: 0x22,
  password: 0x2f,
  continuation: 0x3c,
  column: 0x7d,
  sheet: 0x85,
  shortNumbers: 0xbd,
  richLabel: 0xd6,
  cellFormat: 0xe0,
  merged: 0xe5,
  strings: 0xfc,
  sharedLabel: 0xfd,
  number: 0x203,
  label: 0x204,
  booleanOrError: 0x205,
  formulaText: 0x207,
  row: 0x208,
  shortNumber: 0x27e,
  numberFormat: 0x41e,
  begin: 0x809,
} as const;

const TEXT_FLAGS = { wide: 1, phonetic: 4, rich: 8 };

/** A long record goes on in continuation records. */
class XlsRecord {
  readonly continuations: ByteReader[] = [];
  private used = 0;

  constructor(
    readonly type: number,
    public data: ByteReader,
  ) {}

  hasMore(): boolean {
    return this.data.left > 0 || this.used < this.continuations.length;
  }

  /** A string with a length of two bytes before it. */
  string(): string {
    if (this.data.left === 0) this.goOn();
    return this.characters(this.data.uint16());
  }

  /** A string may be cut anywhere, and each piece says anew how wide its characters are. */
  characters(length: number): string {
    let flags = this.data.uint8();
    const runs = flags & TEXT_FLAGS.rich ? this.data.uint16() : 0;
    let trailing = 4 * runs + (flags & TEXT_FLAGS.phonetic ? this.data.uint32() : 0);
    const units: number[] = [];
    while (units.length < length) {
      if (this.data.left === 0) flags = this.goOn().uint8();
      else units.push(flags & TEXT_FLAGS.wide ? this.data.uint16() : this.data.uint8());
    }
    while (trailing > this.data.left) {
      trailing -= this.data.left;
      this.goOn();
    }
    this.data.skip(trailing);
    return String.fromCharCode(...units);
  }

  private goOn(): ByteReader {
    if (this.used === this.continuations.length) throw damaged('a text ends early');
    this.data = this.continuations[this.used++];
    return this.data;
  }
}

/** The records from a beginning to its end, without those of any chart inside. */
function* recordsFrom(stream: Uint8Array, start: number): Generator<XlsRecord> {
  const reader = new ByteReader(stream).seek(start);
  const next = () => new XlsRecord(reader.uint16(), reader.part(reader.uint16()));
  let record = next();
  if (record.type !== RECORD.begin) throw damaged('a sheet is not where it should be');
  for (let depth = 0; ;) {
    if (record.type === RECORD.begin) depth++;
    if (record.type === RECORD.end && --depth === 0) return;
    let following = next();
    for (; following.type === RECORD.continuation; following = next())
      record.continuations.push(following.data);
    if (depth === 1) yield record;
    record = following;
  }
}

const scratch = new DataView(new ArrayBuffer(8));

/** Thirty bits hold an integer or the top of a double; the other two say which, and whether it is in hundredths. */
function shortNumber(bits: number): number {
  scratch.setInt32(0, bits & ~3);
  const value = bits & 2 ? bits >> 2 : scratch.getFloat64(0);
  return bits & 1 ? value / 100 : value;
}

const BIFF8 = 0x600;
const WORKSHEET = 0;
const HIDDEN_ROW = 0x20;
const HIDDEN_COLUMN = 1;
/** A formula's result that ends so is no number, and its first byte says what it is. */
const NO_NUMBER = 0xffff;
const RESULT = { boolean: 1, error: 2 };

const locked = () =>
  new InputError('The workbook is locked with a password. Open it, and save a copy without one.');
const tooOld = () => new InputError('The workbook is from Excel 95 or earlier. Save it as XLSX or CSV.');

const spanIn = (data: ByteReader): Span => [data.uint16() + 1, data.uint16() + 1];

/** The values of a record that starts with a cell's place, from that cell rightwards. */
function valuesIn(record: XlsRecord, shared: Shared): CellValue[] {
  const { type, data } = record;
  const styled = (style: number, value: number) => {
    if (!Number.isFinite(value)) throw damaged('a cell holds no number');
    return styledNumber(value, shared.styles[style], shared.from1904);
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
  if (type === RECORD.sharedLabel) return [sharedString(shared, data.uint32())];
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
