<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { subgroupTable } from '@core/report/sections/performance';
import { useQuery } from '../api/query';
import DocumentBlocks from '../document/DocumentBlocks.vue';

const MOST_CUTS = 8;

const { experimentId, hasTestSet } = defineProps<{ experimentId: number; hasTestSet: boolean }>();
const { data: columns } = useQuery('experiments/subgroupColumns', () => ({ experimentId }));
const kind = ref<'fold' | 'final'>(hasTestSet ? 'final' : 'fold');
const place = ref(0);
const column = computed(() => columns.value?.at(place.value));
const cuts = ref<(number | '')[]>(['']);
watch(place, () => (cuts.value = ['']));
const given = computed(() => cuts.value.filter((cut) => cut !== ''));

const {
  data: groups,
  error,
  loading,
} = useQuery('experiments/subgroups', () =>
  column.value ? { experimentId, kind: kind.value, column: column.value.name, cuts: given.value } : null,
);
</script>

<template>
  <template v-if="column">
    <div class="row wrap">
      <label class="row">
        Subgroups by
        <select v-model="place">
          <option v-for="({ name }, at) in columns" :key="name" :value="at">{{ name }}</option>
        </select>
      </label>
      <select v-if="hasTestSet" v-model="kind" aria-label="Cases to divide">
        <option value="final">On the test set</option>
        <option value="fold">In cross-validation</option>
      </select>
      <template v-if="column.type === 'numeric'">
        Cut at
        <input
          v-for="(_, at) in cuts"
          :key="at"
          v-model.number.lazy="cuts[at]"
          type="number"
          step="any"
          :aria-label="`Cut point ${at + 1}`"
        />
        <button v-if="given.length === cuts.length && cuts.length < MOST_CUTS" @click="cuts.push('')">
          Add a cut
        </button>
      </template>
    </div>
    <p v-if="error" role="alert">{{ error }}</p>
    <progress v-else-if="loading" aria-label="Measuring" />
    <DocumentBlocks v-else-if="groups?.length" :blocks="subgroupTable(column.name, groups)" />
    <p v-else>No subgroup has five patients.</p>
  </template>
  <p v-else-if="columns">No column can divide these cases.</p>
</template>

<style scoped>
select {
  max-width: 280px;
}
input {
  width: 90px;
}
</style>
