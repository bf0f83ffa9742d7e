import type { Cell } from '../../formats/csv';
import type { Chart, LineChart } from './chart';

const INTERVAL = ['95% CI low', '95% CI high'];

function lineRows({ series, x, y }: LineChart): Cell[][] {
  const hasIntervals = series.some(({ points }) => points.some(({ low }) => low !== undefined));
  const all = [
    ['Series', x.title, y.title, ...INTERVAL],
    ...series.flatMap(({ name, points }) =>
      points.map((point) => [name, point.x, point.y, point.low ?? null, point.high ?? null]),
    ),
  ];
  return hasIntervals ? all : all.map((row) => row.slice(0, 3));
}

/** A chart's figures at full precision, header first. */
export function chartRows(chart: Chart): Cell[][] {
  switch (chart.kind) {
    case 'lines':
      return lineRows(chart);
    case 'bars':
      return [
        [chart.category, ...chart.series.map(({ name }) => `${chart.value.title}: ${name}`)],
        ...chart.labels.map((label, i) => [label, ...chart.series.map(({ values }) => values[i])]),
      ];
    case 'matrix':
      return [
        [chart.y.title, chart.x.title, chart.measure, ...(chart.counts ? ['Cases'] : [])],
        ...chart.values.flatMap((row, r) =>
          row.map((value, c) => [
            chart.y.labels[r],
            chart.x.labels[c],
            value,
            ...(chart.counts ? [chart.counts[r][c]] : []),
          ]),
        ),
      ];
    case 'forest':
      return [
        [chart.category, chart.value.title, ...INTERVAL],
        ...chart.lines.map(({ name, estimate }) => [
          name,
          ...(['value', 'low', 'high'] as const).map((part) => estimate?.[part] ?? null),
        ]),
      ];
    case 'flow':
      return [
        ['Stage', 'Part', 'Cases'],
        ...[chart.start, chart.excluded, chart.kept, ...chart.ends].flatMap(({ name, count, parts }) => [
          [name, null, count],
          ...parts.map((part) => [name, part.name, part.count]),
        ]),
      ];
  }
}
