<script setup lang="ts">
import { CircleAlert, CirclePause, Play } from '@lucide/vue';
import type { ExperimentInfo } from '@core/contract/experiments';
import { counted } from '@core/wording';
import { useAction } from '../../api/action';
import { call } from '../../api/client';
import EmptyState from '../../components/EmptyState.vue';
import DocumentBlocks from '../../document/DocumentBlocks.vue';
import { settingBlocks } from '../origin-facts';

const { experiment } = defineProps<{ experiment: ExperimentInfo }>();
const [resume, busy] = useAction(() => call('experiments/resume', { experimentId: experiment.id }));
</script>

<template>
  <EmptyState
    class="card"
    :icon="experiment.error ? CircleAlert : CirclePause"
    :title="`This ${experiment.kind} ${experiment.status === 'failed' ? 'failed' : `was ${experiment.status}`}`"
  >
    <p v-if="experiment.error" role="alert">{{ experiment.error }}</p>
    <p v-if="experiment.finishedTasks > 0">
      It keeps {{ counted(experiment.finishedTasks, 'finished part') }}. Resuming gives the same result as if
      it had never stopped.
    </p>
    <p v-if="experiment.outdated.length > 0">
      It was begun by an earlier release, and will be run by today’s method.
    </p>
    <p>
      It holds the labels as they were when it began. To use newer labels or other settings, start a new
      experiment.
    </p>
    <template #actions>
      <button class="primary" :disabled="busy" @click="resume">
        <Play :size="16" />{{ experiment.error ? 'Try again' : 'Resume' }}
      </button>
    </template>
  </EmptyState>
  <DocumentBlocks :blocks="settingBlocks(experiment)" />
</template>
