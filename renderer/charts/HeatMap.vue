<script setup lang="ts">
import type { ChartConfiguration, ScriptableContext, TooltipItem } from 'chart.js';
import { range } from '@core/numbers';
import { formatCell } from '../format';
import ChartCard from './ChartCard.vue';
import { axisStyle, faded, shortened, ticksAt } from './drawing';
import type { ChartTheme } from './theme';

interface Side {
  readonly title: string;
  readonly labels: readonly string[];
}

/** `values[row][column]`. The column `marked` is outlined. */
const { x, y, values, measure, marked } = defineProps<{
  title: string;
  x: Side;
  y: Side;
  values: readonly (readonly number[])[];
  measure: string;
  marked?: number;
}>();

function scaleOf({ title, labels }: Side, theme: ChartTheme, reverse: boolean) {
  const style = axisStyle(title, theme, { grid: false });
  const ticks = {
    ...style.ticks,
    autoSkip: !reverse,
    maxRotation: 0,
    callback: (index: number | string) => shortened(labels[Number(index)] ?? ''),
  };
  const afterBuildTicks = ticksAt(range(labels.length));
  return {
    ...style,
    type: 'linear',
    min: -0.5,
    max: labels.length - 0.5,
    offset: false,
    reverse,
    ticks,
    afterBuildTicks,
  } as const;
}

function drawing(theme: ChartTheme) {
  const cells = values.flatMap((row, y) => row.map((value, x) => ({ x, y, value })));
  const [least, most] = [Math.min(0, ...values.flat()), Math.max(...values.flat())];
  const shade = (value: number) => faded(theme.accent, 0.04 + (0.96 * (value - least)) / (most - least || 1));
  const key = [0, 0.25, 0.5, 0.75, 1].map((share) => least + share * (most - least));
  const config: ChartConfiguration<'matrix'> = {
    type: 'matrix',
    data: {
      datasets: [
        {
          data: cells,
          backgroundColor: cells.map(({ value }) => shade(value)),
          borderColor: theme.text,
          borderWidth: cells.map((cell) => (cell.x === marked ? 1.5 : 0)),
          width: ({ chart }: ScriptableContext<'matrix'>) =>
            (chart.chartArea?.width ?? 0) / x.labels.length - 1,
          height: ({ chart }: ScriptableContext<'matrix'>) =>
            (chart.chartArea?.height ?? 0) / y.labels.length - 1,
        },
      ],
    },
    options: {
      scales: { x: { ...scaleOf(x, theme, false), position: 'bottom' }, y: scaleOf(y, theme, true) },
      plugins: {
        legend: {
          position: 'right',
          onClick: () => undefined,
          title: { display: true, text: measure, color: theme.muted },
          labels: {
            boxWidth: 14,
            generateLabels: () =>
              key.toReversed().map((value) => ({
                text: String(Number(value.toPrecision(2))),
                fillStyle: shade(value),
                fontColor: theme.text,
                lineWidth: 0,
              })),
          },
        },
        tooltip: {
          callbacks: {
            title: ([{ dataIndex }]: TooltipItem<'matrix'>[]) => y.labels[cells[dataIndex].y],
            label: ({ dataIndex }: TooltipItem<'matrix'>) =>
              `${x.labels[cells[dataIndex].x]}: ${formatCell(cells[dataIndex].value)}`,
          },
        },
      },
    },
  };
  return config as ChartConfiguration;
}

const rows = () => [
  [y.title, x.title, measure],
  ...values.flatMap((row, r) => row.map((value, c) => [y.labels[r], x.labels[c], value])),
];
</script>

<template>
  <ChartCard :title="title" :drawing="drawing" :rows="rows" />
</template>
