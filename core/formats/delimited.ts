import Papa from 'papaparse';
import { looksNumeric } from '../data/number-text';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { sampleFrom, sampleOf, usualLength, widestExtent, type Grid, type GridRow } from './grid/grid';
import { locateTable, type Located } from './grid/layout';
import { tableOfGrid } from './grid/table';
import type { ReadOptions, Warn } from './options';
import { checkSize, type RawTable } from './raw-table';
import { linesOf, LONGEST_ROW, occurrences, type DecodedText } from './text';

// Cuts delimited text into rows of cells.

const OPENED = '"[^"]*(?:""[^"]*)*';
const WORD = new RegExp(`${OPENED}"(?!\\S)|[^ \\t]+`, 'g');

/** Also undoes the apostrophe that guards a formula-like text in our exports, and the ="007" that keeps zeros in Excel. */
function cleanCell(cell: string): string {
  const text = cell.trim();
  if (text[0] === '=') return text.replace(/^="(\d+)"$/, '$1');
  return text[0] === "'" && /^'+[=+\-@]/.test(text) ? text.slice(1) : text;
}

function* splitAtSpaces(pieces: Iterable<string>): Generator<GridRow> {
  const unquoted = (word: string) => (/^".*"$/s.test(word) ? word.slice(1, -1).replaceAll('""', '"') : word);
  for (const [content, line] of linesOf(pieces)) {
    const cells = (content.match(WORD) ?? []).map((word) => cleanCell(unquoted(word)));
    if (cells.some(Boolean)) yield { line, cells };
  }
}

/** Padding before a quote would hide it from the parser. */
function withoutPadding(text: string, delimiter: string): string {
  if (!text.includes(' "')) return text;
  const mark = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(new RegExp(`(?<=^|[${mark}\\n]) *(${OPENED}"?)`, 'g'), '$1');
}

/** A run of spaces counts as one delimiter. Only a `strict` reading refuses a misplaced quote. */
export function* splitRows(
  pieces: Iterable<string>,
  delimiter: string,
  strict: boolean,
  firstNumber = 1,
): Generator<GridRow> {
  if (delimiter === ' ') return yield* splitAtSpaces(pieces);
  let line = 1;
  let number = firstNumber;
  let unfinished = '';
  const badQuote = () => new InputError(`A quote is misplaced or never closed, at line ${line}.`);
  for (const piece of pieces) {
    const text = withoutPadding(unfinished + piece, delimiter);
    const { data, errors, meta }: Papa.ParseResult<string[]> = new Papa.Parser({
      delimiter,
      newline: '\n',
    }).parse(text, 0, true);
    const hasQuotes = text.includes('"');
    for (const [index, row] of data.entries()) {
      if (strict && errors[0]?.row === index) throw badQuote();
      const cells = row.map(cleanCell);
      const broken = hasQuotes ? row.filter((cell) => cell.includes('\n')).join('') : '';
      const swallows = row.length > 2 && occurrences(broken, delimiter) >= row.length - 1;
      if (cells.some(Boolean)) yield { line, number, cells, swallows };
      number++;
      line += 1 + occurrences(broken, '\n');
    }
    unfinished = text.slice(meta.cursor);
    if (unfinished.length > LONGEST_ROW / 8) break;
  }
  if (strict && unfinished !== '') throw badQuote();
}

const MARKS = ['\t', ';', ',', '|'];

export type DelimitedGrid = Grid & { readonly delimiter: string };

/** The delimiter that splits most rows alike and leaves the fewest other delimiters inside cells. */
function guessDelimiter(head: readonly string[], headerRow = 1): string {
  let best = { delimiter: ',', score: 0 };
  const found = [...MARKS, ' '].filter((mark) => head.some((piece) => piece.includes(mark)));
  if (found.every((mark) => mark === best.delimiter)) return best.delimiter;
  for (const delimiter of found) {
    const rows = sampleFrom(splitRows(head, delimiter, false), headerRow);
    const width = usualLength(rows);
    if (width < 2) continue;
    const even = rows.filter(({ cells }) => cells.length === width);
    const cells = even.flatMap((row) => row.cells.slice(0, 50));
    const unsplit = cells.filter((cell) => /[\t;,|]|\d\s+[-\d]/.test(cell) && !looksNumeric(cell));
    const score =
      even.length / rows.length - unsplit.length / cells.length / 2 - (delimiter === ' ' ? 0.2 : 0);
    if (score > best.score + 0.02) best = { delimiter, score };
  }
  return best.delimiter;
}

