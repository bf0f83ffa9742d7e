<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Column, ColumnRole } from '@core/data/dataset';
import type { ReadOptions } from '@core/formats/options';
import type { ImportPreview, PreviewColumn } from '@core/tables/read-table';
import { formatCell } from '../format';
import ColumnMissing from './ColumnMissing.vue';
import ColumnPager from './ColumnPager.vue';
import { ROLE_NAMES, TYPE_NAMES } from './column-words';
import { withEntries, withRole } from './import-choices';

type Listed = Pick<PreviewColumn, 'name'> &
  Partial<Omit<PreviewColumn, 'role'>> & { role: ColumnRole | 'label' | 'oneHot' };

const { preview } = defineProps<{ preview: ImportPreview }>();
const options = defineModel<ReadOptions>({ required: true });
const shown = ref<Listed[]>([]);
/** The column whose missing tokens are open to change. */
const opened = ref<string>();
const labelRole = computed((): Listed['role'] =>
  preview.labelNames.length > 1 || options.value.oneHot ? 'oneHot' : 'label',
);
/** A label has a type to choose only where it may be ticks. */
function labelType(name: string): Column['type'] | undefined {
  const mayBeTicks = preview.ticks.includes(name) || options.value.ticks?.some(([column]) => column === name);
  return mayBeTicks ? 'categorical' : undefined;
}

const columns = computed((): Listed[] => [
  ...preview.labelNames.map((name) => ({ name, role: labelRole.value, type: labelType(name) })),
  ...preview.columns,
]);
const chosen = (event: Event) => (event.target as HTMLSelectElement).value;

function setRole(name: string, event: Event): void {
  options.value = withRole(options.value, preview, name, chosen(event) as Listed['role']);
}

function setType(name: string, event: Event): void {
  const type = chosen(event) as Column['type'] | 'ticks';
  options.value = {
    ...options.value,
    types: withEntries(options.value.types, name, type === 'ticks' ? [] : [type]),
    ticks: withEntries(options.value.ticks, name, [type === 'ticks']),
  };
}
</script>

<template>
  <ColumnPager v-model="shown" :columns="columns">
    <thead>
      <tr>
        <th>Column</th>
        <th>Role</th>
        <th>Type</th>
        <th class="figure">Missing</th>
        <th>First values</th>
      </tr>
    </thead>
    <tbody>
      <template v-for="column in shown" :key="column.name"
        ><tr>
          <th scope="row">{{ column.name }}</th>
          <td>
            <select
              class="compact"
              :value="column.role"
              :aria-label="`Role of ${column.name}`"
              @change="setRole(column.name, $event)"
            >
              <option value="label">Label</option>
              <option value="oneHot">Label, one class</option>
              <option v-for="(title, role) in ROLE_NAMES" :key="role" :value="role">{{ title }}</option>
            </select>
          </td>
          <td>
            <select
              v-if="column.type"
              class="compact"
              :value="preview.ticks.includes(column.name) ? 'ticks' : column.type"
              :aria-label="`Type of ${column.name}`"
              @change="setType(column.name, $event)"
            >
              <option v-for="(title, type) in TYPE_NAMES" :key="type" :value="type">{{ title }}</option>
              <option value="ticks">Ticks</option>
            </select>
          </td>
          <td class="figure">
            <button
              v-if="column.missing !== undefined"
              class="compact"
              :aria-label="`${column.missing} missing in ${column.name}`"
              :aria-expanded="opened === column.name"
              title="Say what is missing in this column"
              @click="opened = opened === column.name ? undefined : column.name"
            >
              {{ column.missing }}
            </button>
          </td>
          <td class="muted truncate examples">
            {{ column.examples?.map((cell) => formatCell(cell) || '–').join(' · ') }}
          </td>
        </tr>
        <tr v-if="opened === column.name">
          <td colspan="5"><ColumnMissing v-model="options" :name="column.name" /></td>
        </tr>
      </template>
    </tbody>
  </ColumnPager>
</template>

<style scoped>
.examples {
  width: 35%;
  max-width: 0;
}
</style>
