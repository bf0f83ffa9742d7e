<script setup lang="ts">
import { ref } from 'vue';
import type { ApplicationInfo, ModelInfo, PredictionView } from '@core/contract/models';
import { RESEARCH_USE_NOTICE } from '@core/product';
import { cautionBox } from '@core/report/document';
import { shiftTable, validationBlocks, verdictTable } from '@core/report/documents/validation';
import { formatCount } from '@core/wording';
import ClassChip from '../components/ClassChip.vue';
import TabBar from '../components/TabBar.vue';
import DocumentBlocks from '../document/DocumentBlocks.vue';
import PredictionList from './PredictionList.vue';

const { application, model } = defineProps<{ application: ApplicationInfo; model: ModelInfo }>();
const { validation, counts } = application;
const listTab = (key: PredictionView, title: string) => ({
  key,
  title: `${title} (${formatCount(counts[key])})`,
});
const tabs = [
  ...(validation ? [{ key: 'validation', title: 'External validation' } as const] : []),
  ...(application.verdicts.length > 0 ? [{ key: 'verdicts', title: `Each ${model.unit}` } as const] : []),
  listTab('all', 'Predictions'),
  ...(counts.unusual > 0 ? [listTab('unusual', 'Unlike the training data')] : []),
  ...(counts.wrong > 0 ? [listTab('wrong', 'Errors')] : []),
  { key: 'shift', title: 'Features' } as const,
];
const tab = ref(tabs[0].key);
const DOCUMENTS = {
  validation: {
    label: 'External validation',
    blocks: () => validation && validationBlocks(application, validation, model, model.classes),
  },
  verdicts: { label: 'Verdicts', blocks: () => verdictTable(application.verdicts, application, model.unit) },
  shift: { label: 'Features', blocks: () => shiftTable(application.shifts, model) },
};
</script>

<template>
  <div v-if="application.cautions.length > 0" class="warnings" tabindex="0">
    <DocumentBlocks :blocks="cautionBox(application.cautions)" />
  </div>
  <TabBar v-model="tab" label="Views of the predictions" :tabs="tabs" />
  <div
    v-if="tab === 'validation' || tab === 'verdicts' || tab === 'shift'"
    :key="tab"
    class="grow scrolled"
    role="tabpanel"
    :aria-label="DOCUMENTS[tab].label"
    tabindex="0"
  >
    <DocumentBlocks :blocks="DOCUMENTS[tab].blocks()" />
  </div>
  <div v-else class="grow stack" role="tabpanel" aria-label="Predictions">
    <div v-if="tab === 'all'" class="row wrap">
      <span class="muted">Predicted:</span>
      <ClassChip
        v-for="({ name, colour }, index) in model.classes"
        :key="name"
        :name="`${name} (${formatCount(application.predicted[index])})`"
        :colour="colour"
      />
    </div>
    <PredictionList :key="tab" :application="application" :view="tab" :model="model" />
  </div>
  <p class="small muted">{{ RESEARCH_USE_NOTICE }}</p>
</template>

<style scoped>
.warnings {
  flex: none;
  max-height: 130px;
}
.warnings,
.scrolled {
  position: relative;
  overflow: auto;
}
</style>
