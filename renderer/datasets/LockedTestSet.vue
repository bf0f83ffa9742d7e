<script setup lang="ts">
import { computed, ref } from 'vue';
import type { TestSetRule } from '@core/resampling/test-lock';
import { counted } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import TestSetChoice from '../experiments/form/TestSetChoice.vue';

/** Says what is locked, if anything is. While `changing`, it asks to lock a test set, or to unlock it. */
const { datasetId } = defineProps<{ datasetId: number }>();
const changing = defineModel<boolean>('changing', { default: false });
const { data: locked } = useQuery('testSets/get', () => ({ datasetId }), [
  'datasets',
  'labels',
  'experiments',
]);
const { data: columns } = useQuery('experiments/dividingColumns', () =>
  changing.value ? { datasetId } : null,
);
const rule = ref<TestSetRule>({ testWhere: null, testShare: 0.25 });
const scorings = computed(() =>
  locked.value?.timesScored
    ? `It has been scored ${counted(locked.value.timesScored, 'time')}.`
    : 'It has not been scored yet.',
);

const lock = () => call('testSets/lock', { datasetId, ...rule.value });
</script>

<template>
  <NoticeBox v-if="locked">
    <div class="row">
      <span class="grow"
        >A test set of {{ counted(locked.cases, 'case') }} is locked ({{ locked.source }}).
        {{ scorings }}</span
      >
      <RouterLink v-if="locked.unlabelled > 0" class="button compact" :to="`/label/${datasetId}?queue=test`"
        >Label its {{ counted(locked.unlabelled, 'unlabelled case') }}</RouterLink
      >
      <button class="compact" @click="changing = true">Unlock…</button>
    </div>
  </NoticeBox>
  <ModalDialog
    v-if="changing && locked"
    title="Unlock the test set?"
    confirm="Unlock"
    danger
    :action="() => call('testSets/unlock', { datasetId })"
    @close="changing = false"
  >
    <p>
      Its cases will reach training and the queues again. If you lock them later, every result will say how
      they have been used.
    </p>
  </ModalDialog>
  <ModalDialog
    v-else-if="changing && columns"
    title="Lock a test set"
    confirm="Lock"
    :action="lock"
    @close="changing = false"
  >
    <p>
      Its cases, and their patients’ other cases, will reach no training, queue or suggestion. Every run is
      scored on them, and says how often that has been done. A feature that tells the test set becomes
      metadata.
    </p>
    <TestSetChoice v-model="rule" :columns="columns" />
  </ModalDialog>
</template>
