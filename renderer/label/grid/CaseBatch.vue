<script setup lang="ts">
import { nextTick, onMounted, ref, useTemplateRef, watch } from 'vue';
import type { SuggestedClass, Verdict } from '@core/contract/labels';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import KeyButton from '../KeyButton.vue';
import VerdictButtons from '../VerdictButtons.vue';
import { useLabelContext } from '../context';
import PackDialog from '../packs/PackDialog.vue';
import { describeRevert, undoKeys, useKeys, useVerdicts } from '../verdicts';
import AcceptDialog from './AcceptDialog.vue';
import CaseTiles from './CaseTiles.vue';
import type { useSelection } from './selection';

/** A list of cases to select from and label together. `save` gives how many of them it changed. */
const { rows, selection, save } = defineProps<{
  rows: readonly number[];
  images: boolean;
  selection: ReturnType<typeof useSelection>;
  save(rows: readonly number[], verdict: Verdict): Promise<number>;
}>();
const emit = defineEmits<{ open: [row: number]; escape: [] }>();
const { datasetId, pack, showLike } = useLabelContext();
const { selected, cursor, select } = selection;
const [status, accepting] = [ref(''), ref(false)];
const packing = ref(false);
const tiles = useTemplateRef('tiles');

/** The keys work on the list, so the focus comes back to it. */
const focusList = () => nextTick(() => tiles.value?.focus());
onMounted(() => document.activeElement === document.body && focusList());

// A case that is no longer listed must not be labelled unseen.
watch(
  () => rows,
  (listed) => select(listed.filter((row) => selected.value.has(row))),
);

async function write(what: string, wanted: number, writing: Promise<number>): Promise<void> {
  const before = selected.value.rows;
  status.value = 'Saving…';
  select([]);
  void focusList();
  try {
    const count = await writing;
    status.value = `Saved ${counted(count, 'case')}: ${what}`;
    if (count < wanted) status.value += `. Left as already read: ${formatCount(wanted - count)}`;
  } catch (failure) {
    status.value = 'Not saved';
    select(before);
    throw failure;
  }
}

const mark = (verdict: Verdict) =>
  write(nameOf(verdict), selected.value.size, save(selected.value.rows, verdict));

function accept(taken: readonly SuggestedClass[]): Promise<void> {
  const suggestions = taken.map(({ row, classId }) => ({ row, classId }));
  const writing = call('labels/accept', { datasetId, suggestions, queue: 'chosen' });
  return write(
    'accepted suggestions',
    taken.length,
    writing.then(() => taken.length),
  );
}

async function revert(kind: 'undo' | 'redo'): Promise<void> {
  status.value = describeRevert(kind, await call('labels/revert', { datasetId, kind }));
}

const verdicts = useVerdicts(mark, () => selected.value.size > 0);
const { keys, nameOf, whenReady } = verdicts;
const suggest = () => !pack.value && whenReady(() => (accepting.value = true));
const like = () => !pack.value && cursor.value in rows && showLike(rows[cursor.value]);
useKeys(() => ({
  ...keys(),
  ...undoKeys(revert),
  s: suggest,
  l: like,
  'ctrl+a': () => select(rows),
  escape: () => (select([]), emit('escape')),
}));
defineExpose({ focusList });
</script>

<template>
  <div class="grow sides" :class="{ two: $slots.beside }">
    <slot name="beside" />
    <div class="stack tight">
      <slot />
      <CaseTiles
        ref="tiles"
        :class="rows.length > 0 ? 'grow' : 'visually-hidden'"
        :rows="rows"
        :images="images"
        :narrow="Boolean($slots.beside)"
        :selection="selection"
        @open="emit('open', $event)"
      />
    </div>
  </div>
  <div class="row">
    <span v-if="rows.length > 0" class="figure nowrap"
      >{{ formatCount(selected.size) }} of {{ formatCount(rows.length) }} selected</span
    >
    <button v-if="rows.length > 0" class="compact" @click="select(selected.size > 0 ? [] : rows)">
      Select {{ selected.size > 0 ? 'none' : 'all' }}
    </button>
    <button v-if="!pack && selected.size > 0" class="compact" @click="whenReady(() => (packing = true))">
      Save as a pack…
    </button>
    <span class="grow truncate muted right" role="status" aria-label="Last change">{{
      status || (rows.length > 0 ? 'Click or Space selects, Shift a range. Enter opens.' : '')
    }}</span>
    <KeyButton v-if="!pack && rows.length > 0" class="quiet" shortcut="L" @click="like"
      >More like this</KeyButton
    >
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
    :given="selected.rows.map((row) => ({ row, queue: 'chosen' }))"
    @close="packing = false"
  />
  <AcceptDialog v-if="accepting" :rows="[...selected.rows]" @accept="accept" @close="accepting = false" />
</template>

<style scoped>
.sides {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  gap: 16px;
}
.two {
  grid-template-columns: minmax(0, 5fr) minmax(0, 3fr);
}
</style>
