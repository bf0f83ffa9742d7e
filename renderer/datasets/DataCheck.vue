<script setup lang="ts">
import { CircleCheck } from '@lucide/vue';
import type { DataFault } from '@core/tables/data-check';
import { counted } from '@core/wording';
import NoticeBox from '../components/NoticeBox.vue';
import { useCorrect } from './correcting';

defineProps<{ faults?: readonly DataFault[]; error?: string }>();
const emit = defineEmits<{ show: [fault: DataFault] }>();
const correct = useCorrect();

const SHOW: Record<DataFault['kind'], string> = {
  farOut: 'Show the cells to correct them',
  farOutPictures: 'Show the cases',
  copies: 'Show the copies',
  repeatedIds: 'Show the cases to correct them',
  mostlyMissing: 'Show the cells',
};
</script>

<template>
  <div class="stack scrolls">
    <NoticeBox v-if="error" tone="danger">{{ error }}</NoticeBox>
    <progress v-else-if="!faults" aria-label="Checking the data" />
    <p v-else-if="faults.length === 0" class="card row">
      <CircleCheck :size="16" />No far-out cells, copies or mostly missing columns were found.
    </p>
    <NoticeBox v-for="fault in faults" :key="fault.text" tone="warning">
      <p>{{ fault.text }}</p>
      <div class="row wrap">
        <button @click="emit('show', fault)">{{ SHOW[fault.kind] }}</button>
        <button v-if="fault.spare?.length" @click="correct({ kind: 'remove', rows: fault.spare })">
          Remove {{ counted(fault.spare.length, 'spare copy', 'spare copies') }}
        </button>
        <button
          v-if="fault.kind === 'mostlyMissing'"
          @click="correct({ kind: 'role', columns: fault.columns, role: 'metadata' })"
        >
          Leave out {{ counted(fault.columns.length, 'column') }}
        </button>
      </div>
    </NoticeBox>
  </div>
</template>
