<script setup lang="ts">
import { computed } from 'vue';
import type { ExperimentInfo } from '@core/contract/experiments';
import { fitnessChart } from '@core/report/charts/training-charts';
import { provisionalBlocks } from '@core/report/sections/provisional';
import ChartCard from '../../charts/ChartCard.vue';
import { call, onAppEvent } from '../../api/client';
import { useQuery } from '../../api/query';
import DocumentBlocks from '../../document/DocumentBlocks.vue';
import { formatDuration } from '../../format';
import { useJobs } from '../../stores/jobs';

const { experiment } = defineProps<{ experiment: ExperimentInfo }>();
const jobs = useJobs();
const {
  data: live,
  loading,
  refresh,
} = useQuery('experiments/live', () => ({ experimentId: experiment.id }));
onAppEvent('jobs', () => loading.value || void refresh());

const job = computed(() => jobs.jobs.find(({ id }) => id === live.value?.jobId));
</script>

<template>
  <section class="card stack" aria-label="Progress">
    <div class="row">
      <div class="grow">
        <h2 v-if="live?.folds.all">{{ live.folds.finished }} of {{ live.folds.all }} folds finished</h2>
        <h2 v-else>{{ job?.fraction ? `${Math.floor(100 * job.fraction)}% finished` : 'Starting…' }}</h2>
        <p class="muted">
          {{
            job?.secondsLeft ? `About ${formatDuration(job.secondsLeft)} left.` : 'Working out the time left.'
          }}
          You can leave this screen, and the work goes on.
        </p>
      </div>
      <button @click="call('experiments/cancel', { experimentId: experiment.id })">Cancel</button>
    </div>
    <progress :value="job?.fraction ?? 0" aria-label="Whole experiment" />
    <div v-if="live?.parts.length" class="tasks">
      <label
        v-for="{ name, fraction } in live.parts"
        :key="name"
        class="small stack tight nowrap"
        :class="{ muted: fraction === 0 }"
        >{{ name }}<progress :value="fraction"
      /></label>
    </div>
  </section>
  <section v-if="live?.provisional" aria-label="Provisional result">
    <DocumentBlocks :blocks="provisionalBlocks(live.provisional)" />
  </section>
  <ChartCard
    v-if="live?.search"
    :chart="fitnessChart(live.search.steps, `Search fitness: ${live.search.name.toLowerCase()}`)"
  />
</template>

<style scoped>
.tasks {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(68px, 1fr));
  gap: 8px 4px;
}
</style>
