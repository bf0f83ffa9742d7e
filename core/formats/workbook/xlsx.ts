// Office Open XML workbooks (ECMA-376).
import { byteString, damaged } from '../binary';
import { checkSize } from '../raw-table';
import type { Archive } from '../unpack';
import {
  cellAddress,
  ERROR_CELL,
  numberStyle,
  sharedString,
  SheetCells,
  styledNumber,
  type CellValue,
  type NumberStyle,
  type Shared,
  type Sheet,
} from './sheet';
import { dateIn, isTrue, numberIn, parseXml, type Attributes } from './xml';

/** A sheet with more XML than this is looked at before it is parsed. */
const LARGE_SHEET = 50 * 1024 ** 2;
const GLANCE_BYTES = 4000;
const FILLED_CELL = /<(?:\w+:)?c r="[A-Z]+(\d+)"[^<>/]*>/g;

/** Control characters are spelled as in _x000D_. */
const unescaped = (text: string) =>
  text.replace(/_x([\da-f]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

/** The parts that a part refers to. The archive itself is the part with no name. */
function relationsOf(archive: Archive, part: string) {
  const folder = part.slice(0, part.lastIndexOf('/') + 1);
  const relations: { id: string; kind: string; part: string }[] = [];
  parseXml(archive.part(`${folder}_rels/${part.slice(folder.length)}.rels`), {
    open(_, { Id: id, Type: type, Target: target }) {
      if (!id || !type || !target) return;
      const path = target.startsWith('/') ? target.slice(1) : folder + target;
      const kind = type.slice(type.lastIndexOf('/') + 1);
      relations.push({ id, kind, part: path.replace(/[^/]+\/\.\.\/|(?<!\.)\.\//g, '') });
    },
  });
  return relations;
}

/** Gathers the text of a cell or a shared string, without its formula or its phonetic guide. */
class CellText {
  private gathered = '';
  private inText = false;
  private inGuide = false;

  toggle(element: string, isOpen: boolean): void {
    if (element === 'rPh') this.inGuide = isOpen;
    this.inText = isOpen && !this.inGuide && (element === 'v' || element === 't');
  }

  readonly add = (text: string) => {
    if (this.inText) this.gathered += text;
  };

  take(): string {
    const text = this.gathered;
    this.gathered = '';
    return text;
  }
}

function readStrings(xml: Uint8Array): string[] {
  const strings: string[] = [];
  const text = new CellText();
  parseXml(xml, {
    open: (name) => text.toggle(name, true),
    text: text.add,
    close(name) {
      text.toggle(name, false);
      if (name === 'si') strings.push(unescaped(text.take()));
    },
  });
  return strings;
}

function readStyles(xml: Uint8Array): NumberStyle[] {
  const codes = new Map<number, string | undefined>();
  const formats: number[] = [];
  let list = '';
  parseXml(xml, {
    open(name, { numFmtId = '0', formatCode }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) list = name;
      if (name === 'numFmt' && list === 'numFmts') codes.set(Number(numFmtId), formatCode);
      if (name === 'xf' && list === 'cellXfs') formats.push(Number(numFmtId));
    },
  });
  return formats.map((id) => numberStyle(id, codes.get(id)));
}

function placeOf(address: string): { line: number; column: number } {
  const [, letters, digits] = /^\$?([A-Z]{1,4})\$?(\d{1,10})$/.exec(address) ?? [];
  if (!letters) throw damaged(`"${address.slice(0, 20)}" is no cell's address`);
  let column = 0;
  for (let i = 0; i < letters.length; i++) column = column * 26 + letters.charCodeAt(i) - 64;
  return { line: Number(digits), column };
}

function valueOf(text: string, { t: type, s: style }: Attributes, shared: Shared): CellValue {
  if (type === 'inlineStr' || type === 'str') return unescaped(text);
  if (type === 'b') return isTrue(text);
  if (type === 'e') return ERROR_CELL;
  if (type === 'd') return dateIn(text);
  if (type === 's') return sharedString(shared, numberIn(text));
  // Some libraries write NaN and infinities, which Excel shows as errors.
  if (/^-?(nan|inf(inity)?)$/i.test(text)) return ERROR_CELL;
  return styledNumber(numberIn(text), shared.styles[Number(style ?? 0)], shared.from1904);
}

/** The row of the last cell but one, as the last may be a stray, refuses a long sheet far sooner than parsing would. */
function checkLength(xml: Uint8Array): void {
  if (xml.length < LARGE_SHEET) return;
  const lastCells = [...byteString(xml.subarray(-GLANCE_BYTES)).matchAll(FILLED_CELL)];
  // The first row is the header.
  checkSize(Number(lastCells.at(-2)?.[1]) - 1, 1);
}

function readSheet(xml: Uint8Array, shared: Shared): SheetCells {
  checkLength(xml);
  const cells = new SheetCells();
  const text = new CellText();
  let place = { line: 0, column: 0 };
  let cell: Attributes = {};
  let hasFormula = false;
  parseXml(xml, {
    open(name, attributes) {
      text.toggle(name, true);
      if (name === 'c') {
        cell = attributes;
        hasFormula = false;
        place = cell.r ? placeOf(cell.r) : { line: place.line, column: place.column + 1 };
      } else if (name === 'f') {
        hasFormula = true;
      } else if (name === 'row') {
        place = { line: attributes.r ? numberIn(attributes.r) : place.line + 1, column: 0 };
        if (isTrue(attributes.hidden)) cells.hiddenRows.push([place.line, place.line]);
      } else if (name === 'col' && isTrue(attributes.hidden)) {
        cells.hiddenColumns.push([numberIn(attributes.min), numberIn(attributes.max)]);
      } else if (name === 'mergeCell' && attributes.ref?.includes(':')) {
        const [first, last] = attributes.ref.split(':').map(placeOf);
        cells.merged.push({ rows: [first.line, last.line], columns: [first.column, last.column] });
      }
    },
    text: text.add,
    close(name) {
      text.toggle(name, false);
      if (name !== 'c') return;
      const content = text.take();
      if (content.trim() !== '') cells.set(place.line, place.column, valueOf(content, cell, shared));
      else if (hasFormula && cell.t !== 'str') cells.uncalculated.push(cellAddress(place.line, place.column));
    },
  });
  return cells;
}

/** The sheets that hold cells: charts, dialogs and macros are passed over. */
export function xlsxSheets(archive: Archive): Sheet[] {
  const main = relationsOf(archive, '').find(({ kind }) => kind === 'officeDocument')?.part;
  if (main === undefined) throw damaged('it names no workbook');
  const relations = relationsOf(archive, main);
  const listOf = <Item>(kind: string, read: (xml: Uint8Array) => Item[]) => {
    const part = relations.find((relation) => relation.kind === kind)?.part;
    return part && archive.has(part) ? read(archive.part(part)) : [];
  };
  const shared = {
    strings: listOf('sharedStrings', readStrings),
    styles: listOf('styles', readStyles),
    from1904: false,
  };
  const sheets: Sheet[] = [];
  parseXml(archive.part(main), {
    open(element, attributes) {
      if (element === 'workbookPr') shared.from1904 ||= isTrue(attributes.date1904);
      if (element !== 'sheet') return;
      const { name = '', state = 'visible' } = attributes;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      // Excel lists a macro module as a sheet with no part.
      if (id === '') return;
      const relation = relations.find((other) => other.id === id);
      if (!relation) throw damaged(`it lacks the sheet "${name}"`);
      if (relation.kind !== 'worksheet') return;
      const read = () => readSheet(archive.part(relation.part), shared);
      sheets.push({ name: unescaped(name), hidden: state !== 'visible', read });
    },
  });
  return sheets;
}
