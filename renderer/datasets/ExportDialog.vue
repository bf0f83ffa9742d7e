<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ColumnInfo, DatasetInfo } from '@core/contract/datasets';
import { exportNotes } from '@core/formats/export-notes';
import { call } from '../api/client';
import IdentifiersChoice from '../components/IdentifiersChoice.vue';
import ModalDialog from '../components/ModalDialog.vue';
import { useToasts } from '../stores/toasts';

const { dataset, columns } = defineProps<{ dataset: DatasetInfo; columns: readonly ColumnInfo[] }>();
const hasTiles = dataset.hasImages && dataset.origin.extractor?.tiling;
const FORMATS = {
  xlsx: 'Excel',
  csv: 'CSV',
  arff: 'ARFF',
  ...(hasTiles && { tiles: 'CSV, with a row for each tile' }),
} as const;
const format = ref<keyof typeof FORMATS>(hasTiles ? 'tiles' : 'xlsx');
const withIdentifiers = ref(false);
const notes = computed(() => [
  ...(hasTiles && format.value !== 'tiles' ? ['Each row holds the mean of a slide’s tiles.'] : []),
  ...exportNotes({ ...dataset, columns }, format.value),
]);

function save(): Promise<void> {
  return useToasts().saving(
    call('datasets/export', {
      datasetId: dataset.id,
      format: format.value,
      withIdentifiers: withIdentifiers.value,
    }),
  );
}
</script>

<template>
  <ModalDialog :title="`Export ${dataset.name}`" confirm="Save…" @confirm="save">
    <label class="field">
      Format
      <select v-model="format">
        <option v-for="(title, key) in FORMATS" :key="key" :value="key">{{ title }}</option>
      </select>
    </label>
    <IdentifiersChoice v-model="withIdentifiers" />
    <div class="stack tight" role="status">
      <p v-for="note in notes" :key="note">{{ note }}</p>
    </div>
  </ModalDialog>
</template>
