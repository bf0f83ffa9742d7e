<script setup lang="ts">
import { computed, onUnmounted, ref, useTemplateRef, watch, watchEffect } from 'vue';
import { useRouter, type RouteLocationRaw } from 'vue-router';
import type { ChosenFile } from '@core/contract/channel';
import type { ImageImport } from '@core/contract/images';
import type { ReadOptions } from '@core/formats/options';
import { DEFAULT_TILING } from '@core/data/tiles';
import { findExtractor, newestExtractor, type Description, type Modality } from '@core/imaging/extractors';
import { pickFields } from '@core/pick';
import { counted, formatCount } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import ChoiceCards from '../components/ChoiceCards.vue';
import JobProgress from '../components/JobProgress.vue';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import TablePreview from '../datasets/TablePreview.vue';
import { chooseImport } from '../datasets/importing';
import { useDatasets } from '../stores/datasets';
import { useJobs } from '../stores/jobs';
import { useToasts } from '../stores/toasts';
import DescriptionChoice from './DescriptionChoice.vue';
import FolderPlan from './FolderPlan.vue';
import NetworkNotice from './NetworkNotice.vue';
import SlideCut from './SlideCut.vue';

/** With `datasetId`, the images update that dataset, after a preview of their own. */
const { file, fileName, datasetId, parts } = defineProps<{
  file: string;
  fileName: string;
  datasetId?: number;
  /** A table of the slides' tiles, from a cluster. */
  parts?: string;
}>();
const [router, datasets, jobs, toasts] = [useRouter(), useDatasets(), useJobs(), useToasts()];

const MODALITIES = [
  {
    key: 'dermoscopy',
    title: 'Dermoscopy',
    help: 'One lesion an image. Measures asymmetry, border, colour and texture.',
  },
  {
    key: 'histopathology',
    title: 'Histopathology',
    help: 'H&E tiles or photomicrographs. Measures stains, nuclei, colour and texture.',
  },
  { key: 'slide', title: 'Slides', help: 'Scanned slides or large H&E pictures, cut into tiles of tissue.' },
  {
    key: 'photo',
    title: 'Any other picture',
    help: 'Clinical photographs or other microscopy, taken whole, with no outline.',
  },
] as const;
const SOURCES = [
  {
    key: 'folders',
    title: 'Sub-folder names',
    help: 'One level of sub-folders names the classes.',
  },
  {
    key: 'table',
    title: 'A table',
    help: 'Joined on file name, slide or patient. It may also give patient, age and more.',
  },
  { key: 'none', title: 'No labels yet', help: 'Label the images here, after the import.' },
] as const;
const OF_PARTS = {
  key: 'parts',
  title: 'With the tiles',
  help: 'As they were given on the cluster.',
} as const;
const sources = computed(() => (parts ? [OF_PARTS, ...SOURCES] : SOURCES));

const name = ref('');
const modality = ref<Modality>('dermoscopy');
const source = ref<(typeof sources.value)[number]['key']>(parts ? 'parts' : 'folders');
const tiling = ref(DEFAULT_TILING);
const regions = ref<ChosenFile>();
const shrink = ref(false);
const table = ref<ChosenFile>();
const masks = ref<ChosenFile>();
const options = ref<ReadOptions>({});
const extraFeatures = ref<string[]>([]);
const described = ref<Pick<ImageImport, 'describe' | 'network'>>();
const target = computed(() => datasets.byId(datasetId));
const asSlides = ref(false);
const {
  data: survey,
  loading: surveying,
  refresh: surveyAgain,
} = useQuery('images/survey', () => ({
  ...{ folder: file, appendTo: datasetId, parts },
  regions: regions.value?.token,
  asSlides: asSlides.value,
}));
/** How the dataset's images were measured, or those of these slides that are done. */
const fixed = computed(() => target.value?.origin.extractor ?? survey.value?.earlier?.extractor);
const wholeSide = computed(() => findExtractor(newestExtractor(modality.value)).workingSize.side);
const isLarge = computed(
  () =>
    !fixed.value &&
    modality.value !== 'slide' &&
    (survey.value?.slides || (survey.value?.longest ?? 0) > wholeSide.value),
);
const measuredAs = computed(
  () =>
    fixed.value?.modality ??
    (isLarge.value && modality.value === 'histopathology' && !shrink.value ? 'slide' : modality.value),
);
watchEffect(() => (asSlides.value = measuredAs.value === 'slide'));
watch(
  () => survey.value?.slides,
  (found) => found && (modality.value = 'slide'),
);
const measuring = computed(() => {
  if (!fixed.value)
    return (
      described.value && {
        ...described.value,
        tiling: tiling.value,
        micronsPerPixel: survey.value?.micronsPerPixel,
      }
    );
  const { network, networkOnly } = fixed.value;
  const describe: Description = networkOnly ? 'network' : network ? 'both' : 'measures';
  return { describe, ...pickFields(fixed.value, ['network', 'tiling', 'micronsPerPixel']) };
});

