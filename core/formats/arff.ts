import { InputError } from '../errors';
import { remedy } from '../notice';
import { listed } from '../wording';
import { parseSavedColumns, SAVED_COMMENT } from './export-columns';
import type { Warn } from './options';
import { CellStore, checkNames, checkSize, namesOf, type RawColumn, type RawTable } from './raw-table';
import { linesOf, type DecodedText } from './text';

/** A quote that is never closed runs to the end of its line. */
const QUOTED = String.raw`'[^'\\]*(?:\\[^]?[^'\\]*)*(?:'|$)|"[^"\\]*(?:\\[^]?[^"\\]*)*(?:"|$)`;
const ATTRIBUTE = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, 'is');
const TOKEN = new RegExp(`${QUOTED}|[^,'"%]+|.`, 'g');
const EACH_QUOTED = new RegExp(QUOTED, 'g');
const WORD = new RegExp(String.raw`${QUOTED}|\S+`, 'g');
const MOST_NOTICES = 10;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

interface Attribute {
  readonly name: string;
  readonly type: RawColumn['type'];
  /** What an entry that a sparse row omits stands for. */
  readonly zero: string;
  /** The values that a nominal attribute declares. */
  readonly values?: ReadonlySet<string>;
}

export function isArff({ head }: DecodedText): boolean {
  return [/^[ \t]*@relation\b/im, /^[ \t]*@attribute\b/im].every((mark) =>
    head.some((piece) => mark.test(piece)),
  );
}

function unquote(token: string): string {
  const text = token.trim();
  if (!/^(['"]).*\1$/s.test(text)) return text;
  return text
    .slice(1, -1)
    .replace(/\\(.)/g, (_, character: string) => ESCAPES[character] ?? character)
    .trim();
}

/** A bare question mark is a missing value. */
const valueOf = (token: string) => (token.trim() === '?' ? '' : unquote(token));

/** Splits at commas outside quotes, up to a comment. */
function splitValues(line: string): string[] {
  if (!/['"%]/.test(line)) return line.split(',');
  const values = [''];
  for (const token of line.match(TOKEN) ?? []) {
    if (token === '%') break;
    if (token === ',') values.push('');
    else values[values.length - 1] += token;
  }
  return values;
}

function parseAttribute(line: string, number: number): Attribute {
  const [, name, kind] = ATTRIBUTE.exec(line) ?? [];
  if (kind?.startsWith('{')) {
    const values = splitValues(kind.slice(1, kind.lastIndexOf('}'))).map(unquote);
    return { name: unquote(name), type: 'categorical', zero: values[0], values: new Set(values) };
  }
  if (/^(numeric|real|integer)/i.test(kind)) return { name: unquote(name), type: 'numeric', zero: '0' };
  if (/^(string|date)/i.test(kind))
    return { name: unquote(name), type: /^d/i.test(kind) ? 'date' : 'text', zero: '' };
  throw new InputError(
    `The attribute at line ${number} cannot be read: it must be numeric, nominal, string or date.`,
  );
}

function sparseRow(line: string, number: number, attributes: readonly Attribute[]): string[] {
  const cells = attributes.map(({ zero }) => zero);
  const end = line.replace(EACH_QUOTED, (quoted) => ' '.repeat(quoted.length)).indexOf('}');
  if (end < 0) throw new InputError(`The sparse row at line ${number} has no closing brace.`);
  const seen = new Set<number>();
  for (const entry of splitValues(line.slice(1, end)).filter((text) => text.trim() !== '')) {
    const [, index, value] = /^\s*(\d+)\s+(\S.*)$/s.exec(entry) ?? [];
    if (!(Number(index) < cells.length)) {
      throw new InputError(
        `The entry "${entry.trim()}" at line ${number} names none of the ${cells.length} attributes.`,
      );
    }
    if (seen.has(Number(index))) throw new InputError(`The index ${index} occurs twice at line ${number}.`);
    seen.add(Number(index));
    cells[Number(index)] = valueOf(value);
  }
  return cells;
}

function denseRow(line: string, number: number, width: number): string[] {
  const values = line.includes(',') || width === 1 ? splitValues(line) : [...(line.match(WORD) ?? [])];
  // A row may end in a weight, or in a comma.
  if (values.length === width + 1 && /^\s*(\{.*\})?\s*$/.test(values[width])) values.pop();
  if (values.length !== width) {
    throw new InputError(
      `The row at line ${number} has ${values.length} values, but ${width} attributes are declared.`,
    );
  }
  return values.map(valueOf);
}

/** Reads what stands above the data, and counts the rows to refuse a table that is too large. */
export function surveyArff(text: DecodedText) {
  const attributes: Attribute[] = [];
  const saved: string[][] = [];
  const lines: number[] = [];
  let dataLine = Infinity;
  for (const [line, number] of linesOf(text.pieces())) {
    if (line.startsWith(SAVED_COMMENT))
      saved.push(splitValues(line.slice(SAVED_COMMENT.length)).map(unquote));
    if (line.startsWith('%')) continue;
    if (number > dataLine) lines.push(number);
    else if (/^@attribute/i.test(line)) attributes.push(parseAttribute(line, number));
    else if (/^@data/i.test(line)) dataLine = number;
    checkSize(lines.length, attributes.length);
  }
  if (dataLine === Infinity) throw new InputError('The ARFF file has no @data line.');
  return { attributes, saved: parseSavedColumns(saved), lines, dataLine };
}

function warnOfUndeclared(attributes: Attribute[], store: CellStore, lines: number[], warn: Warn): void {
  let warned = 0;
  attributes.forEach(({ name, values }, j) => {
    if (!values) return;
    const cells = store.column(j);
    const undeclared = [...new Set(cells)].filter((cell) => cell !== '' && !values.has(cell));
    if (undeclared.length === 0 || ++warned > MOST_NOTICES) return;
    const [first] = undeclared;
    const quoted = undeclared.map((value) => `"${value}"`);
    warn(
      `Attribute "${name}" has values that are not declared: ${listed(quoted, 3)}, first at line ${lines[cells.indexOf(first)]}. They were read as written.`,
      remedy('read one as missing', 'missingIn', `${name}=${first}`),
    );
  });
}

export function readArff(text: DecodedText, warn: Warn): RawTable {
  const { attributes, saved, lines, dataLine } = surveyArff(text);
  checkNames(namesOf(attributes), 'among the attributes');
  const store = new CellStore(attributes.length);
  for (const [line, number] of linesOf(text.pieces())) {
    if (number <= dataLine || line.startsWith('%')) continue;
    store.add(
      line.startsWith('{') ? sparseRow(line, number, attributes) : denseRow(line, number, attributes.length),
    );
  }
  warnOfUndeclared(attributes, store, lines, warn);
  const columns = attributes.map(({ name, type }, j): RawColumn => ({
    name,
    type,
    cells: () => store.column(j),
  }));
  const place = (row: number) => `line ${lines[row]}`;
  return { format: 'arff', rows: store.rows, columns, place, decimal: '.', literal: true, saved };
}
