<script setup lang="ts">
import { computed, shallowRef } from 'vue';
import LineChart from '../../charts/LineChart.vue';
import type { LineSeries } from '../../charts/series';
import NoticeBox from '../../components/NoticeBox.vue';
import { classSeries, diagonal, shareAxis } from '../evaluation/curve-series';
import RocChart from '../evaluation/RocChart.vue';
import { comparatorsOf } from './comparators';
import { useShownRun } from './shown-run';

const { result, experiment } = useShownRun();
const curves = shallowRef(result.curves[0]);

function model(kind: Parameters<typeof classSeries>[2], style: Partial<LineSeries> = {}): LineSeries[] {
  return classSeries([curves.value], experiment.value.classes, kind).map((series) => ({
    ...series,
    name: 'This model',
    ...style,
  }));
}

function comparators(kind: 'roc' | 'precisionRecall'): LineSeries[] {
  return comparatorsOf(result).flatMap(({ name, ink, curves: theirs }) =>
    theirs
      .filter((own) => own.class === curves.value.class)
      .map((own) => ({ name, ink, dashed: ink === 'text', points: own[kind], stepped: kind !== 'roc' })),
  );
}

const level = (name: string, y: number): LineSeries => ({
  name,
  ink: 'strongLine',
  dashed: true,
  points: [0, 1].map((x) => ({ x, y })),
});
const treatAll = computed((): LineSeries => ({
  name: 'Treat everyone',
  ink: 'muted',
  points: (curves.value.decision ?? []).map(({ x, treatAll }) => ({ x, y: treatAll })),
}));
const mostBenefit = computed(() => Math.ceil(curves.value.prevalence * 10) / 10);
</script>

<template>
  <label v-if="result.curves.length > 1" class="row">
    Curves for
    <select v-model="curves">
      <option v-for="own in result.curves" :key="own.class" :value="own">{{ own.class }}</option>
    </select>
    against the other classes
  </label>
  <div class="halves">
    <RocChart :others="[...model('roc'), ...comparators('roc')]" />
    <LineChart
      title="Precision and recall"
      :help="`How many calls of “${curves.class}” are right, as more cases are found. Average precision is ${curves.averagePrecision.toFixed(3)}.`"
      :series="[
        ...model('precisionRecall', { stepped: true }),
        ...comparators('precisionRecall'),
        level('Chance', curves.prevalence),
      ]"
      :x="shareAxis('Recall (sensitivity)')"
      :y="shareAxis('Precision (PPV)')"
    />
    <template v-if="curves.brier !== null">
      <LineChart
        title="Calibration"
        :help="`Can the probabilities be taken at their word? Bars are 95% intervals. The Brier score is ${curves.brier.toFixed(3)}, where 0 is best.`"
        :series="[...model('calibration', { look: 'bars' }), diagonal('Perfect calibration')]"
        :x="shareAxis('Predicted probability')"
        :y="shareAxis('Observed share')"
      />
      <LineChart
        title="Decision curve"
        help="At the risk at which you would act, the model is worth using if its line is the highest."
        :series="[...model('decision'), treatAll, level('Treat no one', 0)]"
        :x="shareAxis('Risk at which to act (threshold probability)')"
        :y="{ title: 'Net benefit', min: -0.1, max: mostBenefit }"
      />
    </template>
  </div>
  <NoticeBox v-if="curves.brier === null">
    <p>
      Calibration and decision curves need probabilities, and the labels were too few to estimate those.
      <RouterLink :to="`/label/${experiment.datasetId}`">Label more cases</RouterLink>, then run again.
    </p>
  </NoticeBox>
</template>
