import Papa from 'papaparse';
import { InputError } from '../errors';
import { LIMITS } from '../limits';
import { commonest, SAMPLE_ROWS, tableOfGrid, type Grid, type GridRow } from './grid';
import { looksNumeric } from './numbers';
import type { Findings, ReadOptions } from './options';
import { checkSize, forEachLine, type RawTable } from './raw-table';

const DELIMITERS = ['\t', ';', ',', '|', ' '];
const SAMPLE_CHARACTERS = 2_000_000;

function countOf(text: string, character: string, most = Infinity): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0 && count < most; at = text.indexOf(character, at + 1))
    count++;
  return count;
}

/** Also undoes the apostrophe that guards a formula-like text in our exports. */
function cleanCell(cell: string): string {
  const text = cell.trim();
  return text[0] === "'" && /^'[=+\-@]/.test(text) ? text.slice(1) : text;
}

function forEachRow(text: string, delimiter: string, visit: (row: GridRow) => void, strict: boolean): void {
  if (delimiter === ' ') {
    return forEachLine(text, (content, line) => {
      const cells = content.match(/"(?:[^"]|"")*"(?!\S)|\S+/g) ?? [];
      visit({
        line,
        cells: cells.map((cell) =>
          cleanCell(cell.replace(/^"(.*)"$/, (_, inner: string) => inner.replaceAll('""', '"'))),
        ),
      });
    });
  }
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }) {
      if (strict && errors.length > 0)
        throw new InputError(`A quote is misplaced or never closed, at line ${line}.`);
      const row = { line, cells: data.map(cleanCell) };
      line += data.reduce((lines, cell) => lines + countOf(cell, '\n'), 1);
      if (row.cells.some((cell) => cell !== '')) visit(row);
    },
  });
}

function sampleRows(text: string, delimiter: string): GridRow[] {
  let end = 0;
  for (
    let lines = 0;
    lines < 4 * SAMPLE_ROWS && end >= 0 && (end < SAMPLE_CHARACTERS || lines < 5);
    lines++
  ) {
    end = text.indexOf('\n', end + 1);
  }
  const rows: GridRow[] = [];
  forEachRow(end < 0 ? text : text.slice(0, end), delimiter, (row) => rows.push(row), false);
  return rows.slice(0, SAMPLE_ROWS);
}

/** The delimiter that splits most rows alike and leaves the fewest other delimiters inside numbers. */
function guessDelimiter(text: string): string {
  let best = { delimiter: ',', score: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) =>
    text.slice(0, SAMPLE_CHARACTERS).includes(candidate),
  )) {
    const rows = sampleRows(text, delimiter).map(({ cells }) => cells);
    const width = commonest(rows.map(({ length }) => length));
    if (width < 2) continue;
    const cells = rows.flatMap((row) => row.slice(0, 50));
    const unsplit =
      cells.filter((cell) => /[\t;,|]|\d\s+[-\d]/.test(cell) && !looksNumeric(cell)).length / cells.length;
    const score =
      rows.filter(({ length }) => length === width).length / rows.length -
      unsplit / 2 -
      (delimiter === ' ' ? 0.2 : 0);
    if (score > best.score + 0.02) best = { delimiter, score };
  }
  return best.delimiter;
}

/** Counting is far quicker than parsing, so a file that is clearly too large is refused at once. */
function checkRoughSize(text: string, width: number): void {
  if (text.length < LIMITS.rows) return;
  const most = Math.min(LIMITS.rows, LIMITS.cells / Math.max(1, width)) + SAMPLE_ROWS;
  if (countOf(text, '\n', most + 1) <= most) return;
  let [rows, quotes] = [0, 0];
  forEachLine(text, (line) => {
    quotes += countOf(line, '"');
    if (quotes % 2 === 0 && /[^\s,;|]/.test(line) && ++rows > most) checkSize(rows, width);
  });
}

export function delimitedGrid(source: string, given?: string): Grid & { delimiter: string } {
  // Excel may name the delimiter in a first line of its own.
  const declared = /^"?sep=(.)"?\n/i.exec(source);
  const body = declared ? source.slice(declared[0].length - 1) : source;
  const firstLine = body.slice(0, Math.max(0, body.indexOf('\n')) || undefined);
  checkSize(
    0,
    Math.max(...DELIMITERS.slice(0, 4).map((mark) => countOf(firstLine, mark, LIMITS.columns + 2))) - 1,
  );
  const delimiter = given ?? declared?.[1] ?? guessDelimiter(body);
  // Padding before a quote would hide it from the parser.
  const padded = delimiter !== ' ' && body.includes(`${delimiter} "`);
  const text = padded
    ? body.replace(/ *("(?:[^"]|"")*")/g, (all, quoted: string, at: number) =>
        at === 0 || `${delimiter}\n`.includes(body[at - 1]) ? quoted : all,
      )
    : body;
  const sample = sampleRows(text, delimiter);
  checkRoughSize(
    text,
    commonest(sample.map(({ cells }) => cells.length)) - Number(sample[0]?.cells.at(-1) === ''),
  );
  return { delimiter, sample, unit: 'line', forEachRow: (visit) => forEachRow(text, delimiter, visit, true) };
}

export function readDelimited(
  grid: Grid & { delimiter: string },
  options: ReadOptions,
  findings: Findings,
): RawTable {
  return { format: 'delimited', delimiter: grid.delimiter, ...tableOfGrid(grid, options, findings) };
}
