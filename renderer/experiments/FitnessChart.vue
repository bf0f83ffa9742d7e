<script setup lang="ts">
import { computed } from 'vue';
import type { SearchStep } from '@core/selectors/selector';
import LineChart from '../charts/LineChart.vue';
import type { LineSeries } from '../charts/series';

const { search } = defineProps<{ title: string; search: readonly SearchStep[] }>();
const series = computed((): LineSeries[] => [
  {
    name: 'Best candidate',
    ink: 'accent',
    points: search.map((step) => ({ x: step.generation, y: step.bestFitness })),
  },
  {
    name: 'Mean of the candidates',
    ink: 'muted',
    dashed: true,
    points: search.map((step) => ({ x: step.generation, y: step.meanFitness })),
  },
]);
</script>

<template>
  <LineChart
    :title="title"
    help="Fitness steers the search for features. It comes from the training cases and is optimistic: it is not the model’s accuracy."
    :series="series"
    :x="{ title: 'Generation', whole: true }"
    :y="{ title: 'Search fitness (not accuracy)' }"
  />
</template>
