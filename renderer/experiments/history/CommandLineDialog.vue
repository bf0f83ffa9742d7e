<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ExperimentInfo } from '@core/contract/experiments';
import { shellFile, shellWord } from '@core/shell-words';
import { call } from '../../api/client';
import ModalDialog from '../../components/ModalDialog.vue';
import { useToasts } from '../../stores/toasts';

const { experiment } = defineProps<{ experiment: ExperimentInfo }>();
const shell = navigator.userAgent.includes('Windows') ? 'powershell' : 'posix';
const toasts = useToasts();
const names = ref({
  'history/exportSpec': `spec-${experiment.id}.json`,
  'history/exportData': `data-${experiment.id}.xlsx`,
});

async function save(channel: keyof typeof names.value): Promise<void> {
  const saved = call(channel, { experimentId: experiment.id });
  await toasts.saving(saved);
  names.value[channel] = (await saved) ?? names.value[channel];
}

const command = computed(() => {
  const [spec, data] = Object.values(names.value).map((name) => shellFile(name, shell));
  if (experiment.kind === 'run') return `consilium run ${data} --spec ${spec}`;
  const { kind, repeats, points, balanced } = experiment.spec;
  return `consilium study ${kind} ${data} --spec ${spec} --repeats ${repeats}${points ? ` --points ${shellWord(points.join(','), shell)}` : ''}${balanced ? ' --balanced' : ''}`;
});
</script>

<template>
  <ModalDialog title="Export for the command line">
    <p>
      The spec holds every setting and the seed, and no case data. The data file holds the columns that this
      {{ experiment.kind }} needs, with its labels, and with pseudonyms for ids. Excluded cases are in it,
      marked so; removed ones are not. A table that is too large for a workbook is saved as ARFF.
    </p>
    <div class="row">
      <button type="button" class="primary" @click="save('history/exportSpec')">Save the spec…</button>
      <button type="button" @click="save('history/exportData')">Save the data…</button>
    </div>
    <label class="field"
      >Then run{{ shell === 'powershell' ? ', in PowerShell' : ''
      }}<textarea :value="command" rows="2" readonly />
    </label>
  </ModalDialog>
</template>

<style scoped>
textarea {
  font-family: ui-monospace, monospace;
  background: var(--sunken);
}
</style>
