<script setup lang="ts">
import { ArrowDown, ArrowUp, Pencil } from '@lucide/vue';
import { shallowRef, useTemplateRef, watch } from 'vue';
import { RouterLink } from 'vue-router';
import type { ExperimentLine } from '@core/contract/experiments';
import { percent } from '@core/wording';
import { call } from '../../api/client';
import VirtualList from '../../components/VirtualList.vue';
import { formatTime } from '../../format';
import NameAndNote from './NameAndNote.vue';
import StarButton from './StarButton.vue';
import { SORTS, useHistoryView } from './history-view';

const { items } = defineProps<{ items: readonly ExperimentLine[] }>();
const { view, chosen, sortBy } = useHistoryView();
const edited = shallowRef<ExperimentLine>();
const list = useTemplateRef('list');
watch(view, () => list.value?.scrollTo(0));

const allChosen = () => items.every(({ id }) => chosen.has(id));
function chooseAll(): void {
  if (allChosen()) chosen.clear();
  else for (const { id } of items) chosen.add(id);
}

const STATUSES = {
  done: { title: 'Finished', tone: 'good', action: null },
  running: { title: 'Running', tone: 'info', action: null },
  failed: { title: 'Failed', tone: 'danger', action: 'Try again' },
  cancelled: { title: 'Cancelled', tone: 'plain', action: 'Resume' },
  interrupted: { title: 'Interrupted', tone: 'warning', action: 'Resume' },
};
</script>

<template>
  <div class="card flush history">
    <div class="columns head fixed">
      <input
        type="checkbox"
        aria-label="Choose all that are listed"
        :checked="allChosen()"
        @change="chooseAll"
      />
      <span />
      <button
        v-for="({ title }, sort) in SORTS"
        :key="sort"
        :class="sort"
        :aria-label="`Sort by ${title}`"
        :aria-pressed="view.sort === sort"
        @click="sortBy(sort)"
      >
        {{ title
        }}<component :is="view.descending ? ArrowDown : ArrowUp" v-if="view.sort === sort" :size="13" />
      </button>
    </div>
    <VirtualList
      ref="list"
      v-slot="{ item }"
      class="grow"
      label="Experiments"
      :items="items"
      :item-height="66"
    >
      <article class="columns" :aria-label="`No. ${item.id}`" :class="{ chosen: chosen.has(item.id) }">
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
            <span class="origin small muted nowrap">{{
              item.headline.onTest ? 'on the test set' : 'cross-validated'
            }}</span>
          </p>
          <p class="figure right">
            <span class="visually-hidden">Features </span>{{ item.headline.selected }}
          </p>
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
        <time class="small muted figure right" :datetime="item.createdAt">{{
          formatTime(item.createdAt)
        }}</time>
        <button
          class="quiet icon"
          title="Name and note"
          :aria-label="`Name and note of No. ${item.id}`"
          @click="edited = item"
        >
          <Pencil :size="15" />
        </button>
      </article>
    </VirtualList>
    <NameAndNote v-if="edited" :experiment="edited" @close="edited = undefined" />
  </div>
</template>

<style scoped>
.history {
  display: flex;
  flex-direction: column;
}
.history > div {
  scrollbar-gutter: stable;
  outline-offset: -2px;
}
.columns {
  display: grid;
  grid-template-columns: 16px 28px minmax(0, 1fr) 108px 74px 48px 72px 92px 28px;
  gap: 10px;
  align-items: center;
  padding: 0 6px 0 16px;
}
.head {
  overflow: hidden;
  background: var(--sunken);
}
.head button {
  gap: 3px;
  justify-content: flex-end;
  height: 44px;
  padding: 0;
  font-size: 12.5px;
  font-weight: 600;
  line-height: 1.2;
  text-align: right;
  white-space: normal;
  background: none;
  border: 0;
  outline-offset: -2px;
}
.head :is(.name, .status) {
  justify-content: flex-start;
}
article {
  height: 100%;
  border-bottom: 1px solid var(--line-soft);
}
.chosen {
  background: var(--accent-soft);
}
article .name,
article .status {
  display: grid;
  justify-items: start;
}
article .name > * {
  max-width: 100%;
  line-height: 1.35;
}
article .status {
  gap: 3px;
}
a {
  font-weight: 550;
  text-decoration: none;
}
a:hover {
  text-decoration: underline;
}
/* It stands under both figures. */
.origin {
  display: flex;
  justify-content: flex-end;
}
article p.figure {
  align-self: start;
  margin-top: 14px;
}
.instead {
  grid-column: span 3;
}
</style>
