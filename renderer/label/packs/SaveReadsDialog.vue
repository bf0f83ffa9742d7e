<script setup lang="ts">
import { computed, ref } from 'vue';
import { counted, formatCount } from '@core/wording';
import { call } from '../../api/client';
import { useQuery } from '../../api/query';
import ModalDialog from '../../components/ModalDialog.vue';
import NoticeBox from '../../components/NoticeBox.vue';
import { useToasts } from '../../stores/toasts';
import { useLabelContext } from '../context';

const { datasetId, readerState } = useLabelContext();
const { data: pack } = useQuery('packs/received', () => ({ datasetId }));
const chosen = ref(readerState.value?.reader);
const own = computed(
  () => pack.value?.readers.find(({ reader }) => reader === chosen.value) ?? pack.value?.readers[0],
);

const save = (reader: string) => useToasts().saving(call('packs/saveReads', { datasetId, reader }));
</script>

<template>
  <ModalDialog title="Save my reads" confirm="Save…" :disabled="!own" @confirm="own && save(own.reader)">
    <template v-if="pack && own">
      <label v-if="pack.readers.length > 1" class="field"
        >Reader<select :value="own.reader" @change="chosen = ($event.target as HTMLSelectElement).value">
          <option v-for="{ reader } in pack.readers" :key="reader" :value="reader">
            {{ reader }}
          </option></select
        ><small>Each reader’s answers go in a file of their own.</small></label
      >
      <p>
        {{ own.reader }} has read {{ formatCount(own.read) }} of {{ counted(pack.cases, 'case') }}. The file
        holds each answer with its time, basis and note, and no image or value. Send it to whoever sent you
        the pack.
      </p>
      <NoticeBox :tone="own.read < pack.cases ? 'warning' : 'info'">
        <template v-if="own.read < pack.cases"
          >{{ counted(pack.cases - own.read, 'case is', 'cases are') }} unread.
        </template>
        You can go on, or change an answer, and save again. The later file replaces the earlier one.
      </NoticeBox>
    </template>
    <p v-else-if="pack">No case of this pack has been read yet.</p>
  </ModalDialog>
</template>
