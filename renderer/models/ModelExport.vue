<script setup lang="ts">
import { computed, ref } from 'vue';
import { MODEL_PRIVACY_WARNING } from '@core/models/model-file';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ChoiceCards from '../components/ChoiceCards.vue';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { useToasts } from '../stores/toasts';

const CHOICES = [
  { key: 'copy', title: 'A copy that holds no case', help: 'For colleagues elsewhere, or to publish.' },
  { key: 'exact', title: 'The exact model, with cases', help: 'Only for those who may see the dataset.' },
] as const;

const { modelId } = defineProps<{ modelId: number }>();
const toasts = useToasts();
const { data: plan, error } = useQuery('models/prepareExport', () => ({ modelId }));
const choice = ref<'copy' | 'exact'>('copy');
const withCases = computed(() => choice.value === 'exact');
</script>

<template>
  <ModalDialog
    title="Export the model"
    confirm="Export"
    wide
    :disabled="!withCases && (!plan || plan.refused)"
    :problem="withCases ? undefined : error"
    @confirm="toasts.saving(call('models/export', { modelId, withCases }))"
  >
    <ChoiceCards v-if="plan?.hasExact || error" v-model="choice" legend="What to export" :choices="CHOICES" />
    <NoticeBox v-if="withCases" tone="warning">{{ MODEL_PRIVACY_WARNING }}</NoticeBox>
    <NoticeBox v-else-if="plan" :tone="plan.refused ? 'danger' : 'info'">
      <p v-for="sentence in plan.description" :key="sentence">{{ sentence }}</p>
      <p v-if="plan.refused">Or choose the exact model, and share it as you would the dataset.</p>
    </NoticeBox>
    <p v-else-if="!error" class="muted" role="status">Making a copy that holds no case, and trying it…</p>
  </ModalDialog>
</template>
