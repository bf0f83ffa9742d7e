<script setup lang="ts">
import { reactive, ref } from 'vue';
import type { ChosenFile } from '@core/contract/channel';
import type { LabelImportSettings, OverlapRule } from '@core/contract/review';
import type { LabelFileChoices } from '@core/labelling/label-file';
import { BASIS_TITLES, readerBasis } from '@core/labelling/sources';
import { counted, listed } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ModalDialog from '../../components/ModalDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { useToasts } from '../../stores/toasts';
import { useLabelContext } from '../context';
import ImportOutcome from './ImportOutcome.vue';

const { file } = defineProps<{ file: ChosenFile }>();
const { datasetId, classes } = useLabelContext();
const RULES: Record<OverlapRule, string> = {
  keep: 'Keep our label',
  replace: 'Take their label',
  second: 'Count theirs as a second read, and adjudicate the conflicts',
};
/** No column has an empty name. */
const NO_COLUMN = '';
/** Typing waits this long, as each preview reads the file again. */
const PAUSE_MILLISECONDS = 250;
const picked = reactive<LabelFileChoices>({});
const meanings = reactive(new Map<string, string>());
const settings = reactive<LabelImportSettings>({
  colleague: '',
  basis: 'imported',
  overlap: 'keep',
  corrects: false,
});
const typed = ref('');
const request = () => ({
  datasetId,
  file: file.token,
  choices: { ...picked, meanings: [...meanings] },
  ...settings,
});
const { data: preview, error, loading } = useQuery('review/previewImport', request);
const valueOf = ({ target }: Event) => (target as HTMLSelectElement).value;

let pause: number | undefined;
function typeName(): void {
  clearTimeout(pause);
  pause = window.setTimeout(() => (settings.colleague = typed.value), PAUSE_MILLISECONDS);
}

function pickIds(column: string): void {
  picked.byRowOrder = column === NO_COLUMN;
  picked.idColumn = column;
}

async function importLabels(): Promise<void> {
  const { labels, secondReads } = await call('review/import', request());
  useToasts().say(
    `Imported ${counted(labels, 'label')}${secondReads > 0 ? ` and ${counted(secondReads, 'second read')}` : ''}.`,
  );
}
</script>

<template>
  <ModalDialog
    :title="`Import labels from ${file.name}`"
    confirm="Import"
    wide
    :disabled="
      !preview?.changes ||
      (preview.needsName && !typed.trim()) ||
      typed !== settings.colleague ||
      error !== undefined ||
      loading
    "
    :action="importLabels"
    :problem="error"
  >
    <div class="thirds">
      <label v-if="!preview?.readers.length || preview.needsName" class="field"
        >Whose labels are these?<input v-model="typed" maxlength="200" autofocus @input="typeName"
      /></label>
      <template v-if="preview">
        <label v-if="preview.readerColumn !== null || picked.readerColumn === null" class="field"
          >Readers are in<select
            :value="preview.readerColumn ?? NO_COLUMN"
            @change="picked.readerColumn = valueOf($event) || null"
          >
            <option :value="NO_COLUMN">No column: all are one reader’s</option>
            <option v-for="name in preview.columns" :key="name" :value="name">{{ name }}</option></select
          ><small>{{ listed(preview.readers, 4) }}</small></label
        >
        <label v-if="preview.sheets && preview.sheets.names.length > 1" class="field"
          >Sheet<select :value="preview.sheets.chosen" @change="picked.sheet = valueOf($event)">
            <option v-for="name in preview.sheets.names" :key="name" :value="name">{{ name }}</option>
          </select></label
        >
        <label class="field"
          >Case ids are in<select
            :value="picked.byRowOrder ? NO_COLUMN : preview.idColumn"
            @change="pickIds(valueOf($event))"
          >
            <option :value="NO_COLUMN">No column: go by row order</option>
            <option v-for="name in preview.columns" :key="name" :value="name">{{ name }}</option>
          </select></label
        >
        <label class="field"
          >Labels are in<select :value="preview.labelColumn" @change="picked.labelColumn = valueOf($event)">
            <option v-for="name in preview.columns" :key="name" :value="name">{{ name }}</option>
          </select></label
        >
        <label class="field"
          >They rest on<select v-model="settings.basis">
            <option value="imported">
              {{ preview.columns.includes('basis') ? 'What the file says' : 'Not stated' }}
            </option>
            <option v-for="basis in readerBasis.options" :key="basis" :value="basis">
              {{ BASIS_TITLES[basis] }}
            </option>
          </select></label
        >
        <label v-if="preview.matched > preview.fresh" class="field overlap"
          >Where a case has a label already<select v-model="settings.overlap">
            <option v-for="(title, rule) in RULES" :key="rule" :value="rule">{{ title }}</option>
          </select></label
        >
      </template>
    </div>
    <p v-if="!preview && !error" class="muted">Reading the file…</p>
    <template v-if="preview && !error">
      <label v-if="settings.overlap === 'second'" class="row"
        ><input
          type="checkbox"
          :checked="preview.sighted"
          @change="settings.sighted = ($event.target as HTMLInputElement).checked"
        /><span
          >They could see our labels.
          <span class="muted">Such reads do not count towards agreement.</span></span
        ></label
      >
      <label v-if="preview.mayCorrect" class="row"
        ><input v-model="settings.corrects" type="checkbox" />This mends slips in their earlier file, and is
        no new reading</label
      >
      <ImportOutcome v-if="preview.matched > 0" :counts="preview" :overlap="settings.overlap" />
      <NoticeBox v-else-if="preview.idColumn === null && !picked.byRowOrder" tone="warning">
        <p>
          No column of the file is known to name our cases. Choose the one that does. In a dataset without
          ids, a case goes by its row number.
        </p>
        <div v-if="preview.sameLength" class="row">
          The file has as many rows as the dataset has cases.
          <button type="button" @click="pickIds(NO_COLUMN)">Match by row order</button>
        </div>
      </NoticeBox>
      <NoticeBox v-else tone="warning"
        >No label in the file belongs to a case here. Check the two columns.</NoticeBox
      >
      <NoticeBox v-for="warning in preview.warnings" :key="warning" tone="warning">{{ warning }}</NoticeBox>
      <div v-if="preview.unknownClasses.length > 0" class="halves">
        <label v-for="word in preview.unknownClasses" :key="word" class="field"
          >"{{ word }}" is no class here. It means<select
            :value="meanings.get(word) ?? word"
            @change="meanings.set(word, valueOf($event))"
          >
            <option :value="word">A new class</option>
            <option v-for="{ name } in classes" :key="name" :value="name">{{ name }}</option>
          </select></label
        >
      </div>
    </template>
  </ModalDialog>
</template>

<style scoped>
.overlap {
  grid-column: span 2;
}
</style>
