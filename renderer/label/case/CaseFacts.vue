<script setup lang="ts">
import { computed } from 'vue';
import type { CaseView, TrailEntry } from '@core/contract/labels';
import { BASIS_TITLES, QUEUE_TITLES, STEP_TITLES } from '@core/labelling/sources';
import { formatCell, formatTime } from '../../format';
import KeyButton from '../KeyButton.vue';
import LabelChip from '../LabelChip.vue';

const { view, queued } = defineProps<{
  view: CaseView;
  reason: string;
  proposing: boolean;
  queued: boolean;
}>();
defineEmits<{ take: [] }>();
/** A queue brings up a case that was labelled in bulk for a read of its own, which that label must not sway. */
const afresh = computed(
  () =>
    queued && view.label.state === 'labelled' && view.history.find(({ second }) => !second)?.queue === 'map',
);

function headline({ kind, second, className, state, note, basis, queue }: TrailEntry): string {
  const action =
    second && queue !== 'pack' && (kind === 'label' || kind === 'import') ? 'Second read' : STEP_TITLES[kind];
  if (kind === 'basis' && basis) return `${action}: ${BASIS_TITLES[basis]}`;
  if (kind === 'note') return `${action}: ${note ?? 'removed'}`;
  return `${action}: ${className ?? state}${note && (state === 'excluded' || kind === 'import') ? ` (${note})` : ''}`;
}

function details({ kind, actor, reader, time, readAt, basis, queue, suggestionVisible }: TrailEntry): string {
  const given = kind === 'label' || kind === 'import' || kind === 'accept';
  const how = [
    basis && BASIS_TITLES[basis],
    queue && QUEUE_TITLES[queue],
    suggestionVisible && "saw the model's view",
  ];
  return [
    kind === 'import' ? reader : actor,
    formatTime(kind === 'import' ? readAt : time),
    ...(given ? how : []),
  ]
    .filter(Boolean)
    .join(' · ');
}
</script>

<template>
  <div class="card stack scrolls breaks" role="group" aria-label="About this case" tabindex="0">
    <div class="stack tight">
      <h2 class="large">{{ view.name }}</h2>
      <p v-if="afresh" class="muted">Labelled in bulk. That label is hidden, so that you read it afresh.</p>
      <LabelChip v-else :label="view.label" whole />
      <p v-if="view.label.note" class="note">{{ view.label.note }}</p>
      <p v-if="view.keptNote" class="note">{{ view.keptNote }}</p>
    </div>
    <div>
      <h3>Why this case</h3>
      <p class="muted">{{ reason }}</p>
    </div>
    <div v-if="proposing && view.opinions.length > 0 && view.majority" class="row wrap">
      <div>
        <div class="small muted">{{ view.majority.votes }} of {{ view.majority.of }} readers say</div>
        <LabelChip :label="{ state: 'labelled', classId: view.majority.classId, accepted: false }" whole />
      </div>
      <KeyButton shortcut="M" @click="$emit('take')">Take the majority</KeyButton>
    </div>
    <div v-if="view.opinions.length > 0" class="stack tight" role="group" aria-label="Reads">
      <h3>Reads</h3>
      <div
        v-for="({ reader, state, classId, basis, note, sighted, repeated, stale }, index) in view.opinions"
        :key="index"
      >
        <LabelChip v-if="state !== 'unlabelled'" :label="{ state, classId, accepted: false }" whole />
        <div class="small muted">
          {{
            [
              reader,
              basis && BASIS_TITLES[basis],
              repeated && 'read again',
              sighted && 'saw other labels',
              stale && 'values have changed since',
              note,
            ]
              .filter(Boolean)
              .join(' · ')
          }}
        </div>
      </div>
    </div>
    <slot />
    <dl v-if="view.facts.length + view.metadata.length > 0" class="small">
      <template v-for="[name, value] in [...view.facts, ...view.metadata]" :key="name">
        <dt class="muted">{{ name }}</dt>
        <dd>{{ formatCell(value) || '–' }}</dd>
      </template>
    </dl>
    <div v-if="!afresh" class="stack tight">
      <h3>History</h3>
      <p v-if="view.history.length === 0" class="muted">Nothing yet.</p>
      <ol v-else class="stack tight unmarked" aria-label="History">
        <li v-for="(item, index) in view.history" :key="index">
          <div>{{ headline(item) }}</div>
          <div class="small muted">{{ details(item) }}</div>
        </li>
      </ol>
    </div>
  </div>
</template>

<style scoped>
.note {
  padding: 6px 10px;
  background: var(--sunken);
  border-radius: var(--radius);
}
dl {
  display: grid;
  grid-template-columns: minmax(0, 2fr) minmax(0, 3fr);
  gap: 2px 10px;
}
</style>
