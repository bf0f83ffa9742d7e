<script setup lang="ts">
import { Tag } from '@lucide/vue';
import { watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import EmptyState from '../components/EmptyState.vue';
import PageHeader from '../components/PageHeader.vue';
import { useDatasets } from '../stores/datasets';
import { choosePack } from './packs/open-pack';

const [router, datasets] = [useRouter(), useDatasets()];
watchEffect(() => datasets.latest && void router.replace(`/label/${datasets.latest.id}`));
</script>

<template>
  <div class="page">
    <PageHeader title="Label" />
    <EmptyState
      v-if="datasets.list?.length === 0"
      class="card"
      :icon="Tag"
      title="There are no cases to label yet"
    >
      <p>
        Import a table or a folder of images, and the cases that are most worth labelling will be picked for
        you.
      </p>
      <template #actions
        ><RouterLink class="button primary" to="/datasets">Go to Datasets</RouterLink
        ><button @click="choosePack(router)">Open a reading pack…</button></template
      >
    </EmptyState>
  </div>
</template>
