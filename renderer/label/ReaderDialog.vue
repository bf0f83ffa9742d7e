<script setup lang="ts">
import { ref } from 'vue';
import { call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import BasisField from './BasisField.vue';
import { useLabelContext } from './context';

const { named } = defineProps<{ named: () => Promise<void> }>();
const { readerState } = useLabelContext();
const name = ref(readerState.value?.reader ?? '');
const basis = ref(readerState.value?.basis ?? 'clinical');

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
    <BasisField v-model="basis" />
  </ModalDialog>
</template>
