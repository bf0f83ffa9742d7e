import { sum } from '../../numbers';
import type { BarChart, ForestChart } from '../charts/chart';
import {
  bottomAxis,
  formatOnAxis,
  labelsBelow,
  leftAxis,
  leftAxisWidth,
  namedRows,
  rulerOf,
  type Ruler,
} from './axes';
import { legend, swatch } from './legend';
import { circle, inkColour, rectangle, segment, type Drawing, type Mark, type Theme } from './marks';
import { HALF_CAP, widest } from './text';

const PLOT_HEIGHT = 170;
const RIGHT_MARGIN = 20;
const THICKEST = 36;

type Frame = ReturnType<typeof horizontalFrame>;

function horizontalFrame(chart: BarChart, ruler: Ruler, width: number, theme: Theme) {
  const breadth = chart.stacked ? 14 : Math.max(14, 8 * chart.series.length);
  const { rows, marks, ...edges } = namedRows(chart.labels, 0.48 * width, breadth + 7, theme);
  const plot = { ...edges, right: width - RIGHT_MARGIN };
  const x = ruler.between(plot.left, plot.right);
  const below = bottomAxis(ruler, plot, theme);
  return {
    marks: [...marks, ...below.marks],
    end: below.end,
    /** What one label's bars share. */
    breadth,
    /** `offset` is from the middle of the label's place. */
    box(label: number, offset: number, thickness: number, from: number, to: number) {
      const top = rows[label].middle + offset;
      return { left: x(from), right: x(to), top, bottom: top + thickness };
    },
  };
}

function uprightFrame({ labels, category }: BarChart, ruler: Ruler, width: number, theme: Theme): Frame {
  const plot = { left: leftAxisWidth(ruler), top: 10, right: width - RIGHT_MARGIN, bottom: 10 + PLOT_HEIGHT };
  const pitch = (plot.right - plot.left) / labels.length;
  const middle = (label: number) => plot.left + (label + 0.5) * pitch;
  const y = ruler.between(plot.bottom, plot.top);
  const placed = labels.map((text, label) => ({ x: middle(label), text }));
  const below = labelsBelow(placed, category, plot, theme);
  return {
    marks: [...leftAxis(ruler, plot, theme), ...below.marks],
    end: below.end,
    breadth: Math.min(2 * THICKEST, 0.8 * pitch),
    box(label, offset, thickness, from, to) {
      const left = middle(label) + offset;
      return { left, right: left + thickness, top: y(to), bottom: y(from) };
    },
  };
}

export function drawBars(chart: BarChart, width: number, theme: Theme): Drawing {
  const { labels, series, stacked, value: axis } = chart;
  const bars = series.flatMap(({ name, ink, values }, index) =>
    values.flatMap((value, label) => {
      const from = stacked ? sum(series.slice(0, index).map((under) => under.values[label] ?? 0)) : 0;
      return value === null ? [] : { name, ink, label, value, from, lane: stacked ? 0 : index };
    }),
  );
  const ruler = rulerOf(axis, [0, ...bars.map(({ from, value }) => from + value)]);
  const frame = (chart.horizontal ? horizontalFrame : uprightFrame)(chart, ruler, width, theme);
  const lanes = stacked ? 1 : series.length;
  const thickness = Math.min(THICKEST, frame.breadth / lanes);
  const shapes = bars.map(({ name, ink, label, value, from, lane }) => ({
    path: rectangle(frame.box(label, (lane - lanes / 2) * thickness, thickness, from, from + value)),
    fill: inkColour(ink, theme),
    tip: `${labels[label]}, ${name}: ${formatOnAxis(axis, value)}`,
  }));
  const entries = series.map(({ name, ink }) => ({
    text: name,
    key: swatch({ fill: inkColour(ink, theme) }),
  }));
  const key = legend(series.length > 1 ? entries : [], frame.end, width, theme);
  return { width, height: key.end, marks: [...frame.marks, ...shapes, ...key.marks] };
}

export function drawForest({ lines, value, neutral }: ForestChart, width: number, theme: Theme): Drawing {
  const names = lines.map(({ name }) => name);
  const { rows, marks, ...edges } = namedRows(names, 0.3 * width, 24, theme);
  const plot = { ...edges, right: width - widest(lines.map(({ caption }) => caption)) - 20 };
  const ends = lines.flatMap(({ estimate }) => (estimate ? [estimate.low, estimate.high] : []));
  const ruler = rulerOf(value, [neutral, ...ends]);
  const x = ruler.between(plot.left, plot.right);
  const estimates = lines.flatMap(({ estimate, caption }, i): Mark[] => {
    const y = rows[i].middle;
    const text = { text: caption, x: width - 4, y: y + HALF_CAP, fill: theme.text, anchor: 'end' as const };
    if (!estimate) return [text];
    return [
      { path: segment(x(estimate.low), y, x(estimate.high), y), stroke: theme.accent, width: 2 },
      { path: circle(x(estimate.value), y, 4), fill: theme.accent },
      text,
    ];
  });
  const rule = {
    path: segment(x(neutral), plot.top, x(neutral), plot.bottom),
    stroke: theme.muted,
    dash: [3, 3],
  };
  const below = bottomAxis(ruler, plot, theme);
  return { width, height: below.end, marks: [...marks, ...below.marks, rule, ...estimates] };
}
