import { clamp, range } from '../../numbers';
import type { LineChart, LineSeries, Point } from '../charts/chart';
import { bottomAxis, formatOnAxis, leftAxis, leftAxisWidth, rulerOf } from './axes';
import { KEY_WIDTH, legend } from './legend';
import { circle, inkColour, polyline, segment, type Drawing, type Shape, type Theme } from './marks';

const PLOT_HEIGHT = 230;
const LARGEST_SQUARE = 320;
const RIGHT_MARGIN = 20;
/** Each line has its own, so that one shows through another and they can be told apart in grey. */
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [4, 6], [14, 4]];
/** Of each marker; none makes a circle. */
const CORNERS = [0, 4, 3, 5, 6];

function marker(index: number, x: number, y: number, radius: number): string {
  const corners = CORNERS[index % CORNERS.length];
  if (corners === 0) return circle(x, y, radius);
  const angles = range(corners).map((corner) => (2 * Math.PI * corner) / corners);
  return `${polyline(angles.map((angle) => [x + 1.3 * radius * Math.sin(angle), y - 1.3 * radius * Math.cos(angle)]))}Z`;
}

export const isPointsOnly = ({ look }: LineSeries) => look === 'mark' || look === 'shape';

const coincide = ({ points: a }: LineSeries, { points: b }: LineSeries) =>
  a.length === b.length && a.every(({ x, y }, i) => x === b[i].x && Math.abs(y - b[i].y) < 1e-9);

/** The line's path, without what lies under the axis. */
function pathAbove(points: readonly Point[], floor: number, at: (point: Point) => [number, number]): string {
  const pieces: Point[][] = [[]];
  points.forEach((point, i) => {
    const before = points[i - 1];
    if (before && before.y < floor !== point.y < floor) {
      const x = before.x + ((floor - before.y) / (point.y - before.y)) * (point.x - before.x);
      if (point.y >= floor) pieces.push([]);
      pieces[pieces.length - 1].push({ x, y: floor });
    }
    if (point.y >= floor) pieces[pieces.length - 1].push(point);
  });
  return pieces.map((piece) => polyline(piece.map(at))).join('');
}

const steps = (points: readonly Point[]) =>
  points.flatMap((point, i) => (i === 0 ? [point] : [{ x: points[i - 1].x, y: point.y }, point]));

/** A line that later ones would hide is drawn wider, by how many they are. */
export function styleOf(line: LineSeries, all: readonly LineSeries[], theme: Theme) {
  const own = all.filter(({ reference }) => !reference);
  const index = own.indexOf(line);
  const twins = line.reference ? [] : own.filter((other) => coincide(other, line));
  const covering = twins.length - 1 - twins.indexOf(line);
  const stroke = inkColour(line.ink, theme);
  const pen = line.reference
    ? { stroke, width: 1.2, dash: line.ink === 'strongLine' ? [4, 4] : [] }
    : { stroke, width: (index === 0 ? 2.4 : 1.7) + 2 * covering, dash: DASHES[index % DASHES.length] };
  const dot = (x: number, y: number): Shape => {
    const shape = Math.max(0, own.filter(({ look }) => look).indexOf(line));
    if (line.look === 'mark') return { path: circle(x, y, 7), stroke, width: 1.7 };
    if (line.look === 'shape') return { path: marker(shape, x, y, 4.5 + 3 * covering), stroke, width: 1.5 };
    return { path: marker(shape, x, y, 3 + 2 * covering), fill: stroke };
  };
  const sameAs = twins[0] && twins[0] !== line ? `the same as ${twins[0].name}` : undefined;
  const details = [line.detail, sameAs].filter(Boolean).join('; ');
  return { line, pen, dot, text: details ? `${line.name}: ${details}` : line.name };
}

export function rulersOf({ series, x, y }: LineChart) {
  const points = series.flatMap((line) => line.points);
  const xs = points.map((point) => point.x);
  const ys = points.flatMap(({ y: value, low = value, high = value }) => [low, value, high]);
  return { across: rulerOf(x, xs), up: rulerOf(y, ys) };
}

/** A line's sample in a legend. */
export const keyOf =
  ({ line, pen, dot }: ReturnType<typeof styleOf>) =>
  (from: number, middle: number): Shape[] => [
    ...(isPointsOnly(line) ? [] : [{ path: segment(from, middle, from + KEY_WIDTH, middle), ...pen }]),
    ...(line.look ? [dot(from + KEY_WIDTH / 2, middle)] : []),
  ];

export function drawLines(chart: LineChart, width: number, theme: Theme): Drawing {
  const { across, up } = rulersOf(chart);
  const room = width - leftAxisWidth(up) - RIGHT_MARGIN;
  const plotWidth = chart.square ? Math.min(room, LARGEST_SQUARE) : room;
  const left = leftAxisWidth(up) + (room - plotWidth) / 2;
  const plot = {
    left,
    top: 10,
    right: left + plotWidth,
    bottom: 10 + (chart.square ? plotWidth : PLOT_HEIGHT),
  };
  const x = across.between(plot.left, plot.right);
  const y = up.between(plot.bottom, plot.top);
  const at = (point: Point): [number, number] => [x(point.x), y(clamp(point.y, up.low, up.high))];
  const ends = (own: readonly Point[], end: 'low' | 'high') =>
    own.map((point) => at({ x: point.x, y: point[end] ?? point.y }));

  const styles = chart.series.map((line) => styleOf(line, chart.series, theme));
  const intervals = styles.flatMap(({ line, pen }): Shape[] => {
    const lows = ends(line.points, 'low');
    const highs = ends(line.points, 'high');
    const whiskers = { path: lows.map((low, i) => polyline([low, highs[i]])).join(''), stroke: pen.stroke };
    if (line.look === 'bars' || (line.look === 'band' && lows.length === 1)) return [whiskers];
    const opacity = Math.max(0.07, 0.25 / styles.length);
    return line.look === 'band'
      ? [{ path: `${polyline([...lows, ...highs.toReversed()])}Z`, fill: pen.stroke, opacity }]
      : [];
  });
  const referencesFirst = styles.toSorted((a, b) => Number(!a.line.reference) - Number(!b.line.reference));
  const lines = referencesFirst.flatMap(({ line, pen, dot, text }): Shape[] => {
    const path = pathAbove(line.stepped ? steps(line.points) : line.points, up.low, at);
    const dots = (line.look || line.points.length === 1 ? line.points : []).map((point) => ({
      ...dot(...at(point)),
      tip: `${line.name}: ${formatOnAxis(chart.y, point.y)} at ${formatOnAxis(chart.x, point.x)}`,
    }));
    return isPointsOnly(line) ? dots : [{ path, ...pen, tip: text }, ...dots];
  });

  const below = bottomAxis(across, plot, theme);
  const entries = styles.map((style) => ({ text: style.text, key: keyOf(style) }));
  const key = legend(entries, below.end, width, theme);
  return {
    width,
    height: key.end,
    marks: [...leftAxis(up, plot, theme), ...below.marks, ...intervals, ...lines, ...key.marks],
  };
}
