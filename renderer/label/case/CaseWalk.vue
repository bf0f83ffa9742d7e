<script setup lang="ts">
import { computed, nextTick, onMounted, ref, useTemplateRef, watch } from 'vue';
import type { Verdict } from '@core/contract/labels';
import { QUEUE_TITLES } from '@core/labelling/sources';
import { formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ModalDialog from '../../components/ModalDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import ImageViewer from '../../images/ImageViewer.vue';
import StoredSlide from '../../slides/StoredSlide.vue';
import KeyButton from '../KeyButton.vue';
import VerdictButtons from '../VerdictButtons.vue';
import { useLabelContext } from '../context';
import { undoKeys, useKeys, useVerdicts } from '../verdicts';
import CaseFacts from './CaseFacts.vue';
import CaseValues from './CaseValues.vue';
import QueueEnd from './QueueEnd.vue';
import SuggestionBox from './SuggestionBox.vue';
import { OFFERED_QUEUES, PACK_QUEUES, type WalkedQueue } from './queue-words';
import { useWalk, useWrites } from './walk';

const { queue, first, listed } = defineProps<{
  queue: WalkedQueue;
  first?: number;
  listed?: readonly number[];
}>();
const emit = defineEmits<{ choose: [queue: WalkedQueue]; finish: [] }>();
const reading = useLabelContext();
const { datasetId, pack, prompted, showLike } = reading;
const blind = queue === 'second';
/** A second reader's answers are to be their own. */
const unaided = blind || Boolean(pack.value);
const offered: readonly WalkedQueue[] = pack.value ? PACK_QUEUES : OFFERED_QUEUES;
const walk = useWalk(datasetId, queue, first, listed);
const { stop, view, place, left, loading, error } = walk;
const { status, unsaved, failures, write, revert: revertLabel, inTurn } = useWrites(datasetId, walk);
const slide = useTemplateRef<InstanceType<typeof StoredSlide>>('slide');
const revert = (kind: 'undo' | 'redo') => slide.value?.revert(kind) ?? revertLabel(kind);
const [stage, viewer, picker] = [useTemplateRef('stage'), useTemplateRef('viewer'), useTemplateRef('picker')];
/** The note that is being typed. */
const note = ref<string>();
const showOutline = ref(true);

/** The case whose suggestion was asked for. */
const asked = ref<number>();
const suggestion = useQuery('labels/suggest', () =>
  asked.value === undefined ? null : { datasetId, row: asked.value },
);
const suggested = computed(() =>
  suggestion.data.value?.row === stop.value?.row ? suggestion.data.value : null,
);
watch(suggested, (shown) => shown && prompted.add(shown.row));
watch(
  () => stop.value?.row,
  () => (asked.value = undefined),
);

function toggleSuggestion(): void {
  asked.value = asked.value === undefined ? stop.value?.row : undefined;
}

function isReady(): boolean {
  if (!view.value) status.value = 'No case is shown, so nothing was changed.';
  return view.value !== undefined && failures.value.length === 0;
}

const mark = (verdict: Verdict) =>
  write(nameOf(verdict), ({ row, queue: from }) =>
    call('labels/mark', {
      datasetId,
      rows: [row],
      verdict,
      queue: from,
      prompted: [...prompted],
    }),
  );
const verdicts = useVerdicts(mark, isReady);
const { give, keys, nameOf, whenReady } = verdicts;
const saveNote = (text: string) =>
  write('note', ({ row }) => call('labels/note', { datasetId, row, note: text }), false);
const askNote = () => whenReady(() => (note.value = view.value?.label.note ?? ''));

const acceptable = computed(
  () => view.value?.label.state === 'unlabelled' || view.value?.label.accepted === true,
);
const adjudicating = computed(() => stop.value?.queue === 'adjudication');

function takeMajority(): void {
  const classId = view.value?.majority?.classId;
  if (classId && adjudicating.value) give({ state: 'labelled', classId });
}

function accept(): void {
  const classId = suggested.value?.classId;
  if (!classId) return;
  if (!acceptable.value) {
    status.value = 'A person has read it: nothing was changed.';
    return;
  }
  const what = `${nameOf({ state: 'labelled', classId })}, an accepted suggestion`;
  whenReady(() =>
    write(what, ({ row, queue: from }) =>
      call('labels/accept', { datasetId, suggestions: [{ row, classId }], queue: from }),
    ),
  );
}

const like = () => view.value && showLike(view.value.row);
const [back, skip] = [() => walk.moveTo(place.value - 1), () => walk.moveTo(place.value + 1)];
const [zoomIn, zoomOut] = [() => viewer.value?.zoom(1.5), () => viewer.value?.zoom(1 / 1.5)];
useKeys(
  () => ({
    ...keys(),
    ...undoKeys(revert),
    ...{ n: askNote, arrowleft: back, backspace: back, arrowright: skip },
    ...{ o: () => (showOutline.value = !showOutline.value), '+': zoomIn, '=': zoomIn, '-': zoomOut },
    ...(blind ? {} : { m: takeMajority, q: () => picker.value?.showPicker() }),
    ...(unaided ? {} : { s: toggleSuggestion, a: accept, l: like }),
  }),
  inTurn,
);
const refocus = () => nextTick(() => stage.value?.focus());
// The arrow keys are for the cases, unless the reader is moving along the tabs with them.
onMounted(() => document.activeElement?.matches('[role=tab]:focus-visible') || stage.value?.focus());
</script>

<template>
  <div class="row">
    <template v-if="!blind">
      <label class="row queue"
        >Queue<select
          ref="picker"
          :value="queue"
          aria-keyshortcuts="Q"
          @change="emit('choose', offered[picker?.selectedIndex ?? 0])"
        >
          <option v-for="name in offered" :key="name" :value="name">{{ QUEUE_TITLES[name] }}</option>
          <option v-if="queue === 'chosen'" value="chosen">The grid’s list</option>
        </select></label
      >
      <span v-if="left > 0" class="muted figure nowrap">{{ formatCount(left) }} left</span>
    </template>
    <span class="grow truncate muted right" role="status" aria-label="Last change">{{
      unsaved > 0 ? 'Saving…' : status
    }}</span>
    <KeyButton v-if="!unaided" class="quiet" shortcut="L" :disabled="!view" @click="like"
      >More like this</KeyButton
    >
    <KeyButton class="quiet" shortcut="Z" @click="inTurn(() => revert('undo'))">Undo</KeyButton>
    <KeyButton class="quiet" shortcut="Y" @click="inTurn(() => revert('redo'))">Redo</KeyButton>
  </div>
  <NoticeBox v-if="error && view" tone="warning">{{ error }}</NoticeBox>
  <section ref="stage" class="grow stage" aria-label="Case" tabindex="-1">
    <template v-if="stop && view">
      <div v-if="view.imageId !== null">
        <StoredSlide
          v-if="view.isSlide"
          ref="slide"
          :key="view.imageId"
          v-model:show-outline="showOutline"
          :image-id="view.imageId"
          :reading="reading"
          :blind="blind"
          @saved="status = $event"
        />
        <ImageViewer v-else ref="viewer" v-model:show-outline="showOutline" :image-id="view.imageId" />
      </div>
      <CaseValues v-else :values="view.values" />
      <CaseFacts
        :view="view"
        :reason="stop.reason"
        :proposing="adjudicating"
        :queued="stop.queue !== 'chosen' && stop.queue !== 'suspect' && !adjudicating"
        @take="takeMajority"
      >
        <SuggestionBox
          v-if="!unaided"
          :acceptable="acceptable"
          :already-said="stop.queue === 'suspect'"
          :shown="asked !== undefined"
          :suggestion="suggested"
          :loading="suggestion.loading.value"
          :error="suggestion.error.value"
          @toggle="toggleSuggestion"
          @accept="accept"
        />
      </CaseFacts>
    </template>
    <QueueEnd
      v-else
      class="end"
      :queue="queue"
      :error="error"
      :waiting="loading || unsaved > 0 || stop !== undefined"
      @choose="(other) => emit('choose', other)"
      @finish="emit('finish')"
    />
  </section>
  <VerdictButtons :verdicts="verdicts" :what="view?.name" @dialog-closed="refocus">
    <KeyButton class="quiet" shortcut="N" :disabled="!view" @click="askNote">Note…</KeyButton>
    <span class="grow row end moves">
      <KeyButton class="quiet" shortcut="←" :disabled="place === 0" @click="back">Back</KeyButton>
      <KeyButton class="quiet" shortcut="→" :disabled="!view" @click="skip">Skip</KeyButton>
    </span>
  </VerdictButtons>

  <ModalDialog
    v-if="note !== undefined && view"
    :title="`Note on ${view.name}`"
    confirm="Save"
    @confirm="saveNote(note)"
    @close="note = undefined"
  >
    <label class="field"
      >Note<input v-model="note" maxlength="2000" autofocus /><small
        >Earlier notes stay in the case's history.</small
      ></label
    >
  </ModalDialog>
  <ModalDialog v-if="failures.length > 0" title="Not saved" @close="failures = []">
    <NoticeBox tone="danger">{{ failures[0].why }}</NoticeBox>
    <p v-for="({ what }, index) in failures" :key="index">{{ what }}</p>
    <p class="muted">
      You are back at the first case that was not saved. Everything that was shown as saved is safe.
    </p>
  </ModalDialog>
</template>

<style scoped>
.queue {
  font-weight: 500;
}
.stage {
  display: grid;
  grid-template: minmax(0, 1fr) / minmax(0, 1fr) 310px;
  gap: 16px;
  outline: 0;
}
.end {
  grid-column: 1 / -1;
}
.moves {
  min-width: max-content;
}
</style>