async function startAfresh(): Promise<void> {
  await call('images/discardStopped', { folder: file, appendTo: datasetId });
  await surveyAgain();
}
watch(
  () => file,
  () => (name.value = fileName),
  { immediate: true },
);

const tableRequest = () =>
  source.value === 'table' && table.value ? { file: table.value.token, options: options.value } : null;
const {
  data: preview,
  error: tableError,
  loading: reading,
} = useQuery('imports/preview', () => {
  const chosen = tableRequest();
  return chosen && { ...chosen, appendTo: datasetId };
});
const chosenSource = computed(() => {
  const understood = preview.value?.questions.length === 0 && !tableError.value && !reading.value;
  const labels = source.value === 'table' ? understood && tableRequest() : source.value;
  return labels
    ? { folder: file, labels, masks: masks.value?.token, regions: regions.value?.token, parts }
    : null;
});
const hasOutlines = () => measuredAs.value === 'dermoscopy';
const found = useTemplateRef<InstanceType<typeof FolderPlan>>('found');
const plan = computed(() => found.value?.plan);
watch([() => file, source, masks], () => found.value?.forgetRoles());

async function chooseTable(): Promise<void> {
  const chosen = await call('files/choose', { kind: 'table' });
  if (chosen) [table.value, options.value, extraFeatures.value] = [chosen, {}, []];
}
const chooseMasks = async () => (masks.value = (await call('files/choose', { kind: 'folder' })) ?? undefined);

const { data: ownColumns } = useQuery('datasets/columns', () =>
  datasetId === undefined ? null : { datasetId },
);
const givenRole = (role: string) =>
  options.value.roles?.flatMap(([column, own]) => (own === role ? column : [])) ?? [];
// A role that is chosen in the table and a tick above it say the same thing.
watch(
  () => options.value.roles,
  () => {
    const kept = extraFeatures.value.filter((column) => !givenRole('metadata').includes(column));
    extraFeatures.value = [...new Set([...kept, ...givenRole('feature')])];
  },
);
/** With the roles that will be stored: beside the images, a column is a feature only if it is chosen as one. */
const shownPreview = computed(() => {
  if (!preview.value) return undefined;
  const own = ownColumns.value?.flatMap((column) => (column.role === 'feature' ? column.name : [])) ?? [];
  const features = new Set([...own, ...extraFeatures.value]);
  const columns = preview.value.columns.map((column) => {
    if (!plan.value?.otherColumns.includes(column.name)) return column;
    return { ...column, role: features.has(column.name) ? ('feature' as const) : ('metadata' as const) };
  });
  return { ...preview.value, columns, features: columns.filter(({ role }) => role === 'feature').length };
});

let left = false;
onUnmounted(() => (left = true));

/** Goes on to `next`, or offers it in a message if the user has left this screen. */
async function goOn(next: RouteLocationRaw, news: string, title: string): Promise<void> {
  const run = () => router.replace(next);
  if (left) toasts.say(`${name.value} ${news}`, { title, run });
  else await run();
}

const [start, running] = useAction(async () => {
  const chosen = found.value?.request;
  if (!chosen) return;
  if (datasetId !== undefined) {
    await call('updates/measure', { ...chosen, datasetId, name: name.value });
    const next = { path: `/datasets/${datasetId}/update`, query: { fileName } };
    return goOn(next, 'has been measured. Nothing is stored until you have checked it.', 'Check');
  }
  const extra = extraFeatures.value.filter((column) => plan.value?.otherColumns.includes(column));
  const stored = await call('images/import', {
    ...chosen,
    name: name.value,
    modality: asSlides.value ? 'slide' : modality.value,
    ...measuring.value,
    extraFeatures: extra,
  });
  await goOn(`/datasets/${stored.datasetId}`, 'has been imported.', 'Open');
});
const job = computed(() => jobs.jobs.find(({ title }) => title === `Measuring ${name.value.trim()}`));
</script>

