<script setup lang="ts">
import { ref } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import type { ExperimentInfo } from '@core/contract/experiments';
import { useAction } from '../api/action';
import { call } from '../api/client';
import MenuButton from '../components/MenuButton.vue';
import TextPrompt from '../components/TextPrompt.vue';
import { SHEET_FORMATS } from '../format';
import { useCaseLists } from '../stores/case-lists';
import { useToasts } from '../stores/toasts';
import ReportItems from '../reports/ReportItems.vue';
import StudyDetailsDialog from '../reports/StudyDetailsDialog.vue';
import CommandLineDialog from './history/CommandLineDialog.vue';
import { useHistoryView } from './history/history-view';
import NameAndNote from './history/NameAndNote.vue';
import StarButton from './history/StarButton.vue';

const { experiment } = defineProps<{ experiment: ExperimentInfo }>();
const [router, toasts, history] = [useRouter(), useToasts(), useHistoryView()];
const dialog = ref<'note' | 'command' | 'model' | 'details'>();
const SHEETS = { ranking: 'Ranking', predictions: 'Predictions' };
const experimentId = experiment.id;

const [rerun] = useAction(async () => {
  const started = await call('history/rerun', { experimentId });
  await router.push(`/experiments/${started.experimentId}`);
});

async function saveModel(name: string): Promise<void> {
  const { modelId } = await call('models/save', { experimentId, name });
  await router.push(`/models/${modelId}`);
}

async function remove(): Promise<void> {
  const deleted = experiment;
  await router.push('/experiments');
  await history.remove([deleted]);
}

function saveSheet(sheet: 'ranking' | 'predictions', format: 'csv' | 'xlsx') {
  const save = (withIdentifiers: boolean) =>
    call('reports/saveSheet', { experimentId: experiment.id, sheet, format, withIdentifiers });
  return sheet === 'ranking' ? toasts.saving(save(false)) : useCaseLists().offer(save);
}
</script>

<template>
  <StarButton :experiment="experiment" />
  <MenuButton title="More">
    <button @click="dialog = 'note'">Name and note…</button>
    <button v-if="experiment.status === 'done'" @click="rerun">Re-run exactly</button>
    <button @click="dialog = 'command'">Export for the command line…</button>
    <button v-if="experiment.status !== 'running'" @click="remove">Delete</button>
  </MenuButton>
  <RouterLink class="button" :to="`/experiments/new?fromId=${experimentId}`">Duplicate and edit</RouterLink>
  <template v-if="experiment.status === 'done'">
    <button v-if="experiment.kind === 'run'" @click="dialog = 'model'">Save model</button>
    <MenuButton title="Export">
      <ReportItems :save="(format) => call('reports/save', { experimentId, format })" />
      <button @click="dialog = 'details'">Study details…</button>
      <template v-for="(title, sheet) in experiment.kind === 'run' ? SHEETS : null" :key="sheet">
        <button
          v-for="(formatTitle, format) in SHEET_FORMATS"
          :key="format"
          @click="saveSheet(sheet, format)"
        >
          {{ title }} as {{ formatTitle }}…
        </button>
      </template>
    </MenuButton>
  </template>

  <NameAndNote v-if="dialog === 'note'" :experiment="experiment" @close="dialog = undefined" />
  <StudyDetailsDialog
    v-if="dialog === 'details'"
    :dataset-id="experiment.datasetId"
    @close="dialog = undefined"
  />
  <CommandLineDialog v-if="dialog === 'command'" :experiment="experiment" @close="dialog = undefined" />
  <TextPrompt
    v-if="dialog === 'model'"
    title="Save the final model"
    label="Name"
    confirm="Save"
    :initial="experiment.name.slice(0, 200)"
    @submit="saveModel"
    @close="dialog = undefined"
  >
    <p>It goes under Models, where you can apply it to new cases or export it.</p>
  </TextPrompt>
</template>
