<script setup lang="ts">
import BarChart from '../../charts/BarChart.vue';
import type { BarSeries } from '../../charts/series';
import { useShownRun } from './shown-run';

const { count } = defineProps<{ title: string; count: number }>();
const { result, featureTitle } = useShownRun();
const top = result.ranking.slice(0, count);
const scores = (kept: boolean) => top.map(({ score, selected }) => (selected === kept ? score : null));
const series: BarSeries[] = [
  { name: 'In the final model', ink: 'accent', values: scores(true) },
  { name: 'Left out', ink: 'strongLine', values: scores(false) },
];
</script>

<template>
  <BarChart
    :title="title"
    help="How the selection method scored each feature. Higher is more useful."
    :labels="top.map(({ feature }) => featureTitle(feature))"
    :series="series.filter(({ values }) => values.some((value) => value !== null))"
    category="Feature"
    :value="{ title: 'Selection score' }"
    :height="80 + 21 * top.length"
    horizontal
    stacked
  />
</template>
