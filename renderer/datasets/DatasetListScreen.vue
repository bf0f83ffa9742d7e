<script setup lang="ts">
import { FileSpreadsheet, Images, Table2 } from '@lucide/vue';
import { RouterLink, useRouter } from 'vue-router';
import { sampleName } from '@core/contract/imports';
import { samples } from '@core/data/samples';
import { counted } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import DatasetClasses from '../components/DatasetClasses.vue';
import EmptyState from '../components/EmptyState.vue';
import PageHeader from '../components/PageHeader.vue';
import StoppedImports from '../images/StoppedImports.vue';
import { choosePack } from '../label/packs/open-pack';
import { useDatasets } from '../stores/datasets';
import { chooseImport } from './importing';

const router = useRouter();
const datasets = useDatasets();

const [addSample, adding] = useAction(async (sample: keyof typeof samples) => {
  const { datasetId } = await call('imports/sample', { sample });
  await router.push(`/datasets/${datasetId}`);
});
</script>

<template>
  <div class="page">
    <PageHeader :problem="datasets.error" title="Datasets">
      Your cases stay on this computer.
      <template #actions>
        <button class="quiet" @click="choosePack(router)">Open a reading pack…</button>
        <button @click="chooseImport(router, 'folder')"><Images :size="16" />Import images…</button>
        <button class="primary" @click="chooseImport(router, 'table')">
          <FileSpreadsheet :size="16" />Import a table…
        </button>
      </template>
    </PageHeader>

    <StoppedImports />
    <EmptyState v-if="datasets.list?.length === 0" class="card" :icon="Table2" title="Start with your cases">
      <p>
        Import or drop a table (CSV, Excel, ARFF and more) or a folder of images or slides. Most cases may be
        unlabelled. To look around first, add a sample below.
      </p>
    </EmptyState>
    <div v-else class="cards">
      <RouterLink
        v-for="dataset in datasets.list"
        :key="dataset.id"
        :to="`/datasets/${dataset.id}`"
        class="card stack"
      >
        <div>
          <h2 class="truncate">{{ dataset.name }}</h2>
          <p class="muted">
            {{
              counted(
                dataset.rows,
                dataset.hasImages ? (dataset.origin.extractor?.tiling ? 'slide' : 'image') : 'case',
              )
            }}
            ·
            {{ counted(dataset.features, 'feature') }}
          </p>
        </div>
        <DatasetClasses :dataset="dataset" />
      </RouterLink>
    </div>

    <h2>Samples</h2>
    <div class="cards">
      <article v-for="key in sampleName.options" :key="key" class="card stack tight">
        <div class="row">
          <h3 class="grow">{{ samples[key].title }}</h3>
          <button
            class="compact"
            :aria-label="`Add ${samples[key].title}`"
            :disabled="adding"
            @click="addSample(key)"
          >
            Add
          </button>
        </div>
        <p>{{ samples[key].help }}</p>
        <p class="small muted">{{ samples[key].credit }}</p>
      </article>
    </div>
  </div>
</template>
