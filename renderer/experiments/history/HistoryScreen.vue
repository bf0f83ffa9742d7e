<script setup lang="ts">
import { FlaskConical, GitCompareArrows, Play, SearchX, Trash2 } from '@lucide/vue';
import { computed } from 'vue';
import { MOST_COMPARED } from '@core/contract/experiments';
import { counted, formatCount } from '@core/wording';
import { useQuery } from '../../api/query';
import EmptyState from '../../components/EmptyState.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import PageHeader from '../../components/PageHeader.vue';
import ValidationList from '../../models/ValidationList.vue';
import { useDatasets } from '../../stores/datasets';
import HistoryList from './HistoryList.vue';
import { arrange, FILTERS, useHistoryView } from './history-view';

const { data: items, error } = useQuery('history/list', () => undefined, [
  'experiments',
  'datasets',
  'labels',
]);
const [history, datasets] = [useHistoryView(), useDatasets()];
const { data: validations } = useQuery('models/validations', () => ({}), ['models', 'datasets']);
const { view } = history;
if (!datasets.byId(view.datasetId ?? undefined)) view.datasetId = null;

const shown = computed(() => arrange(items.value ?? [], view));
/** Oldest first. A choice outlasts a search, so that runs found by different searches can be compared. */
const chosen = computed(() => (items.value ?? []).filter(({ id }) => history.chosen.has(id)).reverse());
/** Only what can be seen is deleted. */
const deletable = computed(() => shown.value.filter(({ id }) => history.chosen.has(id)));
const hidden = computed(() => chosen.value.length - deletable.value.length);
const comparable = computed(
  () =>
    chosen.value.length >= 2 &&
    chosen.value.length <= MOST_COMPARED &&
    chosen.value.every(({ headline }) => headline),
);
</script>

<template>
  <div class="page fill">
    <PageHeader :problem="error" title="Experiments">
      Every run and study is kept, with its settings and the labels that it saw.
      <template #actions
        ><RouterLink class="button primary" to="/experiments/new"
          ><Play :size="16" />New experiment</RouterLink
        ></template
      >
    </PageHeader>
    <NoticeBox v-if="history.deletions.length > 0" role="status">
      <div class="row">
        <span class="grow"
          >Deleted {{ history.deletions[0].title }}. You can undo this until the workspace is closed.</span
        >
        <button class="compact" @click="history.undo">Undo</button>
        <button class="compact" @click="history.deletions = []">Keep deleted</button>
      </div>
    </NoticeBox>

    <EmptyState v-if="items?.length === 0" class="card" :icon="FlaskConical" title="No experiments yet">
      An experiment ranks the features, trains a model and tests it on cases that it has not seen. The
      defaults are good enough to press Run.
      <template #actions
        ><RouterLink class="button" to="/experiments/new">Start the first one</RouterLink></template
      >
    </EmptyState>
    <template v-else-if="items">
      <div class="row">
        <input
          v-model="view.search"
          class="grow"
          type="search"
          aria-label="Search"
          placeholder="Search names, notes, datasets and methods"
        />
        <select v-model="view.filter" aria-label="Show">
          <option v-for="({ title }, filter) in FILTERS" :key="filter" :value="filter">{{ title }}</option>
        </select>
        <select v-model="view.datasetId" aria-label="Dataset">
          <option :value="null">All datasets</option>
          <option v-for="{ id, name } in datasets.list" :key="id" :value="id">{{ name }}</option>
        </select>
      </div>
      <HistoryList v-if="shown.length > 0" class="grow" :items="shown" />
      <EmptyState v-else class="card grow" :icon="SearchX" title="Nothing matches">
        <template #actions><button @click="history.showAll">Show everything</button></template>
      </EmptyState>
      <div class="row">
        <button
          :disabled="!comparable"
          @click="$router.push(`/experiments/compare/${chosen.map(({ id }) => id)}`)"
        >
          <GitCompareArrows :size="16" />Compare
        </button>
        <button :disabled="deletable.length === 0" @click="history.remove(deletable)">
          <Trash2 :size="16" />Delete
        </button>
        <button v-if="chosen.length > 0" class="quiet" @click="history.chosen.clear()">
          Untick {{ formatCount(chosen.length) }}
        </button>
        <p class="grow small muted">
          {{
            hidden > 0
              ? `${counted(hidden, 'ticked experiment is', 'ticked experiments are')} not listed, and will not be deleted.`
              : ''
          }}
          {{ comparable ? '' : `Tick from 2 to ${MOST_COMPARED} finished runs to compare them.` }}
        </p>
        <p class="muted" role="status">
          {{ shown.length < items.length ? `${formatCount(shown.length)} of ` : ''
          }}{{ counted(items.length, 'experiment') }}
        </p>
      </div>
    </template>
    <details v-if="validations?.length" class="fixed">
      <summary>{{ counted(validations.length, 'external validation') }}</summary>
      <ValidationList :page-size="3" />
    </details>
  </div>
</template>

<style scoped>
select {
  max-width: 220px;
}
</style>
