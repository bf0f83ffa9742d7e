<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import type { Chart } from '@core/report/charts/chart';
import { drawChart } from '@core/report/drawing/draw';
import { svgAttributes } from '@core/report/drawing/svg';
import { FONT_SIZE } from '@core/report/drawing/text';
import { useWidth } from '../components/width';
import { screenTheme } from './theme';

const NARROWEST = 280;

/** A chart of names, as it is printed: it grows as tall as they need, so that none is cut. */
const { chart } = defineProps<{ chart: Chart }>();
const width = useWidth(useTemplateRef('plot'));
const drawing = computed(() => drawChart(chart, Math.max(NARROWEST, width.value), screenTheme.value));
</script>

<template>
  <div ref="plot">
    <svg
      :viewBox="`0 0 ${drawing.width} ${drawing.height}`"
      :font-size="FONT_SIZE"
      role="img"
      :aria-label="chart.title"
    >
      <template v-for="(mark, index) in drawing.marks" :key="index">
        <path v-if="'path' in mark" v-bind="svgAttributes(mark)">
          <title v-if="mark.tip">{{ mark.tip }}</title>
        </path>
        <text v-else v-bind="svgAttributes(mark)">{{ mark.text }}</text>
      </template>
    </svg>
  </div>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
  margin-top: 4px;
}
</style>
