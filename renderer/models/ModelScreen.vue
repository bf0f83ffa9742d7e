<script setup lang="ts">
import { Play } from '@lucide/vue';
import { ref } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { modelBlocks } from '@core/report/documents/validation';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import MenuButton from '../components/MenuButton.vue';
import ModalDialog from '../components/ModalDialog.vue';
import PageHeader from '../components/PageHeader.vue';
import TextPrompt from '../components/TextPrompt.vue';
import DocumentBlocks from '../document/DocumentBlocks.vue';
import { formatTime } from '../format';
import CardExport from './CardExport.vue';
import ModelExport from './ModelExport.vue';
import ValidationList from './ValidationList.vue';

const { modelId } = defineProps<{ modelId: number }>();
const router = useRouter();
const { data: model, error } = useQuery('models/get', () => ({ modelId }), ['models']);
const { data: rule } = useQuery('models/rule', () => ({ modelId }), ['models']);
// Asking opens the network, so that a dropped photo does not wait for that.
useQuery('networks/status', () => {
  const network = model.value?.extractor?.network;
  return network ? { network } : null;
});
const dialog = ref<'rename' | 'export' | 'delete'>();

async function remove(): Promise<void> {
  const request = { modelId };
  await router.push('/models');
  await call('models/delete', request);
}
</script>

<template>
  <div class="page">
    <PageHeader :problem="error" :title="model?.name ?? 'Model'" :back="{ title: 'Models', to: '/models' }">
      <p v-if="model" class="truncate">
        {{ model.datasetName === null ? 'Imported' : `Trained on ${model.datasetName}` }}
        <template v-if="model.experimentId"
          >in
          <RouterLink :to="`/experiments/${model.experimentId}`"
            >run No. {{ model.experimentId }}</RouterLink
          ></template
        >
        · {{ formatTime(model.createdAt) }}
      </p>
      <template v-if="model" #actions>
        <MenuButton title="More">
          <button @click="dialog = 'rename'">Rename…</button>
          <button @click="dialog = 'delete'">Delete…</button>
        </MenuButton>
        <button @click="dialog = 'export'">Export model…</button>
        <RouterLink class="button" :to="`/models/${modelId}/case`">Try one case</RouterLink>
        <RouterLink class="button primary" :to="`/models/${modelId}/apply`"
          ><Play :size="16" />Apply to new cases</RouterLink
        >
      </template>
    </PageHeader>
    <template v-if="model && !error">
      <ValidationList :model-id="modelId" />
      <DocumentBlocks
        :blocks="
          modelBlocks(
            model,
            model.classes.map(({ name }) => name),
          )
        "
      />
      <DocumentBlocks v-if="rule" :blocks="rule.blocks" />
      <CardExport
        v-if="rule?.isCard"
        :save="(format) => call('reports/saveModelCard', { modelId, format })"
      />
      <TextPrompt
        v-if="dialog === 'rename'"
        title="Rename the model"
        label="Name"
        confirm="Rename"
        :initial="model.name"
        @submit="(name) => call('models/rename', { modelId, name })"
        @close="dialog = undefined"
      />
      <ModelExport v-if="dialog === 'export'" :model-id="modelId" @close="dialog = undefined" />
      <ModalDialog
        v-if="dialog === 'delete'"
        :title="`Delete ${model.name}?`"
        confirm="Delete for good"
        danger
        @confirm="remove"
        @close="dialog = undefined"
      >
        <p>
          It is erased from the workspace, with its validations. Its run, and any file that you exported, stay
          as they are.
        </p>
      </ModalDialog>
    </template>
  </div>
</template>
