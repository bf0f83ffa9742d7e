<script setup lang="ts">
import { ref } from 'vue';
import type { CaseView } from '@core/contract/labels';
import ModalDialog from '../../components/ModalDialog.vue';

const { view } = defineProps<{ view: CaseView }>();
const emit = defineEmits<{ save: [note: string]; close: [] }>();
const note = ref(view.label.note ?? '');

function save(): void {
  emit('save', note.value);
  emit('close');
}
</script>

<template>
  <ModalDialog :title="`Note on ${view.name}`" confirm="Save" @confirm="save" @close="emit('close')">
    <label class="field"
      >Note<input v-model="note" maxlength="2000" autofocus /><small
        >Earlier notes stay in the case's history.</small
      ></label
    >
  </ModalDialog>
</template>
