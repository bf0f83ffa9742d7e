<script setup lang="ts">
import { computed } from 'vue';
import { comparisonBlocks } from '@core/report/documents/comparison';
import { useQuery } from '../api/query';
import ClassChip from '../components/ClassChip.vue';
import NoticeBox from '../components/NoticeBox.vue';
import PageHeader from '../components/PageHeader.vue';
import DocumentBlocks from '../document/DocumentBlocks.vue';

/** `ids` are the runs' numbers, with commas between. */
const { ids } = defineProps<{ ids: string }>();
const { data: compared, error } = useQuery('history/compare', () => ({
  experimentIds: ids.split(',').map(Number),
}));
const runs = computed(() => compared.value?.map((run) => ({ ...run, title: `No. ${run.id}` })));
</script>

<template>
  <div class="page">
    <PageHeader title="Compare runs" :back="{ title: 'Experiments', to: '/experiments' }">
      If you pick the best of several runs, its figures are a little too good. Confirm it on new cases.
    </PageHeader>
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
    <template v-else-if="runs">
      <div class="cards">
        <RouterLink
          v-for="(run, index) in runs"
          :key="run.id"
          class="card run"
          :to="`/experiments/${run.id}`"
        >
          <ClassChip :name="run.title" :colour="index" />
          <h2 class="truncate" :title="run.name">{{ run.name }}</h2>
          <p class="small muted truncate">{{ run.datasetName }}</p>
        </RouterLink>
      </div>
      <DocumentBlocks :blocks="comparisonBlocks(runs)" />
    </template>
  </div>
</template>

<style scoped>
.cards {
  grid-template-columns: repeat(auto-fit, minmax(190px, 1fr));
}
.run {
  padding: 10px 14px;
}
</style>
