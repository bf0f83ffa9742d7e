<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue';
import { describeComparison, type CaseFilter } from '@core/labelling/filter';
import { NO_READER } from '@core/labelling/sources';
import { useQuery } from '../../api/query';
import { useLabelContext } from '../context';

const { initial } = defineProps<{ initial: CaseFilter }>();
const emit = defineEmits<{ change: [filter: CaseFilter]; done: [] }>();
const { datasetId, classes, readerState } = useLabelContext();
const MOST_COLUMNS = 200;
const STATES = {
  labelled: 'Labelled',
  unlabelled: 'Unlabelled',
  unsure: 'Unsure',
  excluded: 'Excluded',
  accepted: 'Accepted suggestions',
  reread: 'With second reads',
};
const { data: allColumns } = useQuery('datasets/columns', () => ({ datasetId }), ['datasets']);
const columns = computed(() =>
  allColumns.value
    ?.toSorted((a, b) => Number(a.role === 'feature') - Number(b.role === 'feature'))
    .slice(0, MOST_COLUMNS),
);
const filter = reactive<CaseFilter>({ ...initial });
const isNumeric = computed(
  () => columns.value?.find(({ name }) => name === filter.column)?.type === 'numeric',
);
watch(filter, () => emit('change', { ...filter }));
const reading = computed(() =>
  isNumeric.value && filter.text?.trim() ? (describeComparison(filter.text) ?? 'not a number') : null,
);

/** The arrow keys change a closed list at every press, so they must not send the focus on. */
const browsing = ref(false);

function press({ key, target }: KeyboardEvent): void {
  browsing.value = key !== 'Enter' && key !== ' ';
  if (key === 'Enter' && target instanceof HTMLInputElement) emit('done');
}

function chosen({ target }: Event): void {
  if (target instanceof HTMLSelectElement && target.name !== 'column' && !browsing.value) emit('done');
}
</script>

<template>
  <div class="row filter" role="search" @keydown.stop="press" @keyup="browsing = false" @change="chosen">
    <select v-model="filter.state" aria-label="State">
      <option :value="undefined">Any state</option>
      <option v-for="(title, state) in STATES" :key="state" :value="state">{{ title }}</option>
    </select>
    <select v-model="filter.classId" aria-label="Class">
      <option :value="undefined">Any class</option>
      <option v-for="{ id, name } in classes" :key="id" :value="id">{{ name }}</option>
    </select>
    <select v-model="filter.reader" aria-label="Reader">
      <option :value="undefined">Any reader</option>
      <option v-for="reader in [...(readerState?.readers ?? []), NO_READER]" :key="reader">
        {{ reader }}
      </option>
    </select>
    <input
      v-model="filter.text"
      class="grow"
      type="search"
      aria-label="Search"
      :placeholder="isNumeric ? 'Such as >50' : 'Search'"
    />
    <span v-if="reading" class="small muted nowrap" role="status">{{ reading }}</span>
    <select v-model="filter.column" name="column" aria-label="Search in">
      <option :value="undefined">In ids and details</option>
      <option v-for="{ name, info } in columns" :key="name" :value="name">
        In {{ info?.title ?? name }}
      </option>
    </select>
  </div>
</template>

<style scoped>
select {
  flex: 0 1 auto;
  max-width: 19%;
}
input {
  min-width: 120px;
}
</style>
