import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { JobState } from '@core/contract/app';
import { call, onAppEvent } from '../api/client';

export const useJobs = defineStore('jobs', () => {
  const jobs = shallowRef<JobState[]>([]);
  onAppEvent('jobs', (event) => (jobs.value = event.jobs));
  void call('jobs/list').then((list) => (jobs.value = list));
  return { jobs, cancel: (jobId: number) => call('jobs/cancel', { jobId }) };
});
