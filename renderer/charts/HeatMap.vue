<script setup lang="ts">
import ChartCard from './ChartCard.vue';
import { drawMatrix, type Matrix } from './matrix';

const { matrix } = defineProps<{ title: string; matrix: Matrix }>();

function rows() {
  const { x, y, values, measure } = matrix;
  return [
    [y.title, x.title, measure],
    ...values.flatMap((row, r) => row.map((value, c) => [y.labels[r], x.labels[c], value])),
  ];
}
</script>

<template>
  <ChartCard :title="title" :drawing="(theme) => drawMatrix(matrix, theme)" :rows="rows" />
</template>
