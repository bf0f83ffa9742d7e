<script setup lang="ts">
import { useRouter } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import type { ExperimentResult } from '@core/experiment/results/result';
import { nextStep, type NextStep } from '@core/report/sections/verdict';
import { useAction } from '../api/action';
import { call } from '../api/client';

const { experiment, result } = defineProps<{ experiment: ExperimentInfo; result: ExperimentResult }>();
const router = useRouter();
const step = nextStep(result);
const { id: experimentId, datasetId, name } = experiment;

const DESTINATIONS: Record<NextStep['action'], () => string | Promise<string>> = {
  dataset: () => `/datasets/${datasetId}`,
  subgroups: () => `/experiments/${experimentId}?tab=subgroups`,
  label: () => `/label/${datasetId}`,
  async 'fair-sample'() {
    // Labels that came with the file count as fair until told otherwise, and these have shown that they are not.
    if (result.cautions.some(({ code }) => code === 'untypical-labels'))
      await call('experiments/setImportedPicked', { datasetId, picked: true });
    return `/label/${datasetId}?queue=random`;
  },
  model: async () => `/models/${(await call('models/save', { experimentId, name })).modelId}`,
};
const [go, busy] = useAction(async () => void (await router.push(await DESTINATIONS[step.action]())));
</script>

<template>
  <section class="row" aria-label="Next step">
    <button class="primary" :disabled="busy" @click="go">{{ step.title }}</button>
    <p class="grow muted">{{ step.reason }}</p>
  </section>
</template>
