<script setup lang="ts">
import { computed, ref } from 'vue';
import { readerKey } from '@core/labelling/sources';
import { counted } from '@core/wording';
import { call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import BasisField from './BasisField.vue';
import { useLabelContext } from './context';

const { named } = defineProps<{ named: () => Promise<void> }>();
const { readerState, pack } = useLabelContext();
const name = ref(readerState.value?.reader ?? '');
const basis = ref(readerState.value?.basis ?? 'clinical');
const started = computed(() =>
  pack.value?.readers.find(({ reader }) => readerKey(reader) === readerKey(name.value)),
);

async function save(): Promise<void> {
  await call('labels/setReader', { name: name.value, basis: basis.value });
  await named();
}
</script>

<template>
  <ModalDialog title="Who is labelling?" confirm="Continue" :disabled="!name.trim()" :action="save">
    <label class="field"
      >Your name<input
        v-model="name"
        list="readers"
        maxlength="200"
        autofocus
        @focus="($event.target as HTMLInputElement).select()"
      /><small>It is kept with each label that you give.</small></label
    >
    <datalist id="readers">
      <option v-for="reader in readerState?.readers" :key="reader" :value="reader" />
    </datalist>
    <NoticeBox v-if="started && started.reader !== readerState?.reader"
      >{{ started.reader }} has read {{ counted(started.read, 'case') }} of this pack, and you will go on with
      those answers. If that is someone else, give another name.</NoticeBox
    >
    <BasisField v-model="basis" />
  </ModalDialog>
</template>
