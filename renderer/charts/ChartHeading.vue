<script setup lang="ts">
import { Download } from '@lucide/vue';
import type { Cell } from '@core/formats/csv';
import { call } from '../api/client';
import { useToasts } from '../stores/toasts';
import { pictureOf, type Drawing } from './drawing';

/** A chart's title, and the buttons that save it. `rows` are its figures, header first. */
const {
  title,
  drawing,
  rows,
  height = 0,
} = defineProps<{ title: string; help?: string; drawing: Drawing; rows: () => Cell[][]; height?: number }>();
const toasts = useToasts();
const fileName = () => title.slice(0, 120);
const SAVERS = {
  PNG: async () =>
    call('files/savePicture', { name: fileName(), png: await pictureOf(drawing, title, height) }),
  CSV: () => call('files/saveRows', { name: fileName(), rows: rows() }),
};
</script>

<template>
  <figcaption>
    <div class="row">
      <h2 class="grow truncate" :title="title">{{ title }}</h2>
      <button
        v-for="(save, format) in SAVERS"
        :key="format"
        class="compact quiet"
        :aria-label="`Save as ${format}: ${title}`"
        @click="toasts.saving(save())"
      >
        <Download :size="13" />{{ format }}
      </button>
    </div>
    <p v-if="help" class="small muted">{{ help }}</p>
  </figcaption>
</template>

<style scoped>
.row {
  gap: 0;
  margin-right: -8px;
}
button {
  gap: 4px;
}
p {
  overflow-wrap: anywhere;
}
</style>
