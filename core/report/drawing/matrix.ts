import { scaleLinear } from 'd3-scale';
import type { MatrixChart } from '../charts/chart';
import { formatOnAxis, namedRows } from './axes';
import { legend, swatch } from './legend';
import { rectangle, type Drawing, type Mark, type Theme } from './marks';
import { centredLines, HALF_CAP, LINE_HEIGHT, textWidth, turnedLabel, widest, wrap } from './text';

const WIDEST_CELL = 110;
/** Past this shade, text is light on dark. */
const DARK = 0.65;

/** They lie flat if each word fits its column, and stand on end if not. */
function columnLabels(labels: readonly string[], left: number, top: number, pitch: number, theme: Theme) {
  const middle = (column: number) => left + (column + 0.5) * pitch;
  if (widest(labels.flatMap((label) => label.split(/\s/))) > pitch - 2) {
    const marks = labels.map((text, c) => turnedLabel(text, middle(c) + HALF_CAP, top, theme.text, 'end'));
    return { marks, end: top + widest(labels) };
  }
  const wrapped = labels.map((label) => wrap(label, pitch - 2));
  const marks = wrapped.flatMap((lines, c) =>
    centredLines(lines, {
      x: middle(c),
      y: top + (lines.length * LINE_HEIGHT) / 2,
      fill: theme.text,
      anchor: 'middle',
    }),
  );
  return { marks, end: top + LINE_HEIGHT * Math.max(...wrapped.map((lines) => lines.length)) };
}

export function drawMatrix(chart: MatrixChart, width: number, theme: Theme): Drawing {
  const { x, y, values, captions, marked, measure } = chart;
  const all = values.flat();
  const shade = scaleLinear([Math.min(0, ...all), Math.max(1e-12, ...all)], [0.04, 1]);
  const side = namedRows(y.labels, 0.3 * width, y.labels.length > 8 ? 20 : 40, theme);
  const indent = LINE_HEIGHT + 6;
  const left = side.left + indent;
  const pitch = Math.min(WIDEST_CELL, (width - left - 8) / x.labels.length);
  const cells = side.rows.flatMap(({ top, bottom, middle }, r) =>
    values[r].flatMap((value, c): Mark[] => {
      const from = left + c * pitch;
      const text = captions[r][c];
      const cell = {
        path: rectangle({ left: from, right: from + pitch - 1, top, bottom: bottom - 1 }),
        fill: theme.accent,
        opacity: Number(shade(value).toFixed(2)),
        tip: `${y.labels[r]}, ${x.labels[c]}: ${text}`,
      };
      const fill = shade(value) > DARK ? theme.surface : theme.text;
      const caption = { text, x: from + pitch / 2, y: middle + HALF_CAP, fill, anchor: 'middle' as const };
      return textWidth(text) < pitch ? [cell, caption] : [cell];
    }),
  );
  const outline = (column: number) => ({
    path: rectangle({ ...side, left: left + column * pitch, right: left + (column + 1) * pitch - 1 }),
    stroke: theme.text,
    width: 1.5,
  });
  const below = columnLabels(x.labels, left, side.bottom + 5, pitch, theme);
  const titles: Mark[] = [
    {
      text: x.title,
      x: left + (pitch * x.labels.length) / 2,
      y: below.end + 17,
      fill: theme.muted,
      anchor: 'middle',
    },
    turnedLabel(y.title, LINE_HEIGHT, side.bottom / 2, theme.muted, 'middle'),
  ];
  const entries = shade.ticks(3).map((value, i) => ({
    text: `${formatOnAxis({}, value)}${i === 0 ? ` (${measure.toLowerCase()})` : ''}`,
    key: swatch({ fill: theme.accent, opacity: shade(value) }),
  }));
  const key = legend(entries, below.end + 26, width, theme);
  const names = side.marks.map((label) => ({ ...label, x: label.x + indent }));
  const outlines = marked === undefined ? [] : [outline(marked)];
  return {
    width,
    height: key.end,
    marks: [...names, ...cells, ...outlines, ...below.marks, ...titles, ...key.marks],
  };
}
