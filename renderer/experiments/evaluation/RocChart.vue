<script setup lang="ts">
import type { ClassCurves } from '@core/evaluation/curves';
import LineChart from '../../charts/LineChart.vue';
import type { LineSeries } from '../../charts/series';
import type { ClassColours } from './class-colours';
import { classSeries, diagonal, shareAxis } from './curve-series';

/** `others` are more lines to draw, such as comparators or other runs. */
const {
  curves = [],
  colours = [],
  others = [],
} = defineProps<{
  curves?: readonly ClassCurves[];
  colours?: ClassColours;
  others?: readonly LineSeries[];
}>();
</script>

<template>
  <LineChart
    title="ROC curve"
    help="Cases found against false alarms, over every threshold. Nearer the top left is better."
    :series="[...classSeries(curves, colours, 'roc'), ...others, diagonal('Chance')]"
    :x="shareAxis('False alarms (1 − specificity)')"
    :y="shareAxis('Sensitivity')"
  />
</template>
