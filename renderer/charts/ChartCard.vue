<script setup lang="ts">
import { Download } from '@lucide/vue';
import type { Chart } from '@core/report/charts/chart';
import { chartRows } from '@core/report/charts/chart-rows';
import { drawForPrint } from '@core/report/drawing/draw';
import { svgOf } from '@core/report/drawing/svg';
import { call } from '../api/client';
import { useToasts } from '../stores/toasts';
import DrawnPlot from './DrawnPlot.vue';
import LinePlot from './LinePlot.vue';
import { pngOf } from './png';

/** A chart under its title, with the buttons that save it. */
const { chart } = defineProps<{ chart: Chart }>();
const toasts = useToasts();
const name = () => chart.title.slice(0, 120);
const SAVERS = {
  SVG: () => {
    const bytes = new TextEncoder().encode(svgOf(drawForPrint(chart), chart.title).text);
    return call('files/savePicture', { name: name(), format: 'svg', bytes });
  },
  PNG: async () =>
    call('files/savePicture', { name: name(), format: 'png', bytes: await pngOf(drawForPrint(chart)) }),
  CSV: () => call('files/saveRows', { name: name(), rows: chartRows(chart) }),
};
</script>

<template>
  <figure class="card stack tight">
    <figcaption class="breaks">
      <div class="row wrap">
        <h2>{{ chart.title }}</h2>
        <button
          v-for="(save, format) in SAVERS"
          :key="format"
          class="compact quiet"
          :aria-label="`Save as ${format}: ${chart.title}`"
          @click="toasts.saving(save())"
        >
          <Download :size="13" />{{ format }}
        </button>
      </div>
      <p v-if="chart.help" class="small muted">{{ chart.help }}</p>
    </figcaption>
    <LinePlot v-if="chart.kind === 'lines'" :chart="chart" />
    <DrawnPlot v-else :chart="chart" />
  </figure>
</template>

<style scoped>
.row {
  gap: 0;
  margin-right: -8px;
}
h2 {
  flex: 1 1 120px;
}
button {
  gap: 4px;
  padding-inline: 6px;
}
</style>
