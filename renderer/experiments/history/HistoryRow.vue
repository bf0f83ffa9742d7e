<script setup lang="ts">
import { Pencil } from '@lucide/vue';
import { RouterLink } from 'vue-router';
import type { ExperimentLine } from '@core/contract/experiments';
import { percent } from '@core/wording';
import { call } from '../../api/client';
import { formatTime } from '../../format';
import { useHistoryView } from './history-view';
import StarButton from './StarButton.vue';

defineProps<{ item: ExperimentLine }>();
defineEmits<{ edit: [] }>();
const { chosen } = useHistoryView();

const STATUSES = {
  done: { title: 'Finished', tone: 'good', action: null },
  running: { title: 'Running', tone: 'info', action: null },
  failed: { title: 'Failed', tone: 'danger', action: 'Try again' },
  cancelled: { title: 'Cancelled', tone: 'plain', action: 'Resume' },
  interrupted: { title: 'Interrupted', tone: 'warning', action: 'Resume' },
};
</script>

<template>
  <article :aria-label="`No. ${item.id}`" :class="{ chosen: chosen.has(item.id) }">
    <input
      type="checkbox"
      :aria-label="`Choose No. ${item.id}`"
      :checked="chosen.has(item.id)"
      @change="chosen.delete(item.id) || chosen.add(item.id)"
    />
    <StarButton :experiment="item" />
    <div class="name">
      <RouterLink class="truncate" :to="`/experiments/${item.id}`" :title="item.name">{{
        item.name
      }}</RouterLink>
      <p class="small muted truncate">No. {{ item.id }} · {{ item.datasetName }} · {{ item.methods }}</p>
      <p v-if="item.note" class="small truncate" :title="item.note">{{ item.note }}</p>
    </div>
    <div class="status">
      <span class="badge" :class="`tone-${STATUSES[item.status].tone}`">{{
        STATUSES[item.status].title
      }}</span>
      <span
        v-if="item.labelsChanged"
        class="badge tone-warning"
        title="The dataset’s labels have changed since this began."
        >Labels changed</span
      >
    </div>
    <template v-if="item.headline">
      <p class="figure right">
        <span class="visually-hidden">Balanced accuracy </span
        >{{ item.headline.balancedAccuracy === null ? '–' : percent(item.headline.balancedAccuracy) }}
      </p>
      <p class="figure right">
        <span class="visually-hidden">AUC </span>{{ item.headline.auc?.toFixed(3) ?? '–' }}
      </p>
      <p class="figure right"><span class="visually-hidden">Features </span>{{ item.headline.selected }}</p>
    </template>
    <div v-else class="instead">
      <button
        v-if="STATUSES[item.status].action"
        class="compact"
        @click="call('experiments/resume', { experimentId: item.id })"
      >
        {{ STATUSES[item.status].action }}
      </button>
    </div>
    <time class="small muted figure right" :datetime="item.createdAt">{{ formatTime(item.createdAt) }}</time>
    <button
      class="quiet icon"
      title="Name and note"
      :aria-label="`Name and note of No. ${item.id}`"
      @click="$emit('edit')"
    >
      <Pencil :size="15" />
    </button>
  </article>
</template>

<style scoped>
article {
  height: 100%;
  border-bottom: 1px solid var(--line-soft);
}
.chosen {
  background: var(--accent-soft);
}
.name,
.status {
  display: grid;
  justify-items: start;
}
.name > * {
  max-width: 100%;
  line-height: 1.35;
}
.status {
  gap: 3px;
}
a {
  font-weight: 550;
  text-decoration: none;
}
a:hover {
  text-decoration: underline;
}
.instead {
  grid-column: span 3;
}
</style>
