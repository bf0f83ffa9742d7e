<script setup lang="ts">
import { computed } from 'vue';
import { namesCases } from '@core/data/dataset';
import type { ImportPreview } from '@core/tables/read-table';
import { formatCell } from '../format';
import { ROLE_NAMES } from './column-words';

const { preview } = defineProps<{ preview: ImportPreview }>();
const MOST_COLUMNS = 30;

const columns = computed(() => {
  const { labelNames, exampleLabels: examples } = preview;
  const naming = preview.columns.filter(({ role }) => namesCases(role));
  const others = preview.columns.slice(0, MOST_COLUMNS).filter((column) => !naming.includes(column));
  const titled = (list: typeof naming) =>
    list.map((column) => ({ ...column, title: ROLE_NAMES[column.role] }));
  const label = labelNames.length > 0 ? [{ name: labelNames.join(' + '), title: 'Outcome', examples }] : [];
  return [...titled(naming), ...label, ...titled(others)];
});
</script>

<template>
  <div class="scrolls" tabindex="0" role="region" aria-label="The first rows">
    <table>
      <thead>
        <tr>
          <th v-for="{ name, title } in columns" :key="name" scope="col">
            {{ name }}
            <div v-if="title !== ROLE_NAMES.feature" class="small muted">{{ title }}</div>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(_, row) in preview.exampleLabels" :key="row">
          <td v-for="{ name, examples } in columns" :key="name" class="truncate">
            {{ formatCell(examples[row]) || '–' }}
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
th {
  white-space: nowrap;
  vertical-align: top;
}
td {
  max-width: 220px;
}
</style>
