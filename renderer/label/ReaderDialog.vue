<script setup lang="ts">
import { ref } from 'vue';
import { BASIS_TITLES, labelBasis } from '@core/labelling/sources';
import { call } from '../api/client';
import ModalDialog from '../components/ModalDialog.vue';
import { useBench } from './bench';

const emit = defineEmits<{ named: [] }>();
const { desk } = useBench();
const BASES = labelBasis.exclude(['imported']).options;
const name = ref(desk.value?.reader ?? '');
const basis = ref(BASES.find((one) => one === desk.value?.basis) ?? 'clinical');

async function save(): Promise<void> {
  await call('labels/setReader', { name: name.value, basis: basis.value });
  emit('named');
}
</script>

<template>
  <ModalDialog title="Who is labelling?" confirm="Continue" :disabled="!name.trim()" @confirm="save">
    <label class="field">Your name<input v-model="name" list="readers" maxlength="200" autofocus @focus="($event.target as HTMLInputElement).select()" /><small>It is kept with each label that you give.</small></label>
    <datalist id="readers"><option v-for="reader in desk?.readers" :key="reader" :value="reader" /></datalist>
    <label class="field">Basis of your labels<select v-model="basis"><option v-for="one in BASES" :key="one" :value="one">{{ BASIS_TITLES[one] }}</option></select></label>
  </ModalDialog>
</template>
