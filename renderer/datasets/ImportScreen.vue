<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { ReadOptions } from '@core/formats/options';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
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
</script>

<template>
  <div class="page">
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
