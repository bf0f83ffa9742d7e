<script setup lang="ts">
import { Play, Tag } from '@lucide/vue';
import { computed, ref, shallowRef } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { standsAlone } from '@core/data/blocks';
import type { DataFault } from '@core/tables/data-check';
import { scaleName } from '@core/data/scale';
import { counted } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import DatasetClasses from '../components/DatasetClasses.vue';
import MenuButton from '../components/MenuButton.vue';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import TabBar from '../components/TabBar.vue';
import TextPrompt from '../components/TextPrompt.vue';
import DatasetGallery from '../images/DatasetGallery.vue';
import StudyDetailsDialog from '../reports/StudyDetailsDialog.vue';
import { useDatasets } from '../stores/datasets';
import ChangeList from './ChangeList.vue';
import ColumnList from './ColumnList.vue';
import DataCheck from './DataCheck.vue';
import DataGrid from './DataGrid.vue';
import ExportDialog from './ExportDialog.vue';
import ImportNotes from './ImportNotes.vue';
import LockedTestSet from './LockedTestSet.vue';
import OpenQuestions from './OpenQuestions.vue';
import { provideCorrecting } from './correcting';
import { chooseImport } from './importing';

const { datasetId, view } = defineProps<{ datasetId: number; view?: string }>();
const router = useRouter();
useDatasets().lastId = datasetId;

const deleted = ref(false);
const request = () => (deleted.value ? null : { datasetId });
const { data: dataset, error } = useQuery('datasets/get', request, ['datasets', 'labels']);
const { data: columns } = useQuery('datasets/columns', request, ['datasets']);
const gridColumns = computed(() => (columns.value ?? []).filter(standsAlone));
const { data: notes } = useQuery('datasets/notes', request, ['datasets']);
const { data: changes } = useQuery('datasets/changes', request, ['datasets']);
const { data: faults, error: checkError } = useQuery('datasets/check', request, ['datasets']);
const { data: questions } = useQuery('datasets/questions', request, ['datasets', 'labels']);
const { correct, question } = provideCorrecting(() => datasetId);
const locking = ref(false);
const dialog = ref<'details' | 'rename' | 'delete' | 'export'>();
const shownFault = shallowRef<DataFault>();

const tabs = computed(() => [
  ...(dataset.value?.hasImages ? [{ key: 'gallery', title: 'Gallery' }] : []),
  { key: 'grid', title: 'Cases' },
  { key: 'columns', title: 'Columns' },
  { key: 'check', title: faults.value?.length ? `Data check (${faults.value.length})` : 'Data check' },
  ...(changes.value?.length ? [{ key: 'changes', title: `Changes (${changes.value.length})` }] : []),
  ...(notes.value?.length ? [{ key: 'notes', title: `Import notes (${notes.value.length})` }] : []),
]);
const chosenTab = ref(view);
const tab = computed({
  get: () => chosenTab.value ?? tabs.value[0].key,
  set: (key) => (chosenTab.value = key),
});

function showFault(fault: DataFault): void {
  shownFault.value = fault;
  tab.value = 'grid';
}

async function remove(): Promise<void> {
  await call('datasets/delete', { datasetId });
  deleted.value = true;
  await router.push('/datasets');
}
</script>

<template>
  <div class="page fill">
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
    <template v-if="dataset && columns">
      <PageHeader :title="dataset.name" :back="{ title: 'Datasets', to: '/datasets' }">
        <p class="truncate">
          {{ counted(dataset.rows, 'case') }} · {{ counted(dataset.features, 'feature') }} ·
          {{ [dataset.source, ...scaleName(dataset.origin.extractor ?? {})].join(' · ') }}
        </p>
        <template #actions>
          <MenuButton title="More">
            <button v-if="dataset.hasImages" @click="chooseImport(router, 'folder', datasetId)">
              Update from a folder…
            </button>
            <button @click="chooseImport(router, 'table', datasetId)">Update from a table…</button>
            <button @click="router.push(`/label/${datasetId}?view=map`)">Map of the cases</button>
            <button @click="dialog = 'export'">Export…</button>
            <button @click="dialog = 'details'">Study details…</button>
            <button @click="locking = true">Lock a test set…</button>
            <button @click="dialog = 'rename'">Rename…</button>
            <button @click="dialog = 'delete'">Delete…</button>
          </MenuButton>
          <RouterLink class="button" :to="`/label/${datasetId}`"><Tag :size="16" />Label cases</RouterLink>
          <RouterLink class="button primary" :to="`/experiments/new?datasetId=${datasetId}`"
            ><Play :size="16" />New experiment</RouterLink
          >
        </template>
      </PageHeader>
      <DatasetClasses :dataset="dataset" />
      <OpenQuestions :dataset-id="datasetId" :questions="questions" />
      <LockedTestSet v-model:changing="locking" :dataset-id="datasetId" />
      <TabBar v-model="tab" label="Views of the dataset" :tabs="tabs" />
      <DatasetGallery v-if="tab === 'gallery'" class="grow" :dataset="dataset" />
      <ImportNotes v-else-if="tab === 'notes' && notes" class="grow" :notes="notes" />
      <DataCheck
        v-else-if="tab === 'check'"
        class="grow"
        :faults="faults"
        :error="checkError"
        @show="showFault"
      />
      <ChangeList
        v-else-if="tab === 'changes' && changes"
        class="grow"
        :dataset-id="datasetId"
        :changes="changes"
      />
      <DataGrid
        v-else-if="tab === 'grid'"
        v-model:fault="shownFault"
        class="grow"
        :dataset="dataset"
        :columns="gridColumns"
      />
      <ColumnList v-else class="grow" :dataset="dataset" :columns="columns" />

      <ExportDialog
        v-if="dialog === 'export'"
        :dataset="dataset"
        :columns="columns"
        @close="dialog = undefined"
      />
      <ModalDialog v-if="question" title="How should it be read?" @close="question = undefined">
        <p>{{ question.question }}</p>
        <div class="row wrap">
          <button
            v-for="answer in question.answers"
            :key="answer.text"
            type="button"
            @click="correct(answer.correction)"
          >
            {{ answer.text }}
          </button>
        </div>
      </ModalDialog>
      <StudyDetailsDialog v-if="dialog === 'details'" :dataset-id="datasetId" @close="dialog = undefined" />
      <TextPrompt
        v-if="dialog === 'rename'"
        title="Rename the dataset"
        label="Name"
        confirm="Rename"
        :initial="dataset.name"
        @submit="(name) => call('datasets/rename', { datasetId, name })"
        @close="dialog = undefined"
      />
      <ModalDialog
        v-if="dialog === 'delete'"
        :title="`Delete ${dataset.name}?`"
        confirm="Delete for good"
        danger
        :action="remove"
        @close="dialog = undefined"
      >
        <p>
          Its values, images, labels, experiments and saved models are erased from the workspace. This cannot
          be undone. Your original files and any backups stay as they are.
        </p>
      </ModalDialog>
    </template>
  </div>
</template>
