<script setup lang="ts">
import { Chart } from 'chart.js';
import { onBeforeUnmount, useTemplateRef, watchPostEffect } from 'vue';
import type { Cell } from '@core/formats/csv';
import ChartHeading from './ChartHeading.vue';
import type { Drawing } from './drawing';
import { chartTheme, isDark } from './theme';

/** The frame of every chart. The slot is for controls. */
const { drawing, height = 280 } = defineProps<{
  title: string;
  help?: string;
  drawing: Drawing;
  rows: () => Cell[][];
  height?: number;
}>();
const canvas = useTemplateRef('canvas');
let chart: Chart | undefined;

watchPostEffect(() => {
  const config = drawing(chartTheme(isDark.value));
  if (!chart) chart = canvas.value ? new Chart(canvas.value, config) : undefined;
  else Object.assign(chart, { data: config.data, options: config.options }).update();
});
onBeforeUnmount(() => chart?.destroy());
</script>

<template>
  <figure class="card stack tight">
    <ChartHeading :title="title" :help="help" :drawing="drawing" :rows="rows" :height="height" />
    <slot />
    <div class="plot" :style="{ height: `${height}px` }">
      <canvas ref="canvas" role="img" :aria-label="title" />
    </div>
  </figure>
</template>

<style scoped>
figcaption {
  margin-bottom: auto;
}
.plot {
  position: relative;
  margin-top: 4px;
}
</style>
