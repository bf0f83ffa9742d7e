<script setup lang="ts">
import { ImagePlus, TextCursorInput } from '@lucide/vue';
import { computed, onWatcherCleanup, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import { MEASURING_SLIDE } from '@core/contract/slides';
import { formatMeasure } from '@core/report/sections/cells';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import EmptyState from '../components/EmptyState.vue';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import JobProgress from '../components/JobProgress.vue';
import { useJobs } from '../stores/jobs';
import NetworkNotice from '../images/NetworkNotice.vue';
import CaseView from './CaseView.vue';

const FIRST_FIELDS = 30;
const PAUSE_MILLISECONDS = 600;

/** `photo` is a file's token. */
const { modelId, photo = undefined } = defineProps<{ modelId: number; photo?: string }>();
const router = useRouter();
const { data: model, error } = useQuery('models/get', () => ({ modelId }));
const { data: form } = useQuery('cases/fields', () => ({ modelId }));
const noun = computed(() => (model.value?.extractor?.tiling ? 'slide' : 'photo'));
const jobs = useJobs();
const measuring = computed(() => jobs.jobs.find(({ title }) => title === MEASURING_SLIDE));
/** For each field. */
const typed = ref<(string | undefined)[]>([]);
const showsAll = ref(false);
const fields = computed(() => form.value?.fields.slice(0, showsAll.value ? undefined : FIRST_FIELDS) ?? []);
/** What was typed, as of the last pause. */
const settled = ref<typeof typed.value>([]);
const explained = useQuery('cases/entered', () => {
  const values = fields.value.flatMap(({ name }, at): [string, string][] =>
    settled.value[at]?.trim() ? [[name, settled.value[at]]] : [],
  );
  if (form.value?.needsPhoto) return photo ? { modelId, photo, values } : null;
  return values.length > 0 ? { modelId, values } : null;
});
const { data: shown, error: refusal, loading } = explained;
const isStale = computed(() => loading.value || typed.value.some((text, at) => text !== settled.value[at]));

watch(typed.value, () => {
  const pause = setTimeout(() => (settled.value = [...typed.value]), PAUSE_MILLISECONDS);
  onWatcherCleanup(() => clearTimeout(pause));
});

function forget(): void {
  typed.value.length = 0;
  [settled.value, shown.value, refusal.value] = [[], undefined, undefined];
}
// Another photo is another patient, who must get neither the last one's values nor their result.
const startAnew = (_: unknown, lastPhoto?: string) => lastPhoto && forget();
watch(() => photo, startAnew, { flush: 'sync' });

async function choosePhoto(): Promise<void> {
  const file = await call('files/choose', { kind: 'picture' });
  if (file) await router.replace({ query: { photo: file.token } });
}

async function clear(): Promise<void> {
  forget();
  await router.replace({ query: {} });
}
</script>

<template>
  <div class="page">
    <PageHeader
      :problem="error"
      :title="(!refusal && shown?.name) || 'One case'"
      :back="{ title: model?.name ?? 'Model', to: `/models/${modelId}` }"
    >
      Nothing that you enter here is stored.
      <template #actions>
        <button v-if="typed.length > 0 || photo" @click="clear">Next case</button>
        <button v-if="form?.needsPhoto" :class="{ primary: !photo }" @click="choosePhoto">
          Choose a {{ noun }}…
        </button>
      </template>
    </PageHeader>
    <!-- Its check would take the worker that holds the network from a photo that is waiting. -->
    <NetworkNotice
      v-if="model?.extractor?.network && (!photo || refusal)"
      :network="model.extractor.network"
    />
    <NoticeBox v-if="photo && form?.needsPhoto === false" tone="warning"
      >This model uses no picture, so the photo plays no part.</NoticeBox
    >
    <div v-if="form" class="parts" :class="{ beside: !form.needsPhoto }">
      <form v-if="fields.length > 0" class="card fields" aria-label="The case’s values" @submit.prevent>
        <label v-for="({ name, title, levels, typical }, at) in fields" :key="name" class="field">
          <span class="truncate" :title="title">{{ title }}</span>
          <select v-if="levels" v-model="typed[at]">
            <option :value="undefined">Not known</option>
            <option v-for="level in levels" :key="level">{{ level }}</option>
          </select>
          <input
            v-else
            v-model="typed[at]"
            inputmode="decimal"
            maxlength="200"
            :placeholder="`typically ${formatMeasure(typical ?? 0)}`"
          />
        </label>
        <button v-if="fields.length < form.fields.length" type="button" @click="showsAll = true">
          Show all {{ form.fields.length }}
        </button>
      </form>
      <JobProgress v-if="loading && measuring" class="card" :job="measuring" />
      <NoticeBox v-else-if="refusal" tone="danger">{{ refusal }}</NoticeBox>
      <CaseView
        v-else-if="shown"
        class="card"
        :class="{ stale: isStale }"
        :aria-busy="isStale"
        :shown="shown"
      />
      <p v-else-if="loading" class="muted" role="status">Working out the reasons…</p>
      <EmptyState v-else-if="form.needsPhoto" :icon="ImagePlus" :title="`Drop a ${noun} here`">
        It is measured as the training {{ noun === 'slide' ? 'slides' : 'pictures' }} were.
      </EmptyState>
      <EmptyState v-else :icon="TextCursorInput" title="Type the patient’s values">
        The risk and its reasons appear as you go.
      </EmptyState>
    </div>
  </div>
</template>

<style scoped>
.parts {
  display: grid;
  gap: 16px;
  align-items: start;
}
.beside {
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
}
.fields {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(140px, 1fr));
  gap: 10px 12px;
  align-items: end;
}
.stale {
  opacity: 0.25;
}
</style>
