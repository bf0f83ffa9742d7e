<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ClassCurves } from '@core/evaluation/curves';
import LineChart from '../../charts/LineChart.vue';
import type { LineSeries } from '../../charts/series';
import { diagonal, shareAxis } from '../evaluation/curve-series';
import RocChart from '../evaluation/RocChart.vue';

/** The curves of one or more models, laid over one another for one class at a time. */
const { runs } = defineProps<{
  runs: readonly { name: string; colour: number; curves: readonly ClassCurves[] }[];
}>();
const classes = computed(() => [...new Set(runs.flatMap(({ curves }) => curves.map((own) => own.class)))]);
const chosen = ref(classes.value[0]);
const shown = computed(() =>
  runs.flatMap((run) =>
    run.curves.filter((own) => own.class === chosen.value).map((own) => ({ ...run, own })),
  ),
);

function lines(
  kind: 'roc' | 'precisionRecall' | 'calibration' | 'decision',
  style: Partial<LineSeries> = {},
): LineSeries[] {
  return shown.value.flatMap(({ name, colour, own: { [kind]: points } }) =>
    points ? { name, ink: colour, points, ...style } : [],
  );
}

const plainPolicies = computed((): LineSeries[] => {
  const points = shown.value.find(({ own }) => own.decision)?.own.decision ?? [];
  const alike = new Set(shown.value.map(({ own }) => own.prevalence)).size === 1;
  const everyone: LineSeries = {
    name: 'Treat everyone',
    ink: 'muted',
    points: points.map(({ x, treatAll }) => ({ x, y: treatAll })),
  };
  return [
    ...(alike ? [everyone] : []),
    { name: 'Treat no one', ink: 'strongLine', dashed: true, points: points.map(({ x }) => ({ x, y: 0 })) },
  ];
});
const mostBenefit = computed(
  () => Math.ceil(10 * Math.max(...shown.value.map(({ own }) => own.prevalence))) / 10,
);
</script>

<template>
  <label v-if="classes.length > 1" class="row">
    Curves for
    <select v-model="chosen">
      <option v-for="name in classes" :key="name" :value="name">{{ name }}</option>
    </select>
  </label>
  <div class="halves">
    <slot />
    <template v-if="shown.length > 0">
      <RocChart :others="lines('roc')" />
      <LineChart
        title="Precision and recall"
        :help="`How many calls of “${chosen}” are right, as more cases are found.`"
        :series="lines('precisionRecall', { stepped: true })"
        :x="shareAxis('Recall (sensitivity)')"
        :y="shareAxis('Precision (PPV)')"
      />
    </template>
    <template v-if="lines('calibration').length > 0">
      <LineChart
        title="Calibration"
        help="Nearer the diagonal, the probabilities can be taken at their word."
        :series="[...lines('calibration', { look: 'dots' }), diagonal('Perfect calibration')]"
        :x="shareAxis('Predicted probability')"
        :y="shareAxis('Observed share')"
      />
      <LineChart
        title="Decision curve"
        help="At the risk at which you would act, the highest line is the best policy."
        :series="[...lines('decision'), ...plainPolicies]"
        :x="shareAxis('Risk at which to act (threshold probability)')"
        :y="{ title: 'Net benefit', min: -0.1, max: mostBenefit }"
      />
    </template>
  </div>
</template>
