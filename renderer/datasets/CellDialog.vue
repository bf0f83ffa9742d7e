<script setup lang="ts">
import { ref } from 'vue';
import { rowNumber } from '@core/data/dataset';
import type { Cell } from '@core/formats/csv';
import { useFormAction } from '../api/action';
import ModalDialog from '../components/ModalDialog.vue';
import NoticeBox from '../components/NoticeBox.vue';
import { useCorrect } from './correcting';

const { row, column, value } = defineProps<{ row: number; column: string; value: Cell }>();
const emit = defineEmits<{ close: [] }>();
const correct = useCorrect();
const text = ref(String(value ?? ''));

const [save, saving, error] = useFormAction(async () => {
  await correct({ kind: 'cell', row, column, text: text.value });
  emit('close');
});
</script>

<template>
  <ModalDialog
    :title="`Correct row ${rowNumber(row)}`"
    confirm="Save"
    :disabled="saving"
    @confirm="save"
    @close="emit('close')"
  >
    <label class="field">
      {{ column }}
      <input v-model="text" autofocus @focus="($event.target as HTMLInputElement).select()" />
      <small>Leave it empty if it is missing. Earlier runs keep the value that they saw.</small>
    </label>
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
  </ModalDialog>
</template>