/** Excel may name the delimiter in a first line of its own. */
const SEP_LINE = /^"?sep=([^"\n])"?[,;\t]*(?=\n)/i;

function* withoutSepLine(pieces: Iterable<string>): Generator<string> {
  let first = true;
  for (const piece of pieces) {
    yield first ? piece.replace(SEP_LINE, '') : piece;
    first = false;
  }
}

export function delimitedGrid(text: DecodedText, options: ReadOptions): DelimitedGrid {
  // A line that is far too wide is refused before it is split.
  const firstLine = text.head[0].slice(0, text.head[0].indexOf('\n'));
  const widest = Math.max(...MARKS.map((mark) => occurrences(firstLine, mark)));
  if (widest > 2 * LIMITS.columns) checkSize(0, widest);

  const head = [...withoutSepLine(text.head)];
  const named = SEP_LINE.exec(text.head[0])?.[1];
  const delimiter = options.delimiter ?? named ?? guessDelimiter(head, options.headerRow);
  // A spreadsheet does not show that line, so the row after it is row 1.
  const rows = () => splitRows(withoutSepLine(text.pieces()), delimiter, true, named ? 0 : 1);
  return { delimiter, unit: 'line', sample: sampleOf(rows()), rows };
}

function endsInQuotes(line: string, startsInQuotes: boolean, delimiter: string): boolean {
  if (!line.includes('"')) return startsInQuotes;
  const last = line.lastIndexOf('"');
  // A quote that follows a value closes it, which spares counting them.
  if (last > 0 && !`" ${delimiter}`.includes(line[last - 1])) return false;
  return startsInQuotes !== (occurrences(line, '"') % 2 === 1);
}

/**
 * Counting lines is far quicker than parsing them, so a table that is too large is refused at once.
 * Returns where it found the table.
 */
export function checkDelimitedSize(text: DecodedText, grid: DelimitedGrid, options: ReadOptions): Located {
  const width = Math.min(usualLength(grid.sample), widestExtent(grid.sample));
  if (!options.transpose) checkSize(0, width);
  const located = locateTable(grid, options);
  const { headerRows, transpose } = located.layout;
  const firstLine = located.top[headerRows]?.line ?? Infinity;
  let [rows, inQuotes] = [0, false];
  for (const [content, line] of linesOf(text.pieces())) {
    if (line < firstLine) continue;
    inQuotes = endsInQuotes(content, inQuotes, grid.delimiter);
    if (inQuotes || !/[^\s,;|"]/.test(content)) continue;
    if (transpose) checkSize(width - 1, ++rows);
    else checkSize(++rows, width);
  }
  return located;
}

/** Two stray quotes, such as ditto marks, make one cell of all the rows between them. */
function* watchingQuotes(grid: DelimitedGrid, warn: Warn): Generator<GridRow> {
  let warned = false;
  for (const row of grid.rows()) {
    if (row.swallows && !warned) {
      warned = true;
      warn(
        `The quoted cell at line ${row.line} runs over what look like other rows. Check it for a stray quote.`,
      );
    }
    yield row;
  }
}

export function readDelimited(
  text: DecodedText,
  grid: DelimitedGrid,
  options: ReadOptions,
  warn: Warn,
): RawTable {
  const located = checkDelimitedSize(text, grid, options);
  const table = tableOfGrid({ ...grid, rows: () => watchingQuotes(grid, warn) }, options, warn, located);
  return { format: 'delimited', delimiter: grid.delimiter, ...table };
}
