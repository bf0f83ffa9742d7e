<script setup lang="ts">
import { ref } from 'vue';
import { LONGEST_NOTE } from '@core/contract/experiments';
import { call } from '../../api/client';
import ModalDialog from '../../components/ModalDialog.vue';

const { experiment } = defineProps<{ experiment: { id: number; name: string; note: string } }>();
const [name, note] = [ref(experiment.name), ref(experiment.note)];

const save = () => call('history/edit', { experimentId: experiment.id, name: name.value, note: note.value });
</script>

<template>
  <ModalDialog title="Name and note" confirm="Save" :disabled="!name.trim()" :action="save">
    <label class="field">Name<input v-model="name" maxlength="200" autofocus /></label>
    <label class="field">Note<textarea v-model="note" rows="5" :maxlength="LONGEST_NOTE" /></label>
    <p class="small muted">The history can be searched by both, and a run’s report shows them.</p>
  </ModalDialog>
</template>
