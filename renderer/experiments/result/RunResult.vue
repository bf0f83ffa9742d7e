<script setup lang="ts">
import type { ExperimentInfo } from '@core/contract/experiments';
import { useQuery } from '../../api/query';
import NoticeBox from '../../components/NoticeBox.vue';
import ResultTabs from './ResultTabs.vue';

const { experiment } = defineProps<{ experiment: ExperimentInfo; tab?: string }>();
const { data: result, error } = useQuery('experiments/result', () => ({ experimentId: experiment.id }));
</script>

<template>
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <ResultTabs v-else-if="result" :experiment="experiment" :result="result" :tab="tab" />
  <progress v-else aria-label="Loading the result" />
</template>
