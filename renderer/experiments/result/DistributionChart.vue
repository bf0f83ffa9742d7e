<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import { sum } from '@core/numbers';
import BarChart from '../../charts/BarChart.vue';
import ClassChip from '../../components/ClassChip.vue';
import { formatFigure } from '../../format';
import { useShownRun } from './shown-run';

const { result, colour, featureTitle } = useShownRun();
const shown = shallowRef(result.distributions[0]);
const series = computed(() =>
  result.classes.map((name, c) => {
    const counts = shown.value.counts[c];
    return { name, ink: colour(name) ?? c, values: counts.map((count) => count / (sum(counts) || 1)) };
  }),
);
</script>

<template>
  <BarChart
    :title="`Distribution by class: ${featureTitle(shown.feature)}`"
    help="Among the labelled cases, in the feature’s own units. The less the classes overlap, the more it tells alone."
    :labels="shown.bins"
    :series="series"
    :category="featureTitle(shown.feature)"
    :value="{ title: 'Share of the class', percent: true }"
    :height="240"
  >
    <div class="row wrap controls">
      <select v-model="shown" aria-label="Feature to show by class">
        <option v-for="one in result.distributions" :key="one.feature" :value="one">
          {{ featureTitle(one.feature) }}
        </option>
      </select>
      <template v-for="(box, c) in shown.boxes" :key="c">
        <span v-if="box" class="small">
          <ClassChip :name="result.classes[c]" :colour="colour(result.classes[c])" />
          <span class="muted">
            median {{ formatFigure(box.median) }}, middle half {{ formatFigure(box.q1) }} to
            {{ formatFigure(box.q3) }}</span
          >
        </span>
      </template>
    </div>
  </BarChart>
</template>

<style scoped>
.controls {
  gap: 4px 16px;
}
select {
  max-width: 280px;
}
</style>
