<script setup lang="ts">
import type { JobState } from '@core/contract/app';
import { formatDuration } from '../format';
import { useJobs } from '../stores/jobs';

defineProps<{ job: JobState }>();
const { cancel } = useJobs();
</script>

<template>
  <div class="stack tight">
    <RouterLink v-if="job.link" :to="job.link" class="truncate" :title="job.title">{{
      job.title
    }}</RouterLink>
    <span v-else class="truncate" :title="job.title">{{ job.title }}</span>
    <progress v-if="job.fraction === null" :aria-label="job.title" />
    <progress v-else :value="job.fraction" :aria-label="job.title" />
    <div class="row">
      <span class="grow small muted">{{
        job.secondsLeft === null ? 'Working…' : `About ${formatDuration(job.secondsLeft)} left`
      }}</span>
      <button class="compact" :aria-label="`Cancel: ${job.title}`" @click="cancel(job.id)">Cancel</button>
    </div>
  </div>
</template>
