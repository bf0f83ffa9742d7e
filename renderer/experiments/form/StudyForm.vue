<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import { studyKinds } from '@core/studies/registry';
import { MOST_REPEATS, resolveStudy, type StudySpec } from '@core/studies/spec';
import { counted } from '@core/wording';
import { useAction } from '../../api/action';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ChoiceCards from '../../components/ChoiceCards.vue';
import { choicesOf } from '../../components/choices';
import OpenQuestions from '../../datasets/OpenQuestions.vue';
import { formatDuration } from '../../format';
import AdvancedSettings from './AdvancedSettings.vue';
import FollowUpChoice from './FollowUpChoice.vue';
import StartBar from './StartBar.vue';
import { useChanges } from './changes';

const { dataset, withAccepted, earlier } = defineProps<{
  dataset: DatasetInfo;
  withAccepted: boolean;
  earlier?: StudySpec;
}>();
const emit = defineEmits<{ started: [experimentId: number] }>();
const kind = ref(earlier?.kind ?? 'label-ratio');
const repeats = ref<number | ''>(earlier?.repeats ?? studyKinds[kind.value].repeats);
const balanced = ref(earlier?.balanced ?? false);
const pointsText = ref(earlier?.points?.join(', ') ?? '');
const {
  typed,
  spec,
  changes,
  valid: settingsValid,
} = useChanges(
  () => resolveStudy(kind.value).spec,
  earlier?.spec,
  () => kind.value,
);
watch(kind, (chosen, before) => {
  if (repeats.value === studyKinds[before].repeats) repeats.value = studyKinds[chosen].repeats;
  // Another study has another axis.
  pointsText.value = '';
});

const points = computed(() =>
  pointsText.value
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number),
);
const pointsValid = computed(() => points.value.every(Number.isFinite));
const valid = computed(() => settingsValid.value && pointsValid.value);
const request = () => ({
  datasetId: dataset.id,
  withAccepted,
  kind: kind.value,
  repeats: Number(repeats.value),
  balanced: balanced.value,
  points: points.value.length > 0 ? points.value : null,
  settings: changes.value,
});
const timeChoice = useTemplateRef('time');
const [start, busy] = useAction(async () =>
  emit('started', (await call('studies/start', request())).experimentId),
);
const {
  data: estimate,
  error,
  loading,
} = useQuery('studies/estimate', () => (valid.value && !busy.value ? request() : null), ['datasets']);
const { data: questions } = useQuery('datasets/questions', () => ({ datasetId: dataset.id }), [
  'datasets',
  'labels',
]);
</script>

<template>
  <form class="stack" @submit.prevent="start">
    <OpenQuestions :dataset-id="dataset.id" :questions="questions" />
    <ChoiceCards v-model="kind" legend="Study" :choices="choicesOf(studyKinds)" />
    <div class="cards">
      <label class="field">
        Repeats
        <input v-model.lazy="repeats" type="number" min="1" :max="MOST_REPEATS" required />
        <small>Each is a whole cross-validation on new folds. More repeats give steadier figures.</small>
      </label>
      <label class="field">
        Test cases
        <select v-model="balanced">
          <option :value="false">Each case counts alike</option>
          <option :value="true">Each class counts alike</option>
        </select>
        <small>Count the classes alike when one of them is rare.</small>
      </label>
    </div>
    <FollowUpChoice ref="time" v-model="typed" :dataset="dataset" :spec="spec" :keeps-earlier="!!earlier" />
    <AdvancedSettings v-model="typed" :spec="spec" :changes="changes" :study="kind">
      <label class="field">
        Points to measure
        <input v-model.lazy="pointsText" placeholder="Automatic" :aria-invalid="!pointsValid" />
        <small>{{ studyKinds[kind].xTitle }}: numbers, with commas between them.</small>
      </label>
    </AdvancedSettings>
    <StartBar
      action="Run study"
      :dataset="dataset"
      :valid="valid"
      :busy="busy || !!timeChoice?.loading"
      :problem="loading ? undefined : error"
      :asking="!!questions?.length"
    >
      <template v-if="estimate && !loading"
        >This study needs {{ counted(estimate.runs, 'run') }} and roughly
        {{ formatDuration(estimate.seconds) }} on this computer.</template
      >
      <template v-else>Timing a few runs…</template>
    </StartBar>
  </form>
</template>
