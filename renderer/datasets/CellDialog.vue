<script setup lang="ts">
import { ref } from 'vue';
import { rowNumber } from '@core/data/dataset';
import type { Cell } from '@core/formats/csv';
import ModalDialog from '../components/ModalDialog.vue';
import { useCorrect } from './correcting';

const { row, column, value } = defineProps<{ row: number; column: string; value: Cell }>();
const correct = useCorrect();
const text = ref(String(value ?? ''));

const save = () => correct({ kind: 'cell', row, column, text: text.value });
</script>

<template>
  <ModalDialog :title="`Correct row ${rowNumber(row)}`" confirm="Save" :action="save">
    <label class="field">
      {{ column }}
      <input v-model="text" autofocus @focus="($event.target as HTMLInputElement).select()" />
      <small>Leave it empty if it is missing. Earlier runs keep the value that they saw.</small>
    </label>
  </ModalDialog>
</template>
