import { rectangle, type Mark, type Shape, type Theme } from './marks';
import { HALF_CAP, LINE_HEIGHT, widest, wrap } from './text';

export const KEY_WIDTH = 28;
const INDENT = KEY_WIDTH + 6;
const MARGIN = 8;

export interface LegendEntry {
  readonly text: string;
  /** Draws the sample, from `x` to the right and centred on `y`. */
  key(x: number, y: number): Mark[];
}

/** Entries follow each other like words, and go on in a new row where the width ends. */
export function legend(entries: readonly LegendEntry[], top: number, width: number, theme: Theme) {
  const marks: Mark[] = [];
  let x = MARGIN;
  let rowTop = top;
  let end = top;
  for (const entry of entries) {
    const lines = wrap(entry.text, width - INDENT - 2 * MARGIN);
    const needed = INDENT + widest(lines);
    if (x > MARGIN && x + needed > width - MARGIN) {
      x = MARGIN;
      rowTop = end;
    }
    const y = rowTop + LINE_HEIGHT / 2 + 2;
    marks.push(
      ...entry.key(x, y),
      ...lines.map((text, i) => ({
        text,
        x: x + INDENT,
        y: y + HALF_CAP + i * LINE_HEIGHT,
        fill: theme.text,
      })),
    );
    x += needed + 2 * MARGIN;
    end = Math.max(end, rowTop + lines.length * LINE_HEIGHT + 4);
  }
  return { marks, end: end + 2 };
}

/** The key of a filled shape. */
export const swatch = (paint: Pick<Shape, 'fill' | 'opacity'>) => (x: number, y: number) => [
  { path: rectangle({ left: x + KEY_WIDTH / 2, right: x + KEY_WIDTH, top: y - 5, bottom: y + 5 }), ...paint },
];
