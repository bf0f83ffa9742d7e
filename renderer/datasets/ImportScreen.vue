<script setup lang="ts">
import { Images } from '@lucide/vue';
import { computed, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { ReadOptions } from '@core/formats/options';
import { counted } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import EmptyState from '../components/EmptyState.vue';
import PageHeader from '../components/PageHeader.vue';
import StudyQuestions from './StudyQuestions.vue';
import TablePreview from './TablePreview.vue';

const { file, fileName } = defineProps<{ file: string; fileName: string }>();
const router = useRouter();
const options = ref<ReadOptions>({});
const name = ref('');
watch(
  () => file,
  () => ([options.value, name.value] = [{}, fileName.replace(/(.)\.\w+$/, '$1')]),
  { immediate: true },
);

const request = () => ({ file, options: options.value });
const { data: preview, error, loading } = useQuery('imports/preview', request);
// Other questions can wait for the first run, but rows cannot be joined once they are stored.
const ready = computed(
  () =>
    preview.value?.questions.length === 0 &&
    !preview.value.open.some(({ code }) => code === 'one-row-each') &&
    !error.value &&
    !loading.value &&
    name.value.trim() !== '',
);

const [store, storing] = useAction(async () => {
  const stored = await call('imports/table', { ...request(), name: name.value });
  await router.replace(`/datasets/${stored.datasetId}`);
});

async function chooseSlides(): Promise<void> {
  const folder = await call('files/choose', { kind: 'folder' });
  if (folder)
    await router.replace({
      path: '/datasets/import-images',
      query: { file: folder.token, fileName: folder.name, parts: file },
    });
}
</script>

<template>
  <div v-if="preview?.ofSlides && !error" class="page">
    <PageHeader title="Import measured slides" :back="{ title: 'Datasets', to: '/datasets' }">
      {{ fileName }} holds the tiles of {{ counted(preview.rows, 'slide') }}. Any other parts beside it come
      in too.
    </PageHeader>
    <EmptyState class="card" :icon="Images" title="Where are the slides?">
      <p>They are not measured again. Their files are needed to view and label them.</p>
      <button class="primary" @click="chooseSlides">Choose the folder of slides…</button>
    </EmptyState>
  </div>
  <div v-else class="page">
    <PageHeader title="Import a table" :back="{ title: 'Datasets', to: '/datasets' }">
      Check three answers about {{ fileName }}. Nothing is stored yet.
      <template #actions>
        <label class="row">Name <input v-model="name" maxlength="200" /></label>
        <button class="primary" :disabled="!ready || storing" @click="store">
          {{ storing ? 'Importing…' : 'Import' }}
        </button>
      </template>
    </PageHeader>
    <TablePreview v-model="options" :preview="preview" :error="error" :loading="loading"
      ><template #default="read"
        ><StudyQuestions v-model="options" :preview="read.preview" :loading="loading" /></template
    ></TablePreview>
  </div>
</template>
