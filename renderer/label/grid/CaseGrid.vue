<script setup lang="ts">
import { SearchX } from '@lucide/vue';
import { computed, useTemplateRef } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import type { Verdict } from '@core/contract/labels';
import type { CaseFilter } from '@core/labelling/filter';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import EmptyState from '../../components/EmptyState.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { useLabelContext } from '../context';
import CaseBatch from './CaseBatch.vue';
import GridFilter from './GridFilter.vue';
import { useSelection } from './selection';

defineProps<{ dataset: DatasetInfo }>();
defineEmits<{ open: [listed: readonly number[], row: number] }>();
const filter = defineModel<CaseFilter>('filter', { required: true });
const { datasetId, prompted } = useLabelContext();
const { data: found, error } = useQuery('labels/search', () => ({ datasetId, filter: filter.value }), [
  'labels',
  'datasets',
]);
const rows = computed(() => found.value ?? []);
const selection = useSelection(() => rows.value);
const batch = useTemplateRef('batch');

async function save(chosen: readonly number[], verdict: Verdict): Promise<number> {
  await call('labels/mark', {
    datasetId,
    rows: new Int32Array(chosen),
    verdict,
    queue: 'chosen',
    prompted: [...prompted],
  });
  return chosen.length;
}
</script>

<template>
  <GridFilter :initial="filter" @change="(chosen) => (filter = chosen)" @done="batch?.focusList()" />
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <CaseBatch
    ref="batch"
    :rows="rows"
    :images="dataset.hasImages"
    :selection="selection"
    :save="save"
    @open="(row) => $emit('open', rows, row)"
  >
    <EmptyState v-if="found?.length === 0" class="card grow" :icon="SearchX" title="No case matches"
      ><p>Widen the filters, or clear the search.</p></EmptyState
    >
  </CaseBatch>
</template>
