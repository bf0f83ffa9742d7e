<script setup lang="ts">
import { Chart } from 'chart.js';
import { onBeforeUnmount, useTemplateRef, watchPostEffect } from 'vue';
import type { Cell } from '@core/formats/csv';
import { call } from '../api/client';
import { useToasts } from '../stores/toasts';
import { pictureOf, type Drawing } from './drawing';
import { chartTheme, isDark } from './theme';

/** The frame of every chart. `rows` are its figures, header first. The slot is for controls. */
const {
  title,
  drawing,
  rows,
  height = 280,
} = defineProps<{ title: string; help?: string; drawing: Drawing; rows: () => Cell[][]; height?: number }>();
const canvas = useTemplateRef('canvas');
const toasts = useToasts();
let chart: Chart | undefined;

watchPostEffect(() => {
  const config = drawing(chartTheme(isDark.value));
  if (!chart) chart = canvas.value ? new Chart(canvas.value, config) : undefined;
  else Object.assign(chart, { data: config.data, options: config.options }).update();
});
onBeforeUnmount(() => chart?.destroy());

const fileName = () => title.slice(0, 120);
const savePicture = async () =>
  toasts.saving(
    call('files/savePicture', { name: fileName(), png: await pictureOf(drawing, title, height) }),
  );
const saveRows = () => toasts.saving(call('files/saveRows', { name: fileName(), rows: rows() }));
</script>

<template>
  <figure class="card stack tight">
    <figcaption>
      <div class="row">
        <h2 class="grow truncate" :title="title">{{ title }}</h2>
        <button class="compact quiet" :aria-label="`Save as PNG: ${title}`" @click="savePicture">PNG</button>
        <button class="compact quiet" :aria-label="`Save as CSV: ${title}`" @click="saveRows">CSV</button>
      </div>
      <p v-if="help" class="small muted">{{ help }}</p>
    </figcaption>
    <slot />
    <div class="plot" :style="{ height: `${height}px` }">
      <canvas ref="canvas" role="img" :aria-label="title" />
    </div>
  </figure>
</template>

<style scoped>
figcaption {
  margin-bottom: auto;
  overflow-wrap: anywhere;
}
.plot {
  position: relative;
  margin-top: 4px;
}
</style>
