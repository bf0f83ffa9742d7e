<script setup lang="ts">
import { ArrowDown, ArrowUp } from '@lucide/vue';
import { shallowRef, useTemplateRef, watch } from 'vue';
import type { ExperimentLine } from '@core/contract/experiments';
import VirtualList from '../../components/VirtualList.vue';
import HistoryRow from './HistoryRow.vue';
import { SORTS, useHistoryView } from './history-view';
import NameAndNote from './NameAndNote.vue';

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
      <HistoryRow class="columns" :item="item" @edit="edited = item" />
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
</style>
