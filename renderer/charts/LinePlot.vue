<script setup lang="ts">
import { Chart } from 'chart.js';
import { computed, onBeforeUnmount, useTemplateRef, watchPostEffect } from 'vue';
import type { LineChart, Point } from '@core/report/charts/chart';
import { KEY_WIDTH } from '@core/report/drawing/legend';
import { keyOf, styleOf } from '@core/report/drawing/lines';
import { svgAttributes } from '@core/report/drawing/svg';
import { lineConfig, MARGINS } from './line-config';
import { screenTheme } from './theme';

/** Pointing anywhere at the plot reads off the nearest value, such as an operating point of a ROC curve. */
const { chart } = defineProps<{ chart: LineChart }>();
const canvas = useTemplateRef('canvas');
const styles = computed(() => chart.series.map((line) => styleOf(line, chart.series, screenTheme.value)));
const wider = `${MARGINS.left + MARGINS.right - MARGINS.top - MARGINS.bottom}px`;
let plot: Chart<'line', Point[]> | undefined;

watchPostEffect(() => {
  const config = lineConfig(chart, screenTheme.value);
  if (plot) Object.assign(plot, { data: config.data, options: config.options }).update();
  else if (canvas.value) plot = new Chart(canvas.value, config);
});
onBeforeUnmount(() => plot?.destroy());
</script>

<template>
  <div class="frame" :class="{ square: chart.square }" :style="{ '--wider': wider }">
    <div class="plot"><canvas ref="canvas" role="img" :aria-label="chart.title" /></div>
  </div>
  <ul class="legend small breaks">
    <li v-for="(style, index) in styles" :key="index">
      <svg class="fixed" :width="KEY_WIDTH" height="18" aria-hidden="true">
        <path v-for="(mark, at) in keyOf(style)(0, 9)" :key="at" v-bind="svgAttributes(mark)" />
      </svg>
      {{ style.text }}
    </li>
  </ul>
</template>

<style scoped>
.frame {
  container-type: inline-size;
  width: 100%;
  margin: 4px auto 0;
}
.plot {
  position: relative;
  height: 288px;
}
.square {
  max-width: 404px;
}
.square .plot {
  height: calc(100cqw - var(--wider));
}
.legend {
  justify-content: center;
}
li {
  display: flex;
  gap: 6px;
}
</style>
