import { looksNumeric } from '../data/number-text';
import { LIMITS } from '../limits';
import { notice } from '../notice';
import { extent, rowsFrom, sampleOf, usualLength, type Grid, type GridRow } from './grid/grid';
import { locateTable, type Located } from './grid/layout';
import { splitRows } from './grid/split-rows';
import { tableOfGrid } from './grid/table';
import type { Findings, ReadOptions } from './options';
import { checkSize, type RawTable } from './raw-table';
import { linesOf, occurrences, type DecodedText } from './text';

const MARKS = ['\t', ';', ',', '|'];

export type DelimitedGrid = Grid & { readonly delimiter: string };

/** The delimiter that splits most rows alike and leaves the fewest other delimiters inside cells. */
function guessDelimiter(head: readonly string[], headerRow = 1): string {
  let best = { delimiter: ',', score: 0 };
  const found = [...MARKS, ' '].filter((mark) => head.some((piece) => piece.includes(mark)));
  if (found.every((mark) => mark === best.delimiter)) return best.delimiter;
  for (const delimiter of found) {
    const rows = sampleOf(rowsFrom(splitRows(head, delimiter, false), headerRow));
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
  const width = Math.min(
    usualLength(grid.sample),
    Math.max(0, ...grid.sample.map(({ cells }) => extent(cells))),
  );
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
function* watchingQuotes(grid: DelimitedGrid, findings: Findings): Generator<GridRow> {
  let warned = false;
  for (const row of grid.rows()) {
    if (row.swallows && !warned) {
      warned = true;
      findings.warnings.push(
        notice(
          `The quoted cell at line ${row.line} runs over what look like other rows. Check it for a stray quote.`,
        ),
      );
    }
    yield row;
  }
}

export function readDelimited(
  text: DecodedText,
  grid: DelimitedGrid,
  options: ReadOptions,
  findings: Findings,
): RawTable {
  const located = checkDelimitedSize(text, grid, options);
  const table = tableOfGrid(
    { ...grid, rows: () => watchingQuotes(grid, findings) },
    options,
    findings,
    located,
  );
  return { format: 'delimited', delimiter: grid.delimiter, ...table };
}
