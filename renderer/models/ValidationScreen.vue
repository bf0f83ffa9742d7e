<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { counted } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';
import PageHeader from '../components/PageHeader.vue';
import ApplicationExport from './ApplicationExport.vue';
import ApplicationView from './ApplicationView.vue';

const { modelId, applicationId } = defineProps<{ modelId: number; applicationId: number }>();
const router = useRouter();
const { data: model } = useQuery('models/get', () => ({ modelId }));
const { data: application, error } = useQuery('models/validation', () => ({ applicationId }));
const deleting = ref(false);

async function remove(): Promise<void> {
  const request = { applicationId };
  await router.push(`/models/${modelId}`);
  await call('models/deleteValidation', request);
}
</script>

<template>
  <div class="page fill">
    <PageHeader
      :problem="error"
      :title="`Validation on ${application?.sourceName ?? 'new cases'}`"
      :back="{ title: model?.name ?? 'Model', to: `/models/${modelId}` }"
    >
      <template v-if="application">{{ counted(application.counts.all, 'case') }}</template>
      <template v-if="application" #actions>
        <button @click="deleting = true">Delete…</button>
        <ApplicationExport :application="application" />
      </template>
    </PageHeader>
    <ApplicationView
      v-if="application && model && !error"
      :key="application.applicationId"
      :application="application"
      :model="model"
    />
    <ModalDialog
      v-if="deleting"
      title="Delete this validation?"
      confirm="Delete for good"
      danger
      @confirm="remove"
      @close="deleting = false"
    >
      <p>Its figures and predictions are erased from the workspace. The model stays.</p>
    </ModalDialog>
  </div>
</template>
