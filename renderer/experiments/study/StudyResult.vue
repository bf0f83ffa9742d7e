<script setup lang="ts">
import type { ExperimentInfo } from '@core/contract/experiments';
import { useQuery } from '../../api/query';
import NoticeBox from '../../components/NoticeBox.vue';
import SettingsView from '../SettingsView.vue';
import WarningList from '../WarningList.vue';
import StudyFindings from './StudyFindings.vue';

const { experiment } = defineProps<{ experiment: ExperimentInfo }>();
const { data: result, error } = useQuery('studies/result', () => ({ experimentId: experiment.id }));
</script>

<template>
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <template v-else-if="result">
    <WarningList :warnings="[...experiment.provenance.warnings, ...result.warnings]" />
    <StudyFindings :result="result" />
    <SettingsView :experiment="experiment" />
  </template>
</template>
