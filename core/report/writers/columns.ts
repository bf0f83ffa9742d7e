import { clamp, sum } from '../../numbers';
import { spansOf, type TableBlock, type Text } from '../document';

const SHORT_TABLE = 14;

/** A table this short is kept on one page. */
export const isShort = ({ rows }: TableBlock) => rows.length <= SHORT_TABLE;

const longest = (pieces: readonly string[]) => pieces.reduce((most, { length }) => Math.max(most, length), 0);
const linesOf = (cell: Text) => spansOf(cell).map(({ text }) => text);

/** Each column's share of the page, by its longest line. Headings and long text may wrap. */
export function columnShares({ header, rows }: TableBlock): number[] {
  const needs = header.map((heading, column) => {
    const word = longest(linesOf(heading).flatMap((line) => line.split(' ')));
    const line = longest(rows.flatMap((row) => linesOf(row[column])));
    return 2 + clamp(Math.max(word, line), 4, header.length > 6 ? 18 : header.length > 4 ? 28 : 60);
  });
  return needs.map((need) => need / sum(needs));
}
