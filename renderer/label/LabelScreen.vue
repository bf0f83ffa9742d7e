<script setup lang="ts">
import { UserRound } from '@lucide/vue';
import { computed, nextTick, provide, ref, shallowRef, watch } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import type { CaseFilter } from '@core/labelling/filter';
import { BASIS_TITLES } from '@core/labelling/sources';
import { formatCount } from '@core/wording';
import { useQuery } from '../api/query';
import { useDatasets } from '../stores/datasets';
import type { WalkedQueue } from './case/queue-words';
import { LABEL_CONTEXT } from './context';
import MenuButton from '../components/MenuButton.vue';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import TabBar from '../components/TabBar.vue';
import BlindReadScreen from './BlindReadScreen.vue';
import CaseWalk from './case/CaseWalk.vue';
import ClassesDialog from './ClassesDialog.vue';
import CaseGrid from './grid/CaseGrid.vue';
import LabelProgress from './LabelProgress.vue';
import MapPanel from './map/MapPanel.vue';
import { useMapState } from './map/state';
import SaveReadsDialog from './packs/SaveReadsDialog.vue';
import ReaderDialog from './ReaderDialog.vue';
import ReviewPanel from './review/ReviewPanel.vue';

const {
  datasetId,
  row,
  queue: linkedQueue,
  view,
} = defineProps<{ datasetId: number; row?: number; queue?: WalkedQueue; view?: string }>();
const [router, datasets] = [useRouter(), useDatasets()];
datasets.lastId = datasetId;
const dataset = computed(() => datasets.byId(datasetId));
const { data: readerState, refresh: refreshReader } = useQuery('labels/readerState', () => undefined, [
  'labels',
]);
const { data: classList } = useQuery('classes/list', () => ({ datasetId }), ['datasets']);
const { data: pack } = useQuery(
  'packs/received',
  () => (readerState.value && !readerState.value.blind ? { datasetId } : null),
  ['labels'],
);
const ownReads = computed(
  () => pack.value?.readers.find(({ reader }) => reader === readerState.value?.reader)?.read ?? 0,
);
const classes = computed(() => classList.value ?? []);

const TABS = [
  { key: 'case', title: 'One at a time' },
  { key: 'grid', title: 'Grid' },
  { key: 'map', title: 'Map' },
  { key: 'review', title: 'Review' },
];
const tab = ref('case');
watch(
  () => view,
  () => view === 'map' && (tab.value = view),
  { immediate: true },
);
const mapState = useMapState();
let listedIn = 'grid';
const chosenQueue = ref(linkedQueue);
const usualQueue = computed(() => (pack.value ? 'pack' : 'informative'));
const walked = computed(() => chosenQueue.value ?? usualQueue.value);
/** The grid's filter outlives a look at one of its cases, and `listed` is what it found. */
const filter = ref<CaseFilter>({});
const listed = shallowRef<readonly number[]>([]);
const opened = ref(row);
/** Raised to start the walk afresh. */
const walks = ref(0);
const dialog = ref<'reader' | 'classes' | 'reads'>();
// A result's lists of cases show the model's call beside each.
const isFromResult = String(router.options.history.state.back).startsWith('/experiments/');
const prompted = new Set(isFromResult && row !== undefined ? [row] : []);
let awaitingName: (() => unknown) | undefined;

function asReader(act: () => unknown): void {
  if (readerState.value?.reader) act();
  else [awaitingName, dialog.value] = [act, 'reader'];
}

function closeDialog(): void {
  [awaitingName, dialog.value] = [undefined, undefined];
}

async function named(): Promise<void> {
  const act = awaitingName;
  await refreshReader();
  closeDialog();
  await nextTick();
  act?.();
}

function walk(through: WalkedQueue, first?: number): void {
  tab.value = 'case';
  chosenQueue.value = through;
  opened.value = first;
  walks.value++;
}

function openListed(rows: readonly number[], first: number): void {
  [listed.value, listedIn] = [rows, tab.value];
  walk('chosen', first);
}

function finishWalk(): void {
  if (walked.value === 'chosen') tab.value = listedIn;
  else dialog.value = 'reads';
}

