<script setup lang="ts">
import { computed } from 'vue';
import { cautionBox } from '@core/report/document';
import { studyFindings } from '@core/report/documents/study';
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import DocumentBlocks from '../document/DocumentBlocks.vue';
import { formatTime } from '../format';
import ExperimentActions from './ExperimentActions.vue';
import RunView from './RunView.vue';
import ExperimentNotices from './history/ExperimentNotices.vue';
import LiveView from './live/LiveView.vue';
import StoppedView from './live/StoppedView.vue';
import { settingBlocks } from './origin-facts';

const { experimentId } = defineProps<{ experimentId: number; tab?: string }>();
const { data: experiment, error } = useQuery('experiments/get', () => ({ experimentId }), [
  'experiments',
  'datasets',
]);
const finished = (kind: string) => () =>
  experiment.value?.status === 'done' && experiment.value.kind === kind ? { experimentId } : null;
const { data: run, error: ofRun } = useQuery('experiments/result', finished('run'));
const { data: study, error: ofStudy } = useQuery('studies/result', finished('study'));
const problem = computed(() => error.value ?? ofRun.value ?? ofStudy.value);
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
    <NoticeBox v-if="problem" tone="danger">{{ problem }}</NoticeBox>
    <template v-else-if="experiment">
      <ExperimentNotices :experiment="experiment" />
      <LiveView v-if="experiment.status === 'running'" :experiment="experiment" />
      <StoppedView v-else-if="experiment.status !== 'done'" :experiment="experiment" />
      <RunView v-else-if="run" :experiment="experiment" :result="run" :tab="tab" />
      <DocumentBlocks
        v-else-if="study"
        :blocks="[cautionBox(study.cautions), studyFindings(study), settingBlocks(experiment, study)]"
      />
      <progress v-else aria-label="Loading the result" />
    </template>
  </div>
</template>
