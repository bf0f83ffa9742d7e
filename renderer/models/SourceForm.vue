<script setup lang="ts">
import { computed, ref, useTemplateRef, watch } from 'vue';
import type { ChosenFile } from '@core/contract/channel';
import type { CaseSource, ModelInfo } from '@core/contract/models';
import type { ReadOptions } from '@core/formats/options';
import { counted } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ChoiceCards from '../components/ChoiceCards.vue';
import TablePreview from '../datasets/TablePreview.vue';
import { formatTime } from '../format';
import FolderPlan from '../images/FolderPlan.vue';
import NetworkNotice from '../images/NetworkNotice.vue';
import { useDatasets } from '../stores/datasets';

/** Tells of the cases once they are understood, and of none until then. */
const { model } = defineProps<{ model: ModelInfo }>();
const emit = defineEmits<{ choose: [source?: CaseSource] }>();
const datasets = useDatasets();

const KINDS = [
  { key: 'images', title: 'A folder of images', help: 'They are measured as the training images were.' },
  { key: 'table', title: 'A table file', help: 'Columns are matched by name, in any order.' },
  { key: 'dataset', title: 'A dataset', help: 'One in this workspace, with its labels as they are now.' },
] as const;
const LABELS = [
  { key: 'none', title: 'No labels', help: 'Only predict.' },
  { key: 'folders', title: 'Sub-folder names', help: 'One level of sub-folders names the classes.' },
  {
    key: 'table',
    title: 'A table',
    help: 'Joined on file name, with any other columns that the model needs.',
  },
] as const;

const kinds = KINDS.filter(({ key }) => model.extractor || key !== 'images');
const [kind, labels] = [ref(kinds[0].key), ref<(typeof LABELS)[number]['key']>('none')];
const [table, folder, datasetId] = [ref<ChosenFile>(), ref<ChosenFile>(), ref<number>()];
const options = ref<ReadOptions>({});
watch(kind, () => (table.value = undefined));

const needsTable = computed(
  () => kind.value === 'table' || (kind.value === 'images' && labels.value === 'table'),
);
const tableSource = () =>
  needsTable.value && table.value ? { file: table.value.token, options: options.value } : null;
const ofCases = useQuery('models/preview', () => {
  const chosen = kind.value === 'table' ? tableSource() : null;
  return chosen && { modelId: model.id, ...chosen };
});
const ofLabels = useQuery('imports/preview', () => (kind.value === 'images' ? tableSource() : null));
const reading = computed(() => {
  const { data, error, loading } = kind.value === 'table' ? ofCases : ofLabels;
  return { preview: data.value, error: error.value, loading: loading.value };
});

function understoodTable() {
  const { preview, error, loading } = reading.value;
  return preview?.questions.length === 0 && !error && !loading ? tableSource() : null;
}
const pictures = computed(() => {
  const given = labels.value === 'table' ? understoodTable() : labels.value;
  return kind.value === 'images' && folder.value && given
    ? { folder: folder.value.token, labels: given }
    : null;
});
const found = useTemplateRef<InstanceType<typeof FolderPlan>>('found');
watch([folder, labels], () => found.value?.forgetRoles());

function source(): CaseSource | null {
  if (kind.value === 'dataset') return datasetId.value ? { datasetId: datasetId.value } : null;
  if (kind.value === 'table') return understoodTable();
  return found.value?.plan && !found.value.error ? found.value.request : null;
}
watch(source, (chosen) => emit('choose', chosen ?? undefined));

async function chooseFile(wanted: 'table' | 'folder'): Promise<void> {
  const chosen = await call('files/choose', { kind: wanted });
  if (chosen && wanted === 'folder') folder.value = chosen;
  else if (chosen) [table.value, options.value] = [chosen, {}];
}
</script>

<template>
  <div class="stack">
    <ChoiceCards v-model="kind" legend="Where are the cases?" :choices="kinds" />
    <ChoiceCards
      v-if="kind === 'images'"
      v-model="labels"
      legend="Where are their labels?"
      :choices="LABELS"
    />
    <div class="row wrap">
      <button v-if="kind === 'images'" :class="{ primary: !folder }" @click="chooseFile('folder')">
        {{ folder ? `Folder: ${folder.name}` : 'Choose the folder…' }}
      </button>
      <button v-if="needsTable" :class="{ primary: !table }" @click="chooseFile('table')">
        {{ table ? `Table: ${table.name}` : 'Choose the table…' }}
      </button>
      <select v-if="kind === 'dataset'" v-model="datasetId" aria-label="Dataset">
        <option :value="undefined" disabled>
          {{ datasets.list?.length ? 'Choose a dataset…' : 'This workspace has no datasets' }}
        </option>
        <option v-for="{ id, name, rows, source: from, createdAt } in datasets.list" :key="id" :value="id">
          {{ name }} ({{ counted(rows, 'case') }}, from {{ from }}, {{ formatTime(createdAt) }}, No. {{ id }})
        </option>
      </select>
    </div>
    <NetworkNotice v-if="kind === 'images' && model.extractor?.network" :network="model.extractor.network" />
    <FolderPlan ref="found" :chosen="pictures" :has-outlines="model.extractor?.modality === 'dermoscopy'" />
    <TablePreview v-if="needsTable && table" v-model="options" v-bind="reading" />
  </div>
</template>
