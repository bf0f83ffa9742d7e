<script setup lang="ts">
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import { formatTime } from '../format';
import ExperimentActions from './ExperimentActions.vue';
import ExperimentNotices from './history/ExperimentNotices.vue';
import LiveView from './live/LiveView.vue';
import StoppedView from './live/StoppedView.vue';
import RunResult from './result/RunResult.vue';
import StudyResult from './study/StudyResult.vue';

const { experimentId } = defineProps<{ experimentId: number; tab?: string }>();
const { data: experiment, error } = useQuery('experiments/get', () => ({ experimentId }), [
  'experiments',
  'datasets',
]);
</script>

<template>
  <div class="page">
    <PageHeader
      :title="experiment?.name ?? 'Experiment'"
      :back="{ title: 'Experiments', to: '/experiments' }"
    >
      <p v-if="experiment" class="truncate">
        No. {{ experiment.id }} ·
        <RouterLink :to="`/datasets/${experiment.datasetId}`">{{ experiment.datasetName }}</RouterLink> ·
        {{ formatTime(experiment.createdAt) }}
      </p>
      <template #actions><ExperimentActions v-if="experiment" :experiment="experiment" /></template>
    </PageHeader>
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
    <template v-else-if="experiment">
      <ExperimentNotices :experiment="experiment" />
      <LiveView v-if="experiment.status === 'running'" :experiment="experiment" />
      <StoppedView v-else-if="experiment.status !== 'done'" :experiment="experiment" />
      <RunResult v-else-if="experiment.kind === 'run'" :experiment="experiment" :tab="tab" />
      <StudyResult v-else :experiment="experiment" />
    </template>
  </div>
</template>
