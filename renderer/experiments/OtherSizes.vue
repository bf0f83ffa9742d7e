<script setup lang="ts">
import { useRouter } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import { panelCurve, type ExperimentResult } from '@core/experiment/results/result';
import { counted } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';

const { experiment, result } = defineProps<{ experiment: ExperimentInfo; result: ExperimentResult }>();
const router = useRouter();
const sizes = panelCurve(result.crossValidation);
const [runSize, busy] = useAction(async (features: number) => {
  const { datasetId, withAccepted } = experiment;
  const { experimentId } = await call('experiments/start', {
    datasetId,
    withAccepted,
    settings: { ...result.spec, features, sizeAfterLooking: true },
  });
  await router.push(`/experiments/${experimentId}`);
});
</script>

<template>
  <section class="card stack tight" aria-label="Run another size">
    <p>
      <strong>Run another size</strong>, on the labels as they are now.
      <span class="muted">Its report will say that the size was chosen after looking.</span>
    </p>
    <div class="row wrap">
      <button v-for="{ features, auc } in sizes" :key="features" :disabled="busy" @click="runSize(features)">
        {{ counted(features, 'feature') }} <span class="small muted figure">AUC {{ auc.toFixed(3) }}</span>
      </button>
    </div>
  </section>
</template>
