<script setup lang="ts">
import { computed, provide } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import { toLabel, type ExperimentResult } from '@core/experiment/results/result';
import type { Section } from '@core/report/document';
import { furtherSummary, runDocument, verdictBlocks } from '@core/report/documents/run';
import { capitalised } from '@core/wording';
import { call } from '../api/client';
import { useQuery } from '../api/query';
import TabBar from '../components/TabBar.vue';
import DocumentBlocks from '../document/DocumentBlocks.vue';
import { CASE_ROUTE } from '../document/case-route';
import CardExport from '../models/CardExport.vue';
import CaseList from './CaseList.vue';
import NextStep from './NextStep.vue';
import { originFacts } from './origin-facts';
import OtherSizes from './OtherSizes.vue';
import ShortcutExamples from './ShortcutExamples.vue';
import SubgroupView from './SubgroupView.vue';

const TABS = ['Summary', 'Performance', 'Features', 'Cases', 'Details'].map((title) => ({
  key: title,
  title,
}));

/** `tab` is the key of a section. */
const { experiment, result, tab } = defineProps<{
  experiment: ExperimentInfo;
  result: ExperimentResult;
  tab?: string;
}>();
const router = useRouter();
provide(CASE_ROUTE, (row) => `/label/${experiment.datasetId}?row=${row}`);

const { data: readers } = useQuery(
  'review/runReaders',
  () => (tab === 'curves' ? { experimentId: experiment.id } : null),
  ['labels'],
);
const lists = toLabel(result) > 0 ? ['errors', 'suggestions'] : ['errors'];
const sections = computed((): Section[] => [
  ...runDocument(result, {
    colours: experiment.classes,
    readers: readers.value,
    facts: originFacts(experiment),
  }),
  ...lists.map((key) => ({ key, tab: 'Cases', title: capitalised(key), blocks: () => null })),
]);
const shown = computed(() => sections.value.find(({ key }) => key === tab) ?? sections.value[0]);
const under = (title: string) => sections.value.filter((one) => one.tab === title);
const open = ({ key }: Section) => router.replace({ query: { tab: key } });
</script>

<template>
  <TabBar
    :model-value="shown.tab"
    label="Parts of the result"
    :tabs="TABS"
    @update:model-value="open(under($event)[0])"
  />
  <div class="stack" role="tabpanel" :aria-label="shown.tab">
    <div v-if="under(shown.tab).length > 1" class="row wrap" role="group" aria-label="Show">
      <button
        v-for="one in under(shown.tab)"
        :key="one.key"
        class="compact"
        :aria-pressed="one === shown"
        @click="open(one)"
      >
        {{ one.title }}
      </button>
    </div>
    <template v-if="shown.key === 'summary'">
      <DocumentBlocks :blocks="verdictBlocks(result)" />
      <ShortcutExamples
        v-if="result.cautions.some(({ code }) => code === 'shortcut')"
        :experiment="experiment"
        :result="result"
      />
      <NextStep :experiment="experiment" :result="result" />
      <DocumentBlocks :blocks="furtherSummary(result)" />
      <p v-if="result.cautions.some(({ code }) => code === 'suspect-values' || code === 'copies')">
        <RouterLink :to="`/datasets/${experiment.datasetId}?view=check`"
          >Find the far-out cells and copies in the data check</RouterLink
        >
      </p>
    </template>
    <CaseList
      v-else-if="shown.key === 'errors' || shown.key === 'suggestions'"
      :key="shown.key"
      :experiment="experiment"
      :result="result"
      :list="shown.key"
    />
    <template v-else>
      <CardExport
        v-if="shown.key === 'card'"
        :save="(format) => call('reports/saveRunCard', { experimentId: experiment.id, format })"
      />
      <DocumentBlocks :key="shown.title" :blocks="shown.blocks()" />
    </template>
    <OtherSizes v-if="shown.key === 'sizes'" :experiment="experiment" :result="result" />
    <SubgroupView
      v-if="shown.key === 'subgroups'"
      :experiment-id="experiment.id"
      :has-test-set="result.test !== null"
    />
  </div>
</template>