provide(LABEL_CONTEXT, {
  datasetId,
  readerState,
  pack,
  classes,
  prompted,
  asReader,
  editClasses: () => (dialog.value = 'classes'),
  showLike: (wanted) => ([tab.value, mapState.likeOf.value] = ['map', wanted]),
});
watch(classList, (list) => list?.length === 0 && (dialog.value = 'classes'), { once: true });
// Each reader of a pack has answers of their own, so one that has been started asks who is there.
watch(
  () => pack.value?.readers.length && !readerState.value?.reader,
  (isUnsigned) => isUnsigned && (dialog.value = 'reader'),
);
watch(
  () => readerState.value?.reader,
  (_, before) => {
    if (before) prompted.clear();
    if (before) mapState.colouring.value = 'label';
    if (pack.value?.readers.length) walks.value++;
  },
);
watch(
  () => row,
  (wanted) => walk(walked.value === 'chosen' ? usualQueue.value : walked.value, wanted),
);
watch(tab, (shown) => {
  if (shown === 'case') return;
  opened.value = undefined;
  if (walked.value === 'chosen') chosenQueue.value = undefined;
});
</script>

<template>
  <BlindReadScreen
    v-if="readerState?.blind && classList"
    :reader="readerState.reader"
    :progress="readerState.blind"
    @finishing="tab = 'review'"
  />
  <div v-else-if="readerState && dataset && classList && pack !== undefined" class="page fill labelling">
    <PageHeader :title="dataset.name">
      <template v-if="pack">{{ formatCount(ownReads) }} of {{ formatCount(dataset.rows) }} read</template>
      <template v-else
        >{{ formatCount(dataset.counts.labelled) }} of {{ formatCount(dataset.rows) }} labelled<template
          v-if="dataset.counts.accepted > 0"
          >, and {{ formatCount(dataset.counts.accepted) }} by suggestion</template
        ></template
      >
      <template #actions>
        <MenuButton v-if="(datasets.list?.length ?? 0) > 1" title="Dataset">
          <button v-for="other in datasets.list" :key="other.id" @click="router.push(`/label/${other.id}`)">
            {{ other.name }}
          </button>
        </MenuButton>
        <button v-if="!pack" @click="dialog = 'classes'">Classes…</button>
        <button class="reader" title="Change the reader or the basis" @click="dialog = 'reader'">
          <UserRound :size="16" /><span class="truncate">{{
            readerState.reader ? `${readerState.reader} · ${BASIS_TITLES[readerState.basis]}` : 'Your name…'
          }}</span>
        </button>
        <button v-if="pack" class="primary" @click="dialog = 'reads'">Save my reads…</button>
        <RouterLink v-else class="button" :to="`/experiments/new?datasetId=${dataset.id}`"
          >New experiment</RouterLink
        >
      </template>
    </PageHeader>
    <div
      v-if="pack?.instructions"
      class="instructions fixed scrolls"
      role="note"
      aria-label="Instructions"
      tabindex="0"
    >
      <NoticeBox>{{ pack.instructions }}</NoticeBox>
    </div>
    <LabelProgress v-if="!pack" :can-grow="dataset.counts.unlabelled > 0" />
    <TabBar v-model="tab" label="Ways to label" :tabs="pack ? TABS.slice(0, 2) : TABS" />
    <CaseWalk
      v-if="tab === 'case'"
      :key="walks"
      :queue="walked"
      :first="opened"
      :listed="listed"
      @choose="walk"
      @finish="finishWalk"
    />
    <CaseGrid v-else-if="tab === 'grid'" v-model:filter="filter" :dataset="dataset" @open="openListed" />
    <MapPanel v-else-if="tab === 'map'" :dataset="dataset" :state="mapState" @open="openListed" />
    <ReviewPanel v-else @adjudicate="walk('adjudication')" />

    <ReaderDialog v-if="dialog === 'reader'" :named="named" @close="closeDialog" />
    <SaveReadsDialog v-if="dialog === 'reads'" @close="closeDialog" />
    <ClassesDialog v-if="dialog === 'classes'" @merged="walks++" @close="closeDialog" />
  </div>
  <div v-else-if="readerState && datasets.list && !dataset && !datasets.error" class="page">
    <PageHeader title="Label" :back="{ title: 'Datasets', to: '/datasets' }" />
    <NoticeBox>That dataset is not in the workspace.</NoticeBox>
  </div>
</template>

<style scoped>
.labelling {
  gap: 12px;
}
.instructions {
  max-height: 104px;
  white-space: pre-line;
}
.reader {
  max-width: 260px;
}
</style>
