<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import { presets } from '@core/experiment/planning/presets';
import { resolveSpec, type Spec } from '@core/experiment/planning/spec';
import { cautionBox } from '@core/report/document';
import { describeDesign } from '@core/report/sections/summary';
import { counted } from '@core/wording';
import { useAction } from '../../api/action';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ChoiceCards from '../../components/ChoiceCards.vue';
import { choicesOf } from '../../components/choices';
import OpenQuestions from '../../datasets/OpenQuestions.vue';
import DocumentBlocks from '../../document/DocumentBlocks.vue';
import AdvancedSettings from './AdvancedSettings.vue';
import StartBar from './StartBar.vue';
import FollowUpChoice from './FollowUpChoice.vue';
import ValidationChoices from './ValidationChoices.vue';
import { useChanges } from './changes';

const { dataset, withAccepted, earlier } = defineProps<{
  dataset: DatasetInfo;
  withAccepted: boolean;
  earlier?: Spec;
}>();
const emit = defineEmits<{ started: [experimentId: number] }>();
const presetChoices = (ofPapers: boolean) =>
  choicesOf(presets).filter(({ key }) => Boolean(presets[key].isPaper) === ofPapers);
const preset = ref(earlier?.preset ?? 'recommended');
const paperAtFirst = presets[preset.value].isPaper;
const { typed, spec, changes, valid } = useChanges(() => resolveSpec({ preset: preset.value }), earlier);
// Another dataset has other columns.
watch(
  () => dataset.id,
  () => {
    const { testWhere, leaveOut, baseline, baselineScore, family, predictors, keep } = resolveSpec();
    typed.value = { ...typed.value, testWhere, leaveOut, baseline, baselineScore, family, predictors, keep };
  },
);
watch(
  () => dataset.classes,
  (classes) => classes.some(({ name }) => name === spec.value.positive) || delete typed.value.positive,
  { immediate: true },
);

const request = () => ({
  datasetId: dataset.id,
  withAccepted,
  settings: { ...changes.value, preset: preset.value },
});
const { data: outlook, error } = useQuery('experiments/check', () => (valid.value ? request() : null), [
  'labels',
  'datasets',
]);
const timeChoice = useTemplateRef('time');
const [start, busy] = useAction(async () =>
  emit('started', (await call('experiments/start', request())).experimentId),
);

const FORMS = [
  {
    key: 'flexible',
    title: 'Flexible',
    help: 'It can follow a curved boundary, and needs the app to give a risk.',
  },
  {
    key: 'equation',
    title: 'An equation',
    help: 'A logistic regression with odds ratios, which can be worked by hand.',
  },
] as const;
const form = computed({
  get: () => (spec.value.learner === 'logistic' ? 'equation' : 'flexible'),
  set: (key) => (key === 'equation' ? (typed.value.learner = 'logistic') : delete typed.value.learner),
});
// The choice belongs to the short panel, and must not outlast it unseen.
watch(preset, (_, before) => before === 'short' && form.value === 'equation' && delete typed.value.learner);

/** A class that is too small to learn takes no part. */
const classes = computed(
  () =>
    (spec.value.time === null && outlook.value?.classes) ||
    dataset.classes.flatMap(({ name }) => (name === spec.value.competing ? [] : name)),
);
const positive = computed({
  get: () =>
    spec.value.positive ??
    (outlook.value?.classes.length === 2 ? outlook.value.classes[outlook.value.positive ?? 1] : null),
  set: (name) => (typed.value.positive = name),
});
</script>

<template>
  <form class="stack" @submit.prevent="start">
    <OpenQuestions :dataset-id="dataset.id" :questions="error ? [] : outlook?.questions" />
    <ChoiceCards v-model="preset" legend="Goal" :choices="presetChoices(false)" />
    <ChoiceCards v-if="preset === 'short'" v-model="form" legend="The panel’s model" :choices="FORMS" />
    <label v-if="classes.length > 1" class="field positive">
      <span
        >{{ spec.time === null ? 'Positive class' : 'The event' }}
        <span v-if="outlook?.positiveIsGuess" class="badge tone-warning">a guess</span></span
      >
      <select v-model="positive">
        <option v-if="positive === null || classes.length > 2" :value="null">
          {{ classes.length > 2 && spec.time === null ? 'None: average over the classes' : 'Automatic' }}
        </option>
        <option v-for="name in classes" :key="name" :value="name">{{ name }}</option>
      </select>
      <small>The finding that must not be missed. Sensitivity refers to it.</small>
    </label>
    <FollowUpChoice
      ref="time"
      v-model="typed"
      :dataset="dataset"
      :spec="spec"
      :keeps-earlier="!!earlier"
      :censored="error ? 0 : outlook?.censored"
    />
    <ValidationChoices v-model="typed" :dataset="dataset" :spec="spec" />
    <details class="card" :open="paperAtFirst">
      <summary>
        Follow a paper
        <span v-if="presets[preset].isPaper" class="badge tone-info">{{ presets[preset].title }}</span>
      </summary>
      <ChoiceCards
        v-model="preset"
        class="papers"
        legend="In place of a goal"
        :choices="presetChoices(true)"
      />
    </details>
    <AdvancedSettings v-model="typed" :spec="spec" :changes="changes" />
    <DocumentBlocks v-if="outlook?.cautions.length && !error" :blocks="cautionBox(outlook.cautions)" />
    <StartBar
      action="Run"
      :dataset="dataset"
      :valid="valid"
      :busy="busy || !!timeChoice?.loading"
      :problem="error"
      :asking="!!outlook?.questions.length"
    >
      <template v-if="outlook"
        >The model is tested by {{ describeDesign(outlook)
        }}{{
          outlook.testCases > 0
            ? `, and then on a test set of ${counted(outlook.testCases, 'labelled case')}`
            : ''
        }}.</template
      >
    </StartBar>
  </form>
</template>

<style scoped>
.card > .papers {
  margin-top: 16px;
}
.positive {
  max-width: 380px;
}
</style>
