<script setup lang="ts">
import { EyeOff } from '@lucide/vue';
import { ref } from 'vue';
import type { ReaderState } from '@core/contract/labels';
import { counted, formatCount } from '@core/wording';
import { call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import PageHeader from '../components/PageHeader.vue';
import CaseWalk from './case/CaseWalk.vue';

defineProps<{ reader: string | null; progress: NonNullable<ReaderState['blind']> }>();
const emit = defineEmits<{ finishing: [] }>();
const walks = ref(0);
const unread = ref(0);

async function finish(): Promise<void> {
  emit('finishing');
  await call('review/finishBlind');
}

async function askToFinish(): Promise<void> {
  // The count on screen may be a key or two behind.
  const { blind } = await call('labels/readerState');
  unread.value = blind ? blind.cases - blind.read : 0;
  if (unread.value === 0) await finish();
}
</script>

<template>
  <div class="page fill labelling">
    <PageHeader title="Blind second read">
      <span class="row"
        ><EyeOff :size="15" />{{ reader }} has read {{ formatCount(progress.read) }} of
        {{ formatCount(progress.cases) }}. Other labels, notes, ids and metadata are hidden.</span
      >
      <template #actions><button @click="askToFinish">Finish the blind read</button></template>
    </PageHeader>
    <CaseWalk :key="walks" queue="second" @choose="walks++" @finish="askToFinish" />
    <ModalDialog
      v-if="unread > 0"
      :title="`Finish with ${counted(unread, 'case')} unread?`"
      confirm="Finish"
      danger
      :action="finish"
      @close="unread = 0"
    >
      <p>
        {{ reader }} has read {{ formatCount(progress.cases - unread) }} of {{ formatCount(progress.cases) }}.
        Once the read is finished, the other labels can be seen and these reads cannot be changed. To take a
        break, just close the app: the read will be waiting.
      </p>
    </ModalDialog>
  </div>
</template>
