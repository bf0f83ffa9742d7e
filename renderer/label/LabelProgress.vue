<script setup lang="ts">
import { computed, onScopeDispose, ref } from 'vue';
import { onAppEvent } from '../api/client';
import { useQuery } from '../api/query';
import LinePlot from '../charts/LinePlot.vue';
import ClassBar from '../components/ClassBar.vue';
import ModalDialog from '../components/ModalDialog.vue';
import { useLabelContext } from './context';
import { CURVE_WORDS, curveChart, gainInWords } from './curve-words';

/** The curve takes many fits, so it waits for a pause in the labelling. */
const PAUSE_MILLISECONDS = 1500;

const { canGrow } = defineProps<{ canGrow: boolean }>();
const { datasetId } = useLabelContext();
const { data: counts } = useQuery('labels/counts', () => ({ datasetId }), ['labels', 'datasets']);
const {
  data: found,
  error,
  loading,
  refresh,
} = useQuery('labels/curve', () => (canGrow ? { datasetId } : null));
const parts = computed(() =>
  counts.value
    ? [...counts.value.classes, { name: 'kept for the test set', count: counts.value.locked }]
    : [],
);
const curve = computed(() => (found.value && 'points' in found.value ? found.value : null));
const sparkline = computed(() =>
  curve.value?.points
    .map(({ labels, value }, _, all) => [(44 * labels) / all[all.length - 1].labels, 21 - 20 * value])
    .join(' '),
);
const open = ref(false);

let pause: ReturnType<typeof setTimeout> | undefined;
function awaitPause(): void {
  clearTimeout(pause);
  pause = setTimeout(() => (loading.value ? awaitPause() : refresh()), PAUSE_MILLISECONDS);
}
onAppEvent('changed', ({ topic }) => topic === 'labels' && awaitPause());
onScopeDispose(() => clearTimeout(pause));
</script>

<template>
  <div v-if="parts.some(({ count }) => count > 0)" class="row fixed progress">
    <ClassBar
      class="grow scrolls counts"
      :parts="parts"
      role="group"
      aria-label="Labels so far"
      tabindex="0"
    />
    <button v-if="found && !error" class="quiet fixed" aria-haspopup="dialog" @click="open = true">
      <svg v-if="curve" width="46" height="22" aria-hidden="true"><polyline :points="sparkline" /></svg>
      {{ CURVE_WORDS[found.verdict].short }}…
    </button>
  </div>
  <ModalDialog
    v-if="open && found"
    :title="CURVE_WORDS[found.verdict].short"
    :wide="!!curve"
    @close="open = false"
  >
    <LinePlot v-if="curve" :chart="curveChart(curve)" />
    <p>{{ CURVE_WORDS[found.verdict].advice }}</p>
    <p v-if="curve" class="small muted">
      {{ gainInWords(curve) }} A quick model learns from a part of your labels, and is scored on others that
      were drawn at random. For figures to report, run an experiment.
    </p>
  </ModalDialog>
</template>

<style scoped>
.progress {
  gap: 24px;
  min-height: 34px;
}
.counts {
  max-height: 60px;
}
polyline {
  fill: none;
  stroke: var(--accent);
  stroke-width: 2;
  stroke-linejoin: round;
}
</style>
