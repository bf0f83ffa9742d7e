import type { ChartConfiguration, Plugin } from 'chart.js';
import type { MatrixDataPoint } from 'chartjs-chart-matrix';
import { range } from '@core/numbers';
import { formatCell } from '../format';
import { axisStyle, faded, roomFor, shortened, ticksAt } from './drawing';
import type { ChartTheme } from './theme';

export interface MatrixSide {
  readonly title: string;
  readonly labels: readonly string[];
}

export interface Matrix {
  readonly x: MatrixSide;
  readonly y: MatrixSide;
  /** `values[row][column]`. */
  readonly values: readonly (readonly number[])[];
  readonly measure: string;
  /** A column to outline. */
  readonly marked?: number;
  /** Text to write in each cell. */
  readonly captions?: readonly (readonly string[])[];
}

function scaleOf({ title, labels }: MatrixSide, theme: ChartTheme, upright: boolean) {
  const style = axisStyle(title, theme, { grid: false });
  const callback = (index: number | string) => shortened(labels[Number(index)] ?? '');
  return {
    ...style,
    type: 'linear',
    position: upright ? 'left' : 'bottom',
    min: -0.5,
    max: labels.length - 0.5,
    offset: false,
    reverse: upright,
    ticks: { ...style.ticks, autoSkip: false, callback },
    afterBuildTicks: ticksAt(range(labels.length)),
  } as const;
}

interface Cell extends MatrixDataPoint {
  readonly caption: string;
  readonly ink: string;
}

const captioner: Plugin<'matrix'> = {
  id: 'captions',
  afterDatasetDraw({ ctx, data }, { meta }) {
    Object.assign(ctx, { textAlign: 'center', textBaseline: 'middle' });
    (data.datasets[0].data as Cell[]).forEach(({ caption, ink }, index) => {
      const { x, y, width, height } = meta.data[index].getProps(['x', 'y', 'width', 'height']) as Record<
        string,
        number
      >;
      ctx.fillStyle = ink;
      ctx.font = `${Math.min(18, 0.6 * height)}px 'Inter Variable'`;
      ctx.fillText(caption, x + width / 2, y + height / 2, width);
    });
  },
};

export function drawMatrix(
  { x, y, values, measure, marked, captions = [] }: Matrix,
  theme: ChartTheme,
): ChartConfiguration {
  const [least, most] = [Math.min(0, ...values.flat()), Math.max(...values.flat())];
  const depth = (value: number) => (value - least) / (most - least || 1);
  const shade = (value: number) => faded(theme.accent, 0.04 + 0.96 * depth(value));
  const cells = values.flatMap((row, y) =>
    row.map((value, x) => ({
      x,
      y,
      value,
      caption: captions.at(y)?.[x] ?? '',
      ink: depth(value) > 0.65 ? theme.surface : theme.text,
    })),
  );
  const key = [1, 0.75, 0.5, 0.25, 0]
    .map((share) => least + share * (most - least))
    .map((value) => ({
      text: String(Number(value.toPrecision(2))),
      fillStyle: shade(value),
      fontColor: theme.text,
      lineWidth: 0,
    }));
  const config: ChartConfiguration<'matrix'> = {
    type: 'matrix',
    data: {
      datasets: [
        {
          data: cells,
          backgroundColor: cells.map(({ value }) => shade(value)),
          borderColor: theme.text,
          borderWidth: cells.map((cell) => (cell.x === marked ? 1.5 : 0)),
          width: ({ chart }) => (chart.chartArea?.width ?? 0) / x.labels.length - 1,
          height: ({ chart }) => (chart.chartArea?.height ?? 0) / y.labels.length - 1,
        },
      ],
    },
    options: {
      scales: { x: scaleOf(x, theme, false), y: { ...scaleOf(y, theme, true), afterFit: roomFor(y.labels) } },
      plugins: {
        legend: {
          position: 'right',
          onClick: () => undefined,
          title: { display: true, text: measure, color: theme.muted },
          labels: { boxWidth: 14, generateLabels: () => key },
        },
        tooltip: {
          callbacks: {
            title: ([{ dataIndex }]) => y.labels[cells[dataIndex].y],
            label: ({ dataIndex }) =>
              `${x.labels[cells[dataIndex].x]}: ${formatCell(cells[dataIndex].value)}`,
          },
        },
      },
    },
    plugins: [captioner],
  };
  return config as ChartConfiguration;
}
