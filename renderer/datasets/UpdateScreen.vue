<script setup lang="ts">
import { computed, onUnmounted, ref, watch } from 'vue';
import { useRouter } from 'vue-router';
import type { UpdateChoices } from '@core/changes/update/choices';
import type { ReadOptions } from '@core/formats/options';
import { counted, formatCount } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import { useDatasets } from '../stores/datasets';
import { useToasts } from '../stores/toasts';
import DoubtList from './DoubtList.vue';
import OfferList from './OfferList.vue';
import TablePreview from './TablePreview.vue';
import UpdateAdditions from './UpdateAdditions.vue';
import { toggled } from './import-choices';

/** Without `file`, the update is from the folder of images that was just measured. */
const { datasetId, file, fileName } = defineProps<{ datasetId: number; file?: string; fileName: string }>();
const router = useRouter();
const datasets = useDatasets();
const toasts = useToasts();
const dataset = computed(() => datasets.byId(datasetId));
const options = ref<ReadOptions>({});
const choices = ref<UpdateChoices>({});
watch(
  () => file,
  () => {
    options.value = {};
    choices.value = {};
  },
);
onUnmounted(() => call('updates/discard').catch(() => undefined));

const [apply, applying] = useAction(async (planId: number) => {
  const { summary } = await call('updates/apply', { planId });
  await router.replace(`/datasets/${datasetId}`);
  if (summary) toasts.say(summary);
});
const request = () =>
  applying.value
    ? null
    : { datasetId, choices: choices.value, table: file ? { file, options: options.value } : undefined };
const { data, error, loading } = useQuery('updates/preview', request);
const plan = computed(() => (error.value ? undefined : data.value?.plan));
const reading = computed(() => data.value?.reading);

const setKey = (key: string[]) =>
  (choices.value = { ...choices.value, key, verdicts: [], otherVerdicts: undefined });

const MATCHED_BY = {
  values:
    'There is no id to go by, so only rows that are identical were recognised. A row with a changed value counts as new.',
  images: 'Cases were recognised by their image.',
};
const FATES = {
  new: 'new',
  changed: 'changed',
  unchanged: 'unchanged',
  removed: 'removed earlier',
  repeated: 'repeated',
  undecided: 'to decide',
};
const headline = computed(() =>
  (Object.keys(FATES) as (keyof typeof FATES)[])
    .filter((fate, index) => index < 3 || plan.value?.rows[fate])
    .map((fate) => `${formatCount(plan.value?.rows[fate] ?? 0)} ${FATES[fate]}`)
    .join(' · '),
);
const afterwards = computed(() =>
  plan.value?.classes.map(([name, count]) => `${formatCount(count)} ${name}`).join(', '),
);
</script>

<template>
  <div class="page">
    <PageHeader
      :title="`Update ${dataset?.name ?? ''}`"
      :back="{ title: 'The dataset', to: `/datasets/${datasetId}` }"
    >
      Check what {{ fileName }} would change. Nothing is stored yet, and an update can be undone.
      <template #actions>
        <button
          class="primary"
          :disabled="!plan?.effects.length || plan.rows.undecided > 0 || loading || applying"
          @click="plan && apply(plan.planId)"
        >
          {{ applying ? 'Updating…' : 'Update' }}
        </button>
      </template>
    </PageHeader>
    <progress v-if="applying || (loading && !data)" aria-label="Comparing with the dataset" />
    <NoticeBox v-if="error && !file" tone="danger">{{ error }}</NoticeBox>
    <template v-if="plan">
      <section class="card stack tight" aria-label="What would change" :aria-busy="loading">
        <h2>{{ headline }}</h2>
        <p class="muted">
          {{
            plan.matchedBy === 'id'
              ? `Cases were recognised by ${plan.key.join(' and ')}.`
              : MATCHED_BY[plan.matchedBy]
          }}
        </p>
        <p v-if="plan.effects.length === 0" role="status">With these choices, nothing would change.</p>
        <p v-else role="status">
          {{ plan.effects.join(', ') }}. The dataset will have {{ counted(plan.cases, 'case')
          }}<template v-if="afterwards">, labelled {{ afterwards }}</template
          >.
        </p>
        <details v-if="plan.matchedBy !== 'images'">
          <summary class="small">Recognise cases by other columns</summary>
          <div class="row wrap">
            <label v-for="name in plan.sharedColumns" :key="name" class="row small">
              <input
                type="checkbox"
                :checked="plan.key.includes(name)"
                :disabled="loading"
                @change="setKey(toggled(plan.key, name))"
              />{{ name }}
            </label>
          </div>
        </details>
      </section>
      <DoubtList v-if="plan.doubts.count > 0" v-model="choices" :doubts="plan.doubts" />
      <NoticeBox v-if="plan.notes.length > 0" tone="warning">
        <p v-for="note in plan.notes" :key="note">{{ note }}</p>
      </NoticeBox>
    </template>
    <UpdateAdditions
      v-model="choices"
      :plan="plan"
      :own-classes="dataset?.classes.map(({ name }) => name) ?? []"
    />
    <OfferList v-for="group in plan?.offers" :key="group.kind" v-model="choices" :group="group" />
    <template v-if="file && !applying && (data || error)">
      <h2>How the file was read</h2>
      <p class="muted">Columns that the dataset already has keep their role and type.</p>
      <TablePreview v-model="options" :preview="reading" :error="error" :loading="loading" />
    </template>
  </div>
</template>
