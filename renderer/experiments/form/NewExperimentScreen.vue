<script setup lang="ts">
import { Table2 } from '@lucide/vue';
import { useQuery } from '../../api/query';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useDatasets } from '../../stores/datasets';
import ExperimentForm from './ExperimentForm.vue';

const { fromId } = defineProps<{ datasetId?: number; fromId?: number }>();
const datasets = useDatasets();
const { data: earlier, error } = useQuery('experiments/get', () =>
  fromId ? { experimentId: fromId } : null,
);
</script>

<template>
  <div class="page">
    <PageHeader :problem="error" title="New experiment" :back="{ title: 'Experiments', to: '/experiments' }">
      <p v-if="earlier" class="truncate">
        With the settings of “{{ earlier.name }}”, on the labels as they are now.
      </p>
      <p v-else>Rank the features, train a model, and test it on cases that it has not seen.</p>
    </PageHeader>
    <EmptyState v-if="datasets.list?.length === 0" :icon="Table2" title="An experiment needs a dataset">
      Import your own cases, or start with a sample.
      <template #actions
        ><RouterLink class="button primary" to="/datasets">Add a dataset</RouterLink></template
      >
    </EmptyState>
    <ExperimentForm
      v-else-if="datasets.list && (earlier || !fromId)"
      :key="`${datasetId} ${earlier?.id}`"
      :datasets="datasets.list"
      :first-id="datasetId ?? earlier?.datasetId ?? datasets.latest?.id"
      :earlier="earlier"
    />
  </div>
</template>