<template>
  <div class="page">
    <PageHeader
      :title="target ? `Update ${target.name} from a folder` : asSlides ? 'Import slides' : 'Import images'"
      :back="{ title: 'Datasets', to: '/datasets' }"
    >
      From {{ fileName }}.
      {{
        asSlides
          ? 'The slides stay where they are. The workspace keeps an overview of each, never its label.'
          : 'The workspace keeps a copy of each, without camera data.'
      }}
      <template #actions>
        <label v-if="!target" class="row"
          >Name <input v-model="name" maxlength="200" :disabled="running"
        /></label>
        <button
          class="primary"
          :disabled="
            !plan || !!found?.error || found?.loading || running || !name.trim() || surveying || !measuring
          "
          @click="start"
        >
          {{ target ? 'Compare with the dataset' : 'Import' }}
        </button>
      </template>
    </PageHeader>
    <section v-if="running" class="card stack" aria-label="Progress">
      <JobProgress v-if="job" :job="job" />
      <p class="muted">
        You can work elsewhere in the app meanwhile.
        <template v-if="asSlides"
          >If you quit, the import can go on later from the slides that are done.</template
        >
      </p>
    </section>
    <div v-show="!running" class="choices">
      <ChoiceCards v-if="!fixed" v-model="modality" legend="What do the images show?" :choices="MODALITIES" />
      <NoticeBox v-if="isLarge && modality === 'histopathology'">
        <p>These pictures are too large to be measured whole, so each is cut into tiles, as a slide.</p>
        <label class="row"
          ><input v-model="shrink" type="checkbox" />Shrink them to {{ formatCount(wholeSide) }} pixels
          instead</label
        >
      </NoticeBox>
      <p v-else-if="isLarge" class="small muted">
        Each is measured whole, shrunk to {{ formatCount(wholeSide) }} pixels.
      </p>
      <NoticeBox v-if="survey?.earlier && !parts">
        <div class="row">
          <span class="grow"
            >This goes on from the {{ counted(survey.earlier.slides, 'slide') }} measured before the import
            stopped.</span
          >
          <button class="quiet" @click="startAfresh">Discard them, and start afresh</button>
        </div>
      </NoticeBox>
      <NoticeBox v-for="note in survey?.notes" :key="note" tone="warning">{{ note }}</NoticeBox>
      <SlideCut
        v-if="asSlides && survey"
        v-model="tiling"
        v-model:regions="regions"
        :survey="survey"
        :fixed="fixed"
      />
      <DescriptionChoice v-if="!fixed" v-model="described" />
      <NetworkNotice v-else-if="fixed.network && !parts" :network="fixed.network" />
      <ChoiceCards v-model="source" legend="Where are the labels?" :choices="sources" />
      <div class="row">
        <button
          v-if="plan?.images === 1 || (!plan && found?.error)"
          @click="chooseImport(router, 'folder', datasetId)"
        >
          Choose a folder instead…
        </button>
        <button v-if="source === 'table'" :class="{ primary: !table }" @click="chooseTable">
          {{ table ? `Table: ${table.name}` : 'Choose the table…' }}
        </button>
        <button v-if="hasOutlines()" @click="chooseMasks">
          {{ masks ? `Masks: ${masks.name}` : 'Use my own lesion masks…' }}
        </button>
      </div>
      <FolderPlan ref="found" :chosen="chosenSource" :has-outlines="hasOutlines()" :append-to="datasetId">
        <div
          v-if="plan && plan.otherColumns.length > 0 && !target"
          class="row wrap"
          role="group"
          aria-label="Extra features"
        >
          <strong>Learn from these too:</strong>
          <label v-for="column in plan.otherColumns" :key="column" class="row"
            ><input v-model="extraFeatures" type="checkbox" :value="column" />{{ column }}</label
          >
          <span class="small muted">The rest are kept as metadata.</span>
        </div>
      </FolderPlan>
      <template v-if="source === 'table' && table">
        <h2>The table</h2>
        <TablePreview v-model="options" :preview="shownPreview" :error="tableError" :loading="reading" />
      </template>
    </div>
  </div>
</template>

<style scoped>
/* They stay mounted during an import, so that a refusal loses no choice. */
.choices {
  display: contents;
}
</style>
