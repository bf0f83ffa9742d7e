import { scaleLinear, scaleLog } from 'd3-scale';
import type { Axis } from '../charts/chart';
import { segment, type Box, type Mark, type Theme } from './marks';
import { centredLines, HALF_CAP, LINE_HEIGHT, textWidth, turnedLabel, widest, wrap } from './text';

const TICKS = 5;
const GAP = 6;
const plain = new Intl.NumberFormat('en', { maximumSignificantDigits: 6 });

export const formatOnAxis = ({ percent }: Pick<Axis, 'percent'>, value: number) =>
  percent ? `${plain.format(Number((100 * value).toFixed(1)) + 0)}%` : plain.format(value + 0);

export function rulerOf(axis: Axis, values: readonly number[]) {
  const known = values.length > 0 ? values : [0, 1];
  const least = axis.min ?? known.reduce((a, b) => Math.min(a, b));
  const most = axis.max ?? known.reduce((a, b) => Math.max(a, b));
  const spare = least === most ? Math.abs(least) / 20 || 1 : 0;
  const scale = axis.logarithmic ? scaleLog() : scaleLinear();
  scale.domain([least - spare, most + spare]);
  if (!axis.ticks) scale.nice(TICKS);
  const low = axis.min ?? scale.domain()[0];
  const high = axis.max ?? scale.domain()[1];
  scale.domain([low, high]);
  const marked = axis.ticks ?? scale.ticks(TICKS).filter((tick) => !axis.whole || Number.isInteger(tick));
  return {
    title: axis.title,
    low,
    high,
    ticks: marked.map((value) => ({ value, text: formatOnAxis(axis, value) })),
    /** Maps values to pixels. */
    between: (from: number, to: number): ((value: number) => number) => scale.copy().range([from, to]),
  };
}

/** An axis that has been fitted to its values. */
export type Ruler = ReturnType<typeof rulerOf>;

/** Writes the labels that do not run into the one before, and then the title. Returns where they end. */
export function labelsBelow(
  labels: readonly { x: number; text: string }[],
  title: string,
  { left, right, bottom }: Box,
  theme: Theme,
): { marks: Mark[]; end: number } {
  const marks: Mark[] = [];
  let free = -Infinity;
  for (const { x, text } of labels) {
    if (x - textWidth(text) / 2 < free) continue;
    marks.push({ text, x, y: bottom + GAP + 11, fill: theme.muted, anchor: 'middle' });
    free = x + textWidth(text) / 2 + GAP;
  }
  const lines = wrap(title, right - left + 20);
  const top = bottom + 2 * GAP + LINE_HEIGHT;
  const y = top + (lines.length * LINE_HEIGHT) / 2;
  marks.push(...centredLines(lines, { x: (left + right) / 2, y, fill: theme.text, anchor: 'middle' }));
  return { marks, end: top + lines.length * LINE_HEIGHT + GAP };
}

export function bottomAxis(ruler: Ruler, plot: Box, theme: Theme): { marks: Mark[]; end: number } {
  const place = ruler.between(plot.left, plot.right);
  const ticks = ruler.ticks.map(({ value, text }) => ({ x: place(value), text }));
  const { marks, end } = labelsBelow(ticks, ruler.title, plot, theme);
  const grid = ticks.map(({ x }) => ({ path: segment(x, plot.top, x, plot.bottom), stroke: theme.line }));
  const edge = { path: segment(plot.left, plot.bottom, plot.right, plot.bottom), stroke: theme.strongLine };
  return { marks: [...grid, edge, ...marks], end };
}

export const leftAxisWidth = ({ ticks }: Ruler) =>
  LINE_HEIGHT + 3 * GAP + widest(ticks.map(({ text }) => text));

export function leftAxis(ruler: Ruler, plot: Box, theme: Theme): Mark[] {
  const place = ruler.between(plot.bottom, plot.top);
  const x = plot.left - leftAxisWidth(ruler) + LINE_HEIGHT;
  return [
    ...ruler.ticks.flatMap(({ value, text }): Mark[] => [
      { path: segment(plot.left, place(value), plot.right, place(value)), stroke: theme.line },
      { text, x: plot.left - GAP, y: place(value) + HALF_CAP, fill: theme.muted, anchor: 'end' },
    ]),
    { path: segment(plot.left, plot.top, plot.left, plot.bottom), stroke: theme.strongLine },
    turnedLabel(ruler.title, x, (plot.top + plot.bottom) / 2, theme.text, 'middle'),
  ];
}

/** A row for each name, as tall as the name needs. The names take at most `room` of the width. */
export function namedRows(names: readonly string[], room: number, least: number, theme: Theme) {
  const wrapped = names.map((name) => wrap(name, room));
  const left = widest(wrapped.flat()) + 2 * GAP;
  let bottom = GAP;
  const rows = wrapped.map((lines) => {
    const top = bottom;
    bottom += Math.max(least, lines.length * LINE_HEIGHT + GAP);
    return { top, bottom, middle: (top + bottom) / 2 };
  });
  const marks = wrapped.flatMap((lines, i) =>
    centredLines(lines, { x: left - GAP, y: rows[i].middle, fill: theme.text, anchor: 'end' }),
  );
  return { rows, marks, left, top: GAP, bottom };
}
