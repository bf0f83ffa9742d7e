<script setup lang="ts">
import { ref } from 'vue';
import type { ChosenFile } from '@core/contract/channel';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ModalDialog from '../../components/ModalDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { formatTime } from '../../format';
import { useToasts } from '../../stores/toasts';
import { useLabelContext } from '../context';
import ImportOutcome from '../review/ImportOutcome.vue';

const { file } = defineProps<{ file: ChosenFile }>();
const { datasetId } = useLabelContext();
const [adopt, samePerson] = [ref(true), ref(false)];
const request = () => ({ datasetId, file: file.token, adopt: adopt.value, samePerson: samePerson.value });
const { data: preview, error, loading } = useQuery('packs/previewReads', request);

async function bringIn(): Promise<void> {
  const { reads } = await call('packs/bringIn', request());
  useToasts().say(`Brought in ${counted(reads, 'read')} by ${preview.value?.reader}.`);
}
</script>

<template>
  <ModalDialog
    :title="`Bring in ${file.name}`"
    confirm="Bring in"
    wide
    :disabled="!preview?.changes || error !== undefined || loading"
    :action="bringIn"
    :problem="error"
  >
    <p v-if="!preview && !error" class="muted">Reading the file…</p>
    <template v-else-if="preview && !error">
      <p>
        <strong>{{ preview.reader }}</strong> read
        {{ formatCount(preview.labelled + preview.unsure + preview.excluded) }} of the
        {{ counted(preview.cases, 'case') }} in “{{ preview.title }}”:
        {{ formatCount(preview.labelled) }} with a class, {{ formatCount(preview.unsure) }} unsure and
        {{ formatCount(preview.excluded) }} excluded, with {{ counted(preview.notes, 'note') }}. Saved
        {{ formatTime(preview.savedAt) }}.
      </p>
      <template v-if="preview.namesake">
        <NoticeBox
          >Someone at another computer has signed “{{ preview.namesake }}” too. These reads go under “{{
            preview.reader
          }}”.</NoticeBox
        >
        <label class="row"><input v-model="samePerson" type="checkbox" />They are the same person</label>
      </template>
      <ImportOutcome :counts="preview" overlap="second" />
      <NoticeBox v-if="preview.sighted > 0"
        >{{ counted(preview.sighted, 'read was', 'reads were') }} given with other labels in view, and will
        not count towards agreement or accuracy.</NoticeBox
      >
      <NoticeBox v-if="preview.stale > 0" tone="warning"
        >{{ counted(preview.stale, 'read is of a case', 'reads are of cases') }} whose values have changed
        since the pack was saved. Such a read is marked, and does not become a label.</NoticeBox
      >
      <label v-if="preview.fresh > 0 || !adopt" class="row"
        ><input v-model="adopt" type="checkbox" />Where a case has no label, take their read as its
        label</label
      >
    </template>
  </ModalDialog>
</template>
