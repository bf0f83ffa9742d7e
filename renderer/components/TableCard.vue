<script setup lang="ts" generic="Item">
import { ChevronLeft, ChevronRight, Copy } from '@lucide/vue';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import { formatCount } from '@core/wording';
import { useToasts } from '../stores/toasts';
import TableHead from './TableHead.vue';
import { copyTable, shownRows } from './copy-table';

/** A titled table, a page at a time. The slot holds an item's cells; `figures` head the right-aligned columns after `headings`. */
const { items, pageSize = 15 } = defineProps<{
  title: string;
  help?: string;
  headings: readonly string[];
  figures?: readonly string[];
  items: readonly Item[];
  pageSize?: number;
}>();
const first = ref(0);
watch(
  () => items.length,
  () => (first.value = 0),
);
const whole = ref(false);
const page = computed(() => (whole.value ? items : items.slice(first.value, first.value + pageSize)));
const table = useTemplateRef('table');

/** Every page is laid out and read, and is gone again before the window paints. */
async function copy(): Promise<void> {
  whole.value = true;
  await nextTick();
  const rows = table.value ? shownRows(table.value) : [];
  whole.value = false;
  copyTable(rows);
  useToasts().say('Copied. It pastes into Word as a table.');
}
</script>

<template>
  <section class="card flush">
    <div class="head row breaks">
      <div class="grow">
        <h2>{{ title }}</h2>
        <p v-if="help" class="small muted">{{ help }}</p>
      </div>
      <slot name="controls" />
      <button
        v-if="items.length > 0"
        type="button"
        class="compact quiet"
        :aria-label="`Copy for Word: ${title}`"
        @click="copy"
      >
        <Copy :size="13" />Copy
      </button>
    </div>
    <div v-if="items.length > 0" class="scrolls" role="group" :aria-label="title" tabindex="0">
      <table ref="table" :aria-label="title">
        <TableHead :headings="headings" :figures="figures" />
        <tbody>
          <tr v-for="(item, offset) in page" :key="first + offset">
            <slot :item="item" />
          </tr>
        </tbody>
      </table>
    </div>
    <div v-else class="foot muted"><slot name="empty" /></div>
    <div v-if="items.length > pageSize" class="foot row end">
      <span class="small muted figure"
        >{{ formatCount(first + 1) }} to {{ formatCount(first + page.length) }} of
        {{ formatCount(items.length) }}</span
      >
      <button
        class="icon"
        :aria-label="`Previous page: ${title}`"
        :disabled="first === 0"
        @click="first -= pageSize"
      >
        <ChevronLeft :size="16" />
      </button>
      <button
        class="icon"
        :aria-label="`Next page: ${title}`"
        :disabled="first + pageSize >= items.length"
        @click="first += pageSize"
      >
        <ChevronRight :size="16" />
      </button>
    </div>
  </section>
</template>

<style scoped>
.head {
  gap: 12px;
  padding: 14px 16px;
}
.scrolls {
  outline-offset: -2px;
}
:deep(thead th.figure) {
  padding-left: 4px;
  white-space: normal;
}
table :deep(:is(th, td):first-child) {
  padding-left: 16px;
}
table :deep(td) {
  max-width: 340px;
}
.foot {
  padding: 10px 16px;
  border-top: 1px solid var(--line-soft);
}
</style>
