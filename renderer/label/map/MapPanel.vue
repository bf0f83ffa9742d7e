<script setup lang="ts">
import { Lasso } from '@lucide/vue';
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import type { Verdict } from '@core/contract/labels';
import { MAP_TITLE, type Colouring } from '@core/contract/map';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import { screenTheme } from '../../charts/theme';
import EmptyState from '../../components/EmptyState.vue';
import JobProgress from '../../components/JobProgress.vue';
import ModalDialog from '../../components/ModalDialog.vue';
import { useJobs } from '../../stores/jobs';
import { useToasts } from '../../stores/toasts';
import { useLabelContext } from '../context';
import CaseBatch from '../grid/CaseBatch.vue';
import { colourOf } from './drawing';
import MapCanvas from './MapCanvas.vue';
import type { useMapState } from './state';

const { dataset, state } = defineProps<{ dataset: DatasetInfo; state: ReturnType<typeof useMapState> }>();
defineEmits<{ open: [listed: readonly number[], row: number] }>();
const { colouring, viewpoint, likeOf, taken, selection } = state;
const { datasetId, prompted, asReader } = useLabelContext();
const [batch, canvas, jobs] = [useTemplateRef('batch'), useTemplateRef('canvas'), useJobs()];

const { data: map, error, loading, refresh } = useQuery('map/layout', () => ({ datasetId }), ['datasets']);
const job = computed(() => jobs.jobs.findLast(({ title }) => title === MAP_TITLE));
watch(
  () => map.value?.key,
  (_, before) => before && (taken.value = viewpoint.value = undefined),
);

const { data: offered } = useQuery('map/colourings', () => ({ datasetId }), [
  'datasets',
  'labels',
  'experiments',
]);
const { data: colours, error: colourError } = useQuery(
  'map/colours',
  () => (map.value ? { datasetId, by: colouring.value } : null),
  ['datasets', 'labels', 'experiments'],
);
const rowsOf = (code: number) =>
  [...(map.value?.rows ?? [])].filter((row) => colours.value?.codes[row] === code);
// As in a result's list of errors, the model's call is then in view.
watch(colours, (shown) => {
  if (colouring.value !== 'error') return;
  for (const [code, { colour }] of shown?.legend.entries() ?? [])
    if (colour !== undefined) for (const row of rowsOf(code)) prompted.add(row);
});
const asking = ref(false);
const colourBy = computed({
  get: () => (asking.value ? 'suggestion' : colouring.value),
  set: (by: Colouring) =>
    by === 'suggestion' && !offered.value?.agreed ? (asking.value = true) : (colouring.value = by),
});

async function agree(): Promise<void> {
  await call('map/agreeToSuggestions', { datasetId });
  colouring.value = 'suggestion';
}
watch(colourError, (why) => {
  if (!why) return;
  useToasts().fail(why);
  colouring.value = 'label';
});

async function take(title: string, rows: readonly number[]): Promise<void> {
  if (rows.length === 0) return;
  const open = new Set(await call('labels/search', { datasetId, filter: { state: 'unlabelled' } }));
  taken.value = { title, rows };
  selection.select(rows.filter((row) => open.has(row)));
  selection.moveTo(0, false);
  void batch.value?.focusList();
}

async function listLike(row?: number): Promise<void> {
  if (row === undefined) return;
  likeOf.value = undefined;
  const rows = await call('map/like', { datasetId, row });
  const [{ name }] = await call('labels/lines', { datasetId, rows: [row] });
  await take(`Most like ${name}`, rows);
}
watch(likeOf, listLike, { immediate: true });

const save = (rows: readonly number[], verdict: Verdict) =>
  call('map/mark', { datasetId, rows: new Int32Array(rows), verdict, prompted: [...prompted] });
</script>

<template>
  <CaseBatch
    ref="batch"
    :rows="taken?.rows ?? []"
    :images="dataset.hasImages"
    :selection="selection"
    :save="save"
    @open="(row) => $emit('open', taken?.rows ?? [], row)"
    @escape="canvas?.focus()"
  >
    <template #beside>
      <div class="stack tight">
        <div class="row bar">
          <label class="row nowrap"
            >Colour by<select v-model="colourBy" class="compact" @keydown.stop>
              <option value="label">Label</option>
              <option v-if="offered?.run" value="error">Errors of {{ offered.run }}</option>
              <option v-for="column in offered?.columns" :key="column" :value="{ column }">
                {{ column }}
              </option>
              <option value="suggestion">Suggestion</option>
            </select></label
          >
          <span v-if="map?.locked" class="grow truncate small muted right"
            >The locked test set keeps {{ counted(map.locked, 'case') }} off the map.</span
          >
        </div>
        <MapCanvas
          v-if="map && colours && !error && !(loading && job)"
          ref="canvas"
          v-model:viewpoint="viewpoint"
          class="grow"
          :map="map"
          :colours="colours"
          :selected="selection.selected.value"
          :marked="taken?.rows[selection.cursor.value]"
          @take="take('In the region', $event)"
          @like="listLike"
        />
        <div v-else class="card grow waiting">
          <JobProgress v-if="loading && job" :job="{ ...job, link: null }" />
          <template v-else-if="error">
            <p role="alert">{{ error }}</p>
            <button @click="refresh">Draw the map</button>
          </template>
        </div>
        <div class="legend fixed scrolls" role="group" aria-label="Colours">
          <button
            v-for="(entry, code) in colours?.legend"
            :key="code"
            class="quiet compact"
            title="List these cases"
            @click="take(entry.name, rowsOf(code))"
          >
            <i
              :class="{ faint: entry.faint }"
              :style="{ background: String(colourOf(entry, screenTheme)) }"
            />
            <span class="truncate">{{ entry.name }}</span><span class="figure">{{
              formatCount(entry.count)
            }}</span>
          </button>
        </div>
      </div>
    </template>
    <h2 v-if="taken" class="truncate bar">{{ taken.title }}</h2>
    <EmptyState
      v-else
      class="card grow scrolls"
      :icon="Lasso"
      title="Cases that lie together are alike"
      tabindex="0"
    >
      <p>Draw around some to list them here. Untick the odd ones, and label the rest.</p>
      <p>
        Click a case for more like it. Scroll to zoom{{ dataset.hasImages ? ' in to the pictures' : '' }}, and
        hold Shift to move.
      </p>
      <p>On the map, the arrow keys move a ring and <kbd>Enter</kbd> lists its cases.</p>
    </EmptyState>
  </CaseBatch>
  <ModalDialog
    v-if="asking"
    title="Show the model’s suggestions?"
    confirm="Show them"
    @confirm="asReader(agree)"
    @close="asking = false"
  >
    <p>
      You will see one for every case that has no label. From then on, your labels of those cases are recorded
      as given with the suggestion in view, and results carry a caution. A locked test set stays out of sight.
    </p>
  </ModalDialog>
</template>

<style scoped>
.bar {
  flex: none;
  line-height: 26px;
}
select {
  max-width: 220px;
}
.waiting {
  display: grid;
  grid-template-columns: minmax(0, 280px);
  gap: 12px;
  place-content: center;
  text-align: center;
}
.legend {
  gap: 0;
  max-height: 78px;
}
.legend button {
  max-width: 220px;
  outline-offset: -2px;
}
.legend .truncate {
  color: var(--text);
}
.legend i {
  flex: none;
  width: 10px;
  height: 10px;
  border-radius: 50%;
}
.legend .faint {
  scale: 0.8;
}
</style>
