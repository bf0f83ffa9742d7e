<script setup lang="ts">
import type { ModelInfo } from '@core/contract/models';
import { METRIC_NAMES } from '@core/evaluation/metrics';
import type { Performance } from '@core/evaluation/performance';
import { sum } from '@core/numbers';
import ComparedCurves from '../experiments/compare/ComparedCurves.vue';
import ConfusionMatrix from '../experiments/evaluation/ConfusionMatrix.vue';
import MetricsPanel from '../experiments/evaluation/MetricsPanel.vue';
import MetricsTable from '../experiments/evaluation/MetricsTable.vue';

const { validation, model } = defineProps<{ validation: Performance; model: ModelInfo }>();
const { metrics, confusion, operatingPoint, perClass, curves } = validation;
const cases = sum(confusion.flat());
const lines = [
  { name: 'These cases', cases, metrics },
  { name: 'Training data, cross-validated', cases: model.labelled, metrics: model.metrics },
];
const byClass = model.classes.map((one, index) => ({
  ...one,
  cases: sum(confusion[index]),
  metrics: perClass[index],
}));
const RATES = ['sensitivity', 'specificity', 'ppv', 'npv'] as const;
const colour = model.classes.find(({ name }) => name === model.positive)?.colour ?? 0;
</script>

<template>
  <div class="stack">
    <MetricsPanel
      :metrics="metrics"
      :positive="model.positive"
      :names="['balancedAccuracy', 'accuracy', 'auc', 'sensitivity', 'specificity']"
    />
    <MetricsTable
      title="Does it hold up on these cases?"
      heading="Tested on"
      :lines="lines"
      :names="METRIC_NAMES"
    />
    <ComparedCurves :runs="[{ name: 'These cases', colour, curves }]">
      <ConfusionMatrix
        :confusion="confusion"
        :classes="model.classes.map(({ name }) => name)"
        :colours="model.classes"
      />
    </ComparedCurves>
    <MetricsTable title="By class" heading="Class" :lines="byClass" :names="RATES" />
    <MetricsTable
      v-if="operatingPoint"
      title="At the threshold chosen in training for the target sensitivity"
      heading="Tested on"
      :lines="[{ name: 'These cases', cases, metrics: operatingPoint }]"
      :names="RATES"
    />
  </div>
</template>
