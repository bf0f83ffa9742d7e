<script setup lang="ts">
import { computed } from 'vue';
import { METRIC_NAMES } from '@core/evaluation/metrics';
import { useQuery } from '../../api/query';
import ClassChip from '../../components/ClassChip.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import PageHeader from '../../components/PageHeader.vue';
import TableCard from '../../components/TableCard.vue';
import WarningList from '../WarningList.vue';
import CurveCharts from '../evaluation/CurveCharts.vue';
import MetricsTable from '../evaluation/MetricsTable.vue';
import { valueTitle } from '../settings';
import PairTable from './PairTable.vue';

/** `ids` are the runs' numbers, with commas between. */
const { ids } = defineProps<{ ids: string }>();
const { data: comparison, error } = useQuery('history/compare', () => ({
  experimentIds: ids.split(',').map(Number),
}));
const runs = computed(() => comparison.value?.runs ?? []);
const titles = computed(() => runs.value.map(({ id }) => `No. ${id}`));
const lines = computed(() =>
  runs.value.map((run, colour) => ({ ...run, name: titles.value[colour], colour, ink: colour })),
);

const warnings = computed(() => [
  ...(comparison.value?.sameData
    ? []
    : [
        'These runs did not see the same data and labels, so a difference may come from those and not from the settings.',
      ]),
  ...(new Set(runs.value.map(({ positive }) => positive)).size > 1
    ? ['Their positive classes differ, so their sensitivities and specificities do not mean the same.']
    : []),
  ...runs.value.flatMap(({ cautions }, index) => cautions.map((text) => `${titles.value[index]}: ${text}`)),
]);
</script>

<template>
  <div class="page">
    <PageHeader title="Compare runs" :back="{ title: 'Experiments', to: '/experiments' }">
      If you pick the best of several runs, its figures are a little too good. Confirm it on new cases.
    </PageHeader>
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
    <template v-else-if="comparison">
      <div class="cards">
        <RouterLink
          v-for="(run, index) in runs"
          :key="run.id"
          class="card run"
          :to="`/experiments/${run.id}`"
        >
          <ClassChip :name="titles[index]" :colour="index" />
          <h2 class="truncate" :title="run.name">{{ run.name }}</h2>
          <p class="small muted truncate">{{ run.datasetName }}</p>
        </RouterLink>
      </div>
      <WarningList :warnings="warnings" />
      <PairTable :pairs="comparison.pairs" :titles="titles" />
      <MetricsTable title="Metrics, with 95% intervals" heading="Run" :lines="lines" :names="METRIC_NAMES" />
      <CurveCharts :models="lines" />
      <div :class="runs.length > 2 ? 'stack' : 'halves'">
        <TableCard
          title="Settings that differ"
          :headings="['Setting', ...titles]"
          :items="comparison.settings"
        >
          <template #default="{ item }">
            <th scope="row">{{ item.title }}</th>
            <td v-for="(value, index) in item.values" :key="index" :class="{ muted: value === null }">
              {{ value === null ? 'Not set' : valueTitle(item.name, value) }}
            </td>
          </template>
          <template #empty>The settings are the same.</template>
        </TableCard>
        <TableCard
          title="Features of the final models"
          :headings="['Feature', ...titles]"
          :items="comparison.features"
        >
          <template #default="{ item }">
            <th scope="row">{{ item.feature }}</th>
            <td v-for="(used, index) in item.selected" :key="index">
              <ClassChip v-if="used" name="Used" :colour="index" /><span v-else class="muted">No</span>
            </td>
          </template>
        </TableCard>
      </div>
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
.halves {
  align-items: start;
}
</style>
