<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ChangeLine } from '@core/contract/datasets';
import { useAction } from '../api/action';
import { call } from '../api/client';
import TableHead from '../components/TableHead.vue';
import { formatTime } from '../format';

const { datasetId, changes } = defineProps<{ datasetId: number; changes: readonly ChangeLine[] }>();
const PAGE_SIZE = 100;
const pages = ref(1);
const shown = computed(() => changes.slice(0, pages.value * PAGE_SIZE));
const [undo, undoing] = useAction((changeId: number) => call('datasets/undo', { datasetId, changeId }));
</script>

<template>
  <div class="card flush scrolls" tabindex="0" role="region" aria-label="Changes">
    <table>
      <TableHead :headings="['When', 'Who', 'Change', 'State']" />
      <tbody>
        <tr v-for="change in shown" :key="change.id">
          <td class="nowrap">{{ formatTime(change.time) }}</td>
          <td :class="{ muted: !change.reader }">{{ change.reader ?? 'No name given' }}</td>
          <td class="breaks" :class="{ muted: change.undone }">{{ change.summary }}</td>
          <td>
            <button v-if="change.canUndo" class="compact" :disabled="undoing" @click="undo(change.id)">
              Undo
            </button>
            <span v-else-if="change.undone" class="badge">undone</span>
          </td>
        </tr>
      </tbody>
    </table>
    <button v-if="shown.length < changes.length" class="quiet" @click="pages++">Show earlier changes</button>
  </div>
</template>
