// OpenDocument spreadsheets (OASIS ODF 1.3), zipped or as flat XML.
import { InputError } from '../../errors';
import { LIMITS } from '../../limits';
import { damaged } from '../binary';
import { tooLarge } from '../raw-table';
import { cellAddress, ERROR_CELL, SheetCells, styledNumber, type CellValue, type Sheet } from './sheet';
import { dateIn, isTrue, numberIn, parseXml, type Attributes } from './xml';

const DURATION = /^PT(\d+)H(\d+)M([\d.]+)S$/;
/** What stands for white space inside a paragraph. */
const SPACES = new Map([
  ['s', ' '],
  ['tab', '\t'],
  ['line-break', '\n'],
]);
const MOST_SPACES = 100;
const CELLS = ['table-cell', 'covered-table-cell'];

function timesOf(attribute = '1'): number {
  if (!/^[1-9]\d{0,8}$/.test(attribute)) throw damaged('a row or a cell is repeated no number of times');
  return Number(attribute);
}

const isHidden = (attributes: Attributes) => (attributes['table:visibility'] ?? 'visible') !== 'visible';

function valueOf(cell: Attributes, shown: string): CellValue {
  if (cell['calcext:value-type'] === 'error') return ERROR_CELL;
  switch (cell['office:value-type']) {
    case 'float':
      // An id, as the sheet shows it.
      return /^(0\d+|\p{L}+-?\d+)$/u.test(shown) ? shown : numberIn(cell['office:value']);
    case 'currency':
      return numberIn(cell['office:value']);
    case 'percentage':
      return { fraction: numberIn(cell['office:value']) };
    case 'boolean':
      return isTrue(cell['office:boolean-value']);
    case 'date':
      return dateIn(cell['office:date-value'] ?? shown);
    case 'time': {
      const [, hours, minutes, seconds] = (DURATION.exec(cell['office:time-value'] ?? '') ?? []).map(Number);
      const days = (hours + minutes / 60 + seconds / 3600) / 24;
      return Number.isNaN(days) ? shown : styledNumber(days, 'time', false);
    }
    default:
      return cell['office:string-value'] || shown;
  }
}

/** Follows one table's elements. Runs of like rows and cells are stored once, with a count. */
class TableReader implements Sheet {
  private readonly cells = new SheetCells();
  /** All sheets share one part, so a fault in one is kept until that sheet is asked for. */
  private fault: InputError | undefined;
  private line = 1;
  private column = 1;
  private declaredColumns = 0;
  private repeats = 1;
  private runs: { column: number; times: number; value: CellValue }[] = [];
  private cell: Attributes = {};
  private paragraphs: string[] = [];
  /** The elements that are open inside the table. */
  readonly path: string[] = [];

  constructor(
    readonly name: string,
    readonly hidden: boolean,
  ) {}

  read(): SheetCells {
    if (this.fault) throw this.fault;
    return this.cells;
  }

  open(name: string, attributes: Attributes): void {
    this.path.push(name);
    if (this.isInCellText()) {
      if (CELLS.includes(this.path.at(-2) ?? '')) this.paragraphs.push('');
      const times = Math.min(MOST_SPACES, Number(attributes['text:c']) || 1);
      this.text(SPACES.get(name)?.repeat(Math.max(1, times)) ?? '');
    } else if (this.isInsideCell()) {
      return;
    } else if (name === 'table-column') {
      const first = this.declaredColumns + 1;
      this.declaredColumns += timesOf(attributes['table:number-columns-repeated']);
      if (isHidden(attributes)) this.cells.hiddenColumns.push([first, this.declaredColumns]);
    } else if (name === 'table-row') {
      this.repeats = timesOf(attributes['table:number-rows-repeated']);
      if (isHidden(attributes)) this.cells.hiddenRows.push([this.line, this.line + this.repeats - 1]);
    } else if (CELLS.includes(name)) {
      this.cell = attributes;
      this.paragraphs = [];
    }
  }

  text(text: string): void {
    if (this.isInCellText()) this.paragraphs[this.paragraphs.length - 1] += text;
  }

  close(name: string): void {
    if (!this.isInsideCell()) {
      if (CELLS.includes(name)) this.endCell();
      if (name === 'table-row') this.endRow();
    }
    this.path.pop();
  }

  private cellDepth(): number {
    return this.path.findIndex((name) => CELLS.includes(name));
  }

  private isInsideCell(): boolean {
    return this.cellDepth() >= 0 && this.cellDepth() < this.path.length - 1;
  }

  /** Comments and drawings have paragraphs too, but not directly in the cell. */
  private isInCellText(): boolean {
    return this.isInsideCell() && this.path[this.cellDepth() + 1] === 'p';
  }

  private endCell(): void {
    const { cell, line, column } = this;
    const times = timesOf(cell['table:number-columns-repeated']);
    const value = valueOf(cell, this.paragraphs.join('\n'));
    if (value !== '') this.runs.push({ column, times, value });
    else if (cell['table:formula'] && this.paragraphs.length === 0)
      this.cells.uncalculated.push(cellAddress(line, column));
    const height = timesOf(cell['table:number-rows-spanned']);
    const width = timesOf(cell['table:number-columns-spanned']);
    if (height * width > 1)
      this.cells.merged.push({ rows: [line, line + height - 1], columns: [column, column + width - 1] });
    this.column += times;
  }

  private endRow(): void {
    try {
      if (this.runs.length > 0 && !this.fault) this.store();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.fault = error;
    }
    this.line += this.repeats;
    this.column = 1;
    this.runs = [];
  }

  private store(): void {
    if (this.runs.some(({ times }) => times * this.repeats > LIMITS.cells))
      throw tooLarge(LIMITS.cells, 'cells');
    for (let line = this.line; line < this.line + this.repeats; line++) {
      for (const { column, times, value } of this.runs)
        for (let i = 0; i < times; i++) this.cells.set(line, column + i, value);
    }
  }
}

export function odsSheets(xml: Uint8Array): Sheet[] {
  const sheets: Sheet[] = [];
  const hiddenStyles = new Set<string>();
  let style = '';
  let inSpreadsheet = false;
  let table: TableReader | undefined;
  parseXml(xml, {
    open(name, attributes) {
      if (table) return table.open(name, attributes);
      if (name === 'style') style = attributes['style:name'] ?? '';
      if (attributes['table:display'] === 'false') hiddenStyles.add(style);
      if (name === 'spreadsheet') inSpreadsheet = true;
      if (name !== 'table' || !inSpreadsheet) return;
      const hidden = hiddenStyles.has(attributes['table:style-name'] ?? '');
      table = new TableReader(attributes['table:name'] ?? '', hidden);
      sheets.push(table);
    },
    text: (text) => table?.text(text),
    close(name) {
      if (table?.path.length === 0) table = undefined;
      table?.close(name);
    },
  });
  return sheets;
}
