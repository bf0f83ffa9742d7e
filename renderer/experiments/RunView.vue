<script setup lang="ts">
import { computed, provide, shallowReactive } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import type { Subgroup } from '@core/evaluation/subgroups';
import { panelCurve, type ExperimentResult } from '@core/experiment/results/result';
import { runDocument } from '@core/report/documents/run';
import { capitalised, counted } from '@core/wording';
import { useAction } from '../api/action';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import TabBar from '../components/TabBar.vue';
import DocumentBlocks from '../document/DocumentBlocks.vue';
import { CASE_ROUTE } from '../document/case-route';
import CaseList from './CaseList.vue';
import { originFacts } from './origin-facts';

const { experiment, result, tab } = defineProps<{
  experiment: ExperimentInfo;
  result: ExperimentResult;
  tab?: string;
}>();
const router = useRouter();
const request = () => ({ experimentId: experiment.id });
provide(CASE_ROUTE, (row) => `/label/${experiment.datasetId}?row=${row}`);

const { data: readers } = useQuery('review/runReaders', () => (tab === 'curves' ? request() : null), [
  'labels',
]);
const { data: columns } = useQuery('experiments/subgroupColumns', request);
const measured = shallowReactive(new Map<string, Subgroup[]>());
const asked = new Set<string>();
function subgroupsOf(kind: 'fold' | 'final', column: string): Subgroup[] | undefined {
  const key = `${kind} ${column}`;
  if (!asked.has(key))
    void call('experiments/subgroups', { ...request(), kind, column }).then((found) =>
      measured.set(key, found),
    );
  asked.add(key);
  return measured.get(key);
}

const tabs = computed(() => {
  const sections = runDocument(result, {
    colours: experiment.classes,
    readers: readers.value,
    facts: originFacts(experiment),
    subgroups: (kind) => ({ columns: columns.value ?? [], of: (column) => subgroupsOf(kind, column) }),
  });
  const lists = ['errors', 'suggestions'].map((key) => ({
    key,
    title: capitalised(key),
    blocks: () => null,
  }));
  return sections.toSpliced(
    sections.findIndex(({ key }) => key === 'training'),
    0,
    ...lists,
  );
});
const shown = computed(() => tabs.value.find(({ key }) => key === tab) ?? tabs.value[0]);

const { fairSample, sampleSize, data } = result;
const fairSampleIsSmall = fairSample && (!fairSample.used || (sampleSize?.moreLabels ?? 0) > 0);
const sizes = panelCurve(result.crossValidation);
const [runSize, busy] = useAction(async (features: number) => {
  const { datasetId, withAccepted } = experiment;
  const { experimentId } = await call('experiments/start', {
    datasetId,
    withAccepted,
    settings: { ...result.spec, features, sizeAfterLooking: true },
  });
  await router.push(`/experiments/${experimentId}`);
});
</script>

<template>
  <TabBar
    :model-value="shown.key"
    label="Parts of the result"
    :tabs="tabs"
    @update:model-value="router.replace({ query: { tab: $event } })"
  />
  <div :key="shown.key" class="stack" role="tabpanel" :aria-label="shown.title">
    <section
      v-if="shown.key === 'features' && sizes.length > 0"
      class="card stack tight"
      aria-label="Run another size"
    >
      <p>
        <strong>Run another size</strong>, on the labels as they are now.
        <span class="muted">Its report will say that the size was chosen after looking.</span>
      </p>
      <div class="row wrap">
        <button
          v-for="{ features, auc } in sizes"
          :key="features"
          :disabled="busy"
          @click="runSize(features)"
        >
          {{ counted(features, 'feature') }} <span class="small muted figure">AUC {{ auc.toFixed(3) }}</span>
        </button>
      </div>
    </section>
    <CaseList
      v-if="shown.key === 'errors' || shown.key === 'suggestions'"
      :experiment="experiment"
      :result="result"
      :list="shown.key"
    />
    <DocumentBlocks v-else :blocks="shown.blocks()" />
    <p
      v-if="
        shown.key === 'summary' &&
        result.cautions.some(({ code }) => code === 'suspect-values' || code === 'copies')
      "
    >
      <RouterLink :to="`/datasets/${experiment.datasetId}?view=check`"
        >Find the far-out cells and copies in the data check</RouterLink
      >
    </p>
    <section v-if="shown.key === 'summary' && fairSampleIsSmall" class="card row" aria-label="Fair sample">
      <p class="grow">
        The fair sample has {{ counted(fairSample?.cases ?? 0, 'case') }}, which is still too few for precise
        figures. Only cases drawn at random add to it.
      </p>
      <RouterLink class="button" :to="`/label/${experiment.datasetId}?queue=random`"
        >Label more of the fair sample</RouterLink
      >
    </section>
    <section v-else-if="shown.key === 'summary' && data.unlabelled > 0" class="card row">
      <p class="grow">
        The final model has suggested a label for {{ counted(data.unlabelled, 'unlabelled case') }}. More
        labels would make these figures surer.
      </p>
      <RouterLink class="button" :to="`/label/${experiment.datasetId}`">Label more cases</RouterLink>
    </section>
  </div>
</template>
