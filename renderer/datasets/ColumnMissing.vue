<script setup lang="ts">
import type { ReadOptions } from '@core/formats/options';
import ListInput from '../components/ListInput.vue';
import { withEntries } from './import-choices';

/** One column's exceptions to the file's missing tokens. */
const { name } = defineProps<{ name: string }>();
const options = defineModel<ReadOptions>({ required: true });

const FIELDS = [
  { key: 'missingIn', title: 'Also missing in', example: 'Such as 999' },
  { key: 'notMissingIn', title: 'Real values in', example: 'Such as NA' },
] as const;
type Key = (typeof FIELDS)[number]['key'];

const tokensOf = (key: Key) =>
  options.value[key]?.flatMap(([column, token]) => (column === name ? token : []));

function change(key: Key, tokens: string[]): void {
  options.value = { ...options.value, [key]: withEntries(options.value[key], name, tokens) };
}
</script>

<template>
  <div class="row wrap">
    <ListInput
      v-for="{ key, title, example } in FIELDS"
      :key="key"
      :label="`${title} ${name}`"
      :items="tokensOf(key)"
      :example="example"
      @change="change(key, $event)"
    />
  </div>
</template>
