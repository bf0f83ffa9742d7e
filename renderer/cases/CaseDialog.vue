<script setup lang="ts">
import type { Request } from '@core/contract';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';
import CaseView from './CaseView.vue';

const { channel, request } = defineProps<{
  title: string;
  channel: 'cases/predicted' | 'cases/ofRun';
  request: Request<'cases/predicted' | 'cases/ofRun'>;
}>();
const { data, error } = useQuery(channel, () => request);
</script>

<template>
  <ModalDialog class="case" :title="title" :problem="error">
    <CaseView v-if="data" :shown="data" />
    <p v-else-if="!error" class="muted" role="status">Working out the reasons…</p>
    <slot />
  </ModalDialog>
</template>

<style scoped>
dialog.case {
  width: 940px;
}
</style>
