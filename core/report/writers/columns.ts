import { sum } from '../../numbers';
import { spansOf, type TableBlock, type Text } from '../document';
import { FONT_SIZE, textWidth } from '../drawing/text';

const SHORT_TABLE = 14;

/** A table this short is kept on one page. */
export const isShort = ({ rows }: TableBlock) => rows.length <= SHORT_TABLE;

/** In ems of a table's type, in Word, which has the least room. A table of over six columns is in smaller type. */
const PAGE = { narrow: 56, wide: 64 };
const PADDING = 0.6;
const BOLD = 1.05;

const ems = (pieces: readonly string[]) =>
  PADDING + (BOLD * pieces.reduce((most, piece) => Math.max(most, textWidth(piece)), 0)) / FONT_SIZE;

/** Each column's share of the page: room for its longest word, and of what is left by the length of its lines. */
export function columnShares({ header, rows }: TableBlock): number[] {
  const page = header.length > 6 ? PAGE.wide : PAGE.narrow;
  const linesOf = (cells: readonly Text[]) => cells.flatMap(spansOf).map(({ text }) => text);
  const body = header.map((_, column) => linesOf(rows.map((row) => row[column])));
  const words = header.map((name, column) =>
    ems([...linesOf([name]), ...body[column]].flatMap((line) => line.split(/\s/))),
  );
  // If the words cannot all fit, only the longest give way.
  let most = page / 2;
  while (sum(words.map((word) => Math.min(word, most))) > page) most *= 0.98;
  const least = words.map((word) => Math.min(word, most));
  const longestLine = header.length > 6 ? 11 : header.length > 4 ? 17 : 34;
  const wanted = body.map(
    (lines, column) => 1 + Math.max(0, Math.min(ems(lines), longestLine) - least[column]),
  );
  return least.map((own, column) => (own + ((page - sum(least)) * wanted[column]) / sum(wanted)) / page);
}
