<script setup lang="ts">
import type { ExperimentInfo } from '@core/contract/experiments';
import { useQuery } from '../../api/query';
import NoticeBox from '../../components/NoticeBox.vue';

const { experiment } = defineProps<{ experiment: ExperimentInfo }>();
const { data: reproducibility } = useQuery(
  'history/reproducibility',
  () => ({ experimentId: experiment.id }),
  ['experiments', 'labels'],
);
const inWords = (part: string) => part.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
</script>

<template>
  <p v-if="experiment.note" class="note breaks"><strong>Note.</strong> {{ experiment.note }}</p>
  <NoticeBox
    v-if="reproducibility?.differences"
    :tone="reproducibility.differences.length === 0 ? 'good' : 'danger'"
  >
    <p v-if="reproducibility.differences.length === 0">
      <strong>Identical.</strong> This re-run gave exactly the result of
      <RouterLink :to="`/experiments/${experiment.rerunOf}`">No. {{ experiment.rerunOf }}</RouterLink
      >, to the last digit.
    </p>
    <p v-else>
      <strong>Not identical.</strong> This re-run differs from
      <RouterLink :to="`/experiments/${experiment.rerunOf}`">No. {{ experiment.rerunOf }}</RouterLink> in:
      {{ reproducibility.differences.map(inWords).join(', ') }}. Check whether the same version of Consilium
      made both.
    </p>
  </NoticeBox>
  <NoticeBox v-if="reproducibility?.labelsChanged">
    <p>
      The dataset’s labels have changed since. This {{ experiment.kind }} keeps the ones that it saw.
      <RouterLink :to="`/experiments/new?fromId=${experiment.id}`">Run it on today’s labels</RouterLink>
    </p>
  </NoticeBox>
</template>

<style scoped>
.note {
  white-space: pre-wrap;
}
</style>
