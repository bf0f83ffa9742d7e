<script setup lang="ts">
import { useRouter } from 'vue-router';
import { useFormAction } from '../../api/action';
import { call } from '../../api/client';
import PageHeader from '../../components/PageHeader.vue';
import { useDatasets } from '../../stores/datasets';
import { choosePack } from './open-pack';

const { token } = defineProps<{ token: string }>();
const router = useRouter();
const datasets = useDatasets();

const [open, , problem] = useFormAction(async () => {
  const { datasetId } = await call('packs/open', { file: token });
  await datasets.refresh();
  await router.replace(`/label/${datasetId}`);
});
void open();
</script>

<template>
  <div class="page">
    <PageHeader
      title="Open a reading pack"
      :back="{ title: 'Datasets', to: '/datasets' }"
      :problem="problem"
    />
    <div v-if="problem"><button @click="choosePack(router)">Choose another file…</button></div>
    <p v-else class="muted">Opening…</p>
  </div>
</template>
