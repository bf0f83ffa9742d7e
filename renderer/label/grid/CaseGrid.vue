<script setup lang="ts">
import { SearchX } from '@lucide/vue';
import { computed, nextTick, onMounted, ref, useTemplateRef, watch } from 'vue';
import type { DatasetInfo } from '@core/contract/datasets';
import type { SuggestedClass, Verdict } from '@core/contract/labels';
import type { CaseFilter } from '@core/labelling/filter';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import EmptyState from '../../components/EmptyState.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import KeyButton from '../KeyButton.vue';
import VerdictButtons from '../VerdictButtons.vue';
import { useLabelContext } from '../context';
import PackDialog from '../packs/PackDialog.vue';
import { describeRevert, undoKeys, useKeys, useVerdicts } from '../verdicts';
import AcceptDialog from './AcceptDialog.vue';
import CaseTiles from './CaseTiles.vue';
import GridFilter from './GridFilter.vue';
import { useSelection } from './selection';

defineProps<{ dataset: DatasetInfo }>();
defineEmits<{ open: [listed: readonly number[], row: number] }>();
const filter = defineModel<CaseFilter>('filter', { required: true });
const { datasetId, pack, prompted } = useLabelContext();
const { data: found, error } = useQuery('labels/search', () => ({ datasetId, filter: filter.value }), [
  'labels',
  'datasets',
]);
const rows = computed(() => found.value ?? []);
const selection = useSelection(() => rows.value);
const { selected, select } = selection;
const [status, accepting] = [ref(''), ref(false)];
const packing = ref(false);
const tiles = useTemplateRef('tiles');

/** The keys work on the list, so the focus comes back to it. */
const focusList = () => nextTick(() => tiles.value?.focus());
onMounted(() => document.activeElement === document.body && focusList());

// A case that is no longer listed must not be labelled unseen.
watch(rows, (listed) => select(listed.filter((row) => selected.value.has(row))));

async function write(count: number, what: string, writing: Promise<unknown>): Promise<void> {
  const before = selected.value;
  status.value = 'Saving…';
  select([]);
  void focusList();
  try {
    await writing;
    status.value = `Saved ${counted(count, 'case')}: ${what}`;
  } catch (failure) {
    status.value = 'Not saved';
    select(before);
    throw failure;
  }
}

function mark(verdict: Verdict): Promise<void> {
  const chosen = [...selected.value];
  return write(
    chosen.length,
    nameOf(verdict),
    call('labels/mark', { datasetId, rows: chosen, verdict, queue: 'chosen', prompted: [...prompted] }),
  );
}

function accept(taken: readonly SuggestedClass[]): Promise<void> {
  const suggestions = taken.map(({ row, classId }) => ({ row, classId }));
  return write(
    taken.length,
    'accepted suggestions',
    call('labels/accept', { datasetId, suggestions, queue: 'chosen' }),
  );
}

async function revert(kind: 'undo' | 'redo'): Promise<void> {
  status.value = describeRevert(kind, await call('labels/revert', { datasetId, kind }));
}

const verdicts = useVerdicts(mark, () => selected.value.size > 0);
const { keys, nameOf, whenReady } = verdicts;
const suggest = () => !pack.value && whenReady(() => (accepting.value = true));
useKeys(() => ({
  ...keys(),
  ...undoKeys(revert),
  s: suggest,
  'ctrl+a': () => select(rows.value),
  escape: () => select([]),
}));
</script>

<template>
  <GridFilter :initial="filter" @change="(chosen) => (filter = chosen)" @done="focusList" />
  <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  <EmptyState v-if="found?.length === 0" class="card" :icon="SearchX" title="No case matches"
    ><p>Widen the filters, or clear the search.</p></EmptyState
  >
  <CaseTiles
    ref="tiles"
    class="grow"
    :class="{ bare: found?.length === 0 }"
    :rows="rows"
    :images="dataset.hasImages"
    :selection="selection"
    @open="(row) => $emit('open', rows, row)"
  />
  <div class="row">
    <span class="figure">{{ formatCount(selected.size) }} of {{ formatCount(rows.length) }} selected</span>
    <button class="compact" @click="select(selected.size > 0 ? [] : rows)">
      Select {{ selected.size > 0 ? 'none' : 'all' }}
    </button>
    <button v-if="!pack && selected.size > 0" class="compact" @click="whenReady(() => (packing = true))">
      Save as a pack…
    </button>
    <span class="grow truncate muted right" role="status" aria-label="Last change">{{
      status || 'Click or Space selects, Shift a range. Enter opens.'
    }}</span>
    <KeyButton class="quiet" shortcut="Z" @click="revert('undo')">Undo</KeyButton>
    <KeyButton class="quiet" shortcut="Y" @click="revert('redo')">Redo</KeyButton>
  </div>
  <VerdictButtons :verdicts="verdicts" :what="selected.size > 0 ? counted(selected.size, 'case') : undefined">
    <KeyButton v-if="!pack" class="quiet" shortcut="S" :disabled="selected.size === 0" @click="suggest"
      >Suggestions…</KeyButton
    >
  </VerdictButtons>
  <PackDialog
    v-if="packing"
    :given="[...selected].map((row) => ({ row, queue: 'chosen' }))"
    @close="packing = false"
  />
  <AcceptDialog v-if="accepting" :rows="[...selected]" @accept="accept" @close="accepting = false" />
</template>

<style scoped>
/* It stays, to keep the focus. */
.bare {
  background: none;
  border-color: transparent;
}
</style>
