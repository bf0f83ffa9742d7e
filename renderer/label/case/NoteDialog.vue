<script setup lang="ts">
import { ref } from 'vue';
import type { CaseView } from '@core/contract/labels';
import ModalDialog from '../../components/ModalDialog.vue';

const { view } = defineProps<{ view: CaseView }>();
defineEmits<{ save: [note: string] }>();
const note = ref(view.label.note ?? '');
</script>

<template>
  <ModalDialog :title="`Note on ${view.name}`" confirm="Save" @confirm="$emit('save', note)">
    <label class="field"
      >Note<input v-model="note" maxlength="2000" autofocus /><small
        >Earlier notes stay in the case's history.</small
      ></label
    >
  </ModalDialog>
</template>
