<script setup lang="ts">
import { Download } from '@lucide/vue';
import { computed, ref } from 'vue';
import { plainText, type TableBlock } from '@core/report/document';
import { tableRows } from '@core/report/writers/clipboard';
import { call } from '../api/client';
import TableCard from '../components/TableCard.vue';
import { useToasts } from '../stores/toasts';
import TextSpans from './TextSpans.vue';

/** A longer table can be searched. */
const MOST_UNSEARCHED = 15;

const { table } = defineProps<{ table: TableBlock }>();
const toasts = useToasts();
const search = ref('');
const rows = computed(() => {
  const wanted = search.value.trim().toLowerCase();
  return wanted
    ? table.rows.filter(([first]) => plainText(first).toLowerCase().includes(wanted))
    : table.rows;
});
const headings = computed(() => table.header.map(plainText));
const figuresFrom = computed(() => table.figuresFrom ?? table.header.length);
const save = () =>
  toasts.saving(call('files/saveRows', { name: table.caption.slice(0, 120), rows: tableRows(table) }));
</script>

<template>
  <TableCard
    :title="table.caption"
    :help="table.note"
    :headings="headings.slice(0, figuresFrom)"
    :figures="headings.slice(figuresFrom)"
    :items="rows"
  >
    <template #controls>
      <input
        v-if="table.rows.length > MOST_UNSEARCHED && !table.unabridged"
        v-model="search"
        type="search"
        class="compact"
        :aria-label="`Find in ${table.caption}`"
        placeholder="Find"
      />
      <button class="compact quiet" :aria-label="`Save as CSV: ${table.caption}`" @click="save">
        <Download :size="13" />CSV
      </button>
    </template>
    <template #default="{ item: [first, ...cells] }">
      <th scope="row"><TextSpans :text="first" /></th>
      <td v-for="(cell, at) in cells" :key="at" :class="{ figure: at + 1 >= figuresFrom }">
        <TextSpans :text="cell" />
      </td>
    </template>
    <template #empty>Nothing has that in its name.</template>
  </TableCard>
</template>

<style scoped>
th {
  min-width: 110px;
}
td:not(.figure) {
  overflow-wrap: break-word;
}
td.figure {
  padding-inline: 4px 12px;
}
</style>
