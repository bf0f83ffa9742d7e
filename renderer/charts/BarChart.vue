<script setup lang="ts">
import type { ChartConfiguration } from 'chart.js';
import ChartCard from './ChartCard.vue';
import { axisStyle, inkColour, legendStyle, numberTicks, roomFor, shortened } from './drawing';
import type { Axis, BarSeries } from './series';
import type { ChartTheme } from './theme';

const { labels, series, category, value, horizontal, stacked } = defineProps<{
  title: string;
  labels: readonly string[];
  series: readonly BarSeries[];
  /** The title of the axis that holds the labels. */
  category: string;
  value: Axis;
  horizontal?: boolean;
  stacked?: boolean;
}>();

function drawing(theme: ChartTheme): ChartConfiguration {
  const [across, along] = [axisStyle(category, theme, { grid: false }), axisStyle(value.title, theme)];
  const labelScale = { ...across, stacked, ticks: { ...across.ticks, autoSkip: !horizontal } };
  const valueScale = {
    ...along,
    stacked,
    min: value.min,
    max: value.max,
    ticks: numberTicks(value, theme),
  };
  return {
    type: 'bar',
    data: {
      labels: labels.map(shortened),
      datasets: series.map(({ name, values, ink }) => ({
        label: shortened(name),
        data: [...values],
        backgroundColor: inkColour(ink, theme),
        borderRadius: 2,
        maxBarThickness: 36,
      })),
    },
    options: {
      indexAxis: horizontal ? 'y' : 'x',
      scales: horizontal
        ? { x: valueScale, y: { ...labelScale, afterFit: roomFor(labels) } }
        : { x: labelScale, y: valueScale },
      plugins: { legend: legendStyle(series.length > 1, theme) },
    },
  };
}

const rows = () => [
  [category, ...series.map(({ name }) => `${value.title}: ${name}`)],
  ...labels.map((label, index) => [label, ...series.map(({ values }) => values[index])]),
];
</script>

<template>
  <ChartCard :title="title" :drawing="drawing" :rows="rows"><slot /></ChartCard>
</template>
